"""A stick that starts in Lab, and short cuts through a trial."""

from marble.lab import pages
from support import probe
from support.playing import let_go, roll_to_goal, saved, steer

SMALL, LARGE, FOGGY = "JJLMV", "HJLMH", "VMJHR"


def in_lab(code=SMALL):
    return saved(boot="lab", lab={"code": code, "last_number": 0})


def join(sim, *arguments):
    sim.exec(f"from marble.scenes import lab; lab.join(game, *{arguments!r})")
    sim.run(100)


def set_input(sim, kind):
    sim.exec(f"from marble.scenes import lab; lab.set_input({kind!r})")


def progress(sim):
    sim.exec("from marble.scenes import lab")
    return sim.eval("lab.progress(game)")


def dial(sim, text):
    for position, letter in enumerate(text):
        while probe.scene(sim, "text")[position] != letter:
            probe.key(sim, "down")
        probe.key(sim, "enter")


def set_off(sim):
    steer(sim)
    sim.run(600)
    let_go(sim)
    sim.run(50)
    assert probe.time_ms(sim) > 0


def roll_in(sim):
    """Roll the ball to the goal from the cell before it."""
    probe.name_inside(sim, run="scene.run")
    sim.exec("import mazes")
    probe.place_ball(sim, "mazes.shortest_route(run.course.maze, run.start, run.goal)[-2]")
    roll_to_goal(sim)


def finish(sim):
    roll_in(sim)
    sim.run(500)
    assert probe.scene_name(sim) == "Result"


def pretend(sim, results):
    """Finish a trial for each pair of milliseconds and errors, and show the goal screen."""
    probe.name_inside(sim, flow="playing.lab")
    for time_ms, errors in results:
        sim.exec("flow.begin_trial()")
        probe.name_inside(sim, run="scene.run", screen="scene")
        sim.exec(f"run.time_ms, run.errors, run.finished = {time_ms}, {errors}, True; screen.arrive()")
    sim.exec("screen.go_on()")
    sim.frames(2)


def trials(sim):
    """Return each stored row's participant, trial and whether it was finished."""
    return [(trial.participant, trial.trial, trial.finished) for trial in stored_trials(sim)]


def stored_trials(sim):
    return pages.trials(data(sim))


def data(sim):
    """Return the user's files, without the firmware's."""
    paths = [path for path in sim.eval("list(flash.files)") if path.startswith("data/")]
    return {path: sim.eval(f"flash.files[{path!r}]") for path in paths}
