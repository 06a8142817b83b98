"""Ways to put the simulated screensaver at a chosen moment of a chosen round."""

from support import probe

_NAMES = """
from marble.screensaver.round import Round
from marble.screensaver.show import *
"""


def open_screensaver(sim):
    """Open it, and make `saver`, `Round` and the phases names inside."""
    probe.open_from_menu(sim, "screensaver")
    probe.name_inside(sim, saver="scene")
    sim.exec(_NAMES)
    return sim


def play_round(sim, seed, has_island=False):
    """Begin that round, and make `show` a name inside."""
    sim.exec(f"saver.play_round(Round({seed}, {has_island})); show = saver.show")
    sim.frames(1)


def skip_to(sim, condition, then_ms=0):
    """Wind the show on until the condition holds, and further, and run the two frames that show it."""
    sim.exec(
        f"while not ({condition}):\n assert show.phase != OVER\n show.advance(20)\nshow.advance({then_ms})"
    )
    sim.frames(2)


def hold_clock(sim):
    """Stop the show between skips, so that a picture does not depend on how long frames take."""
    sim.exec("saver._tick = lambda: 0")
