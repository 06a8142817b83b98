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
