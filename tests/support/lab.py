"""A stick that starts in Lab, and short cuts through a trial."""

from marble.lab import pages
from support.playing import roll_to_goal, saved, scene_name

SMALL, LARGE, FOGGY = "JJLMV", "HJLMH", "VMJHR"


def in_lab(code=SMALL):
    return saved(boot="lab", lab={"code": code, "last_number": 0})


def roll_in(sim):
    """From the cell before the goal."""
    sim.exec("import mazes; run = game.scene.run")
    sim.exec("run.ball.place(mazes.shortest_route(run.course._maze, run.start, run.goal)[-2])")
    roll_to_goal(sim)


def finish(sim):
    roll_in(sim)
    sim.run(500)
    assert scene_name(sim) == "Result"


def trials(sim):
    """Each stored row's participant, trial and whether it was finished."""
    return [(row[1], row[3], row[8]) for row in pages.rows(data(sim))]


def data(sim):
    """The user's files, without the firmware's."""
    paths = [path for path in sim.eval("list(flash.files)") if path.startswith("data/")]
    return {path: sim.eval(f"flash.files[{path!r}]") for path in paths}
