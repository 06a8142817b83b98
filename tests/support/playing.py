"""Playing the simulated stick as a user would: by tilt and buttons."""

import inspect

from marble.store.save import PATH, Save
from marblestick import autopilot
from support import probe


def saved(**fields):
    """Files for a stick whose save has these fields."""
    save = Save()
    vars(save).update(fields)
    return {PATH: save.encode()}


def stored(sim):
    return Save.decode(sim.files()[PATH])


def scene_name(sim):
    return sim.eval("type(game.scene).__name__")


def labels(sim):
    return sim.eval("[entry.label for entry in game.scene.entries()]")


def choose(sim, *path):
    """In the list on the screen, step to each label with B and choose it with A."""
    for label in path:
        names = labels(sim)
        for _ in range((names.index(label) - sim.eval("game.scene.index")) % len(names)):
            sim.click("B")
        sim.click("A")


def open_from_menu(sim, *path):
    sim.hold("A")
    choose(sim, *path)


def steer(sim, strength=1.0):
    """Let the autopilot tilt the stick from now on."""
    sim.exec(inspect.getsource(autopilot))
    probe.name_inside(sim, steered="scene.run")
    sim.exec("pilot = Autopilot(steered.arena, steered.goal)")
    sim.each_frame(f"stick.tilt(*[lean * {strength} / 1024 for lean in pilot.lean(steered.ball)])")


def let_go(sim):
    sim.each_frame("pass")
    sim.tilt(0, 0)


def roll_to_goal(sim, strength=1.0):
    """Returns within a frame or two of the ball's arrival."""
    steer(sim, strength)
    for _ in range(8000):
        sim.frames(2)
        if sim.eval("steered.finished"):
            return let_go(sim)
    raise AssertionError("the autopilot did not reach the goal")
