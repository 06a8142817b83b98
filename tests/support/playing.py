"""Playing the simulated stick as a user would: by tilt and buttons."""

import inspect

from marble.store.save import PATH, Save
from marblestick.sim import autopilot
from support import probe


def saved(**fields):
    """Return the files of a stick whose save has these fields."""
    save = Save()
    vars(save).update(fields)
    return {PATH: save.encode()}


def stored(sim):
    return Save.decode(sim.files()[PATH])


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
    """Steer until the frame in which the ball arrives."""
    steer(sim, strength)
    sim.frames(16_000, until="steered.finished")
    assert sim.eval("steered.finished"), "the autopilot did not reach the goal"
    let_go(sim)
