"""A simulated player who rolls along Calm's ruler."""

import inspect

from marblestick.sim import autopilot
from support import probe

_HAND = """
from marble import maze_library

courses = [type(course)(maze_library.ROWS, number) for number in range(2 * maze_library.COUNT)]
pilots = [Autopilot(ahead.arena, ahead.goal) for ahead in courses]

def tilt_onward():
    pilot = pilots[course.number % len(pilots)]
    stick.tilt(*[lean / 1024 for lean in pilot.lean(course.ball)])
"""


def roll_on(sim):
    """Let the autopilot roll from maze to maze. It learns them all first, so that it makes no garbage."""
    probe.name_inside(sim, course="playing.run")
    if not sim.eval("'pilots' in globals()"):
        sim.exec(inspect.getsource(autopilot) + _HAND)
    sim.each_frame("tilt_onward()")
