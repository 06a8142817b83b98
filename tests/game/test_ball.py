"""The ball's look, and the balls that a player can win."""

import numpy as np
import pytest
from PIL import Image

from marble.rules.rewards import BALLS
from support import probe
from support.playing import saved, stored

_DRAW = """
from marble.display.ball_sprite import Marble
from marble.display.surface import Surface
from marble.rules.tilt import Tilt

def drawn(material, quarters_x, quarters_y, lean_x, lean_y):
    tilt, surface = Tilt(), Surface(14, 14)
    tilt.x, tilt.y = lean_x, lean_y
    tilt.watch(0, (0, 0, 0))
    marble = Marble(material, tilt, 6 - (quarters_x >> 2), 6 - (quarters_y >> 2))
    marble.roll_to(quarters_x << 12, quarters_y << 12)
    surface.shapes.fill(0x1084)
    surface.draw(marble)
    return bytes(surface.pixels)
"""
FLOOR = 32


def won(medals, gems):
    return {"medals": {str(key): 2 for key in range(medals)}, "gems": {str(key): 1 for key in range(gems)}}


def middle(weights):
    """Return the centre of weight, as x and y."""
    return np.array([np.average(places, weights=weights) for places in np.indices(weights.shape)[::-1]])


def test_the_marks_roll_with_the_ball_and_the_glint_and_shadow_follow_the_tilt(start):
    sim = start(boot=False)
    sim.exec(_DRAW)

    def green(material, x=0, y=0, lean=(0, 0)):
        pixels = np.frombuffer(sim.eval(f"drawn({material!r}, {x}, {y}, *{lean})"), ">u2")
        return (pixels.reshape(14, 14) >> 5 & 63).astype(int)

    for material, _, _ in BALLS:
        for axis in 0, 1:
            step = np.eye(2, dtype=int)[axis]
            frames = np.array([green(material, *(4 * pixels * step)) for pixels in range(18)])
            marks = (frames - frames.mean(axis=0))[:, 3:9, 3:9]
            onward, backward = ((np.roll(marks[:-1], by, 2 - axis) * marks[1:]).sum() for by in (1, -1))
            assert np.ptp(marks) > 12 and onward > backward
            one_way, other_way = (green(material, lean=tuple((lean * step).tolist())) for lean in (-400, 400))
            assert (middle(other_way == 63) - middle(one_way == 63))[axis] < -2
    shadows = [green("gold", lean=(lean, lean)) for lean in (-400, 400)]
    assert (shadows[0][:, 12] == FLOOR).all() and shadows[1][:, 12].min() < FLOOR * 2 / 3


def test_a_ball_is_chosen_once_it_is_won(start, check_screen):
    sim = start(saved(**won(12, 7)))
    probe.jump_to(sim, "settings", "ball")
    probe.choose(sim, "glass")
    assert probe.notice(sim) == "Not won yet" and probe.save(sim, "ball") == "steel"
    probe.choose(sim, "wood")
    assert probe.notice(sim) == ""
    check_screen("ball-choice", sim)
    assert stored(sim).ball == "wood"
    probe.jump_to(sim, "resume")
    assert probe.scene(sim, "ball_sprite.material") == "wood"
    probe.jump_to(sim, "lab")
    sim.click("B")  # the practice maze
    assert probe.material(sim) == "steel"


@pytest.mark.parametrize(
    ("medals", "gems", "shown"),
    [
        (6, 0, ["in use", "6/10 medals", "0/20 gems", "6/60 medals"]),
        (6, 19, ["in use", "6/10 medals", "6/10 medals", "6/60 medals"]),
        (60, 20, ["in use", "", "", "20/50 gems"]),
    ],
)
def test_a_ball_that_is_not_won_counts_what_is_lacking_most(start, medals, gems, shown):
    sim = start(saved(**won(medals, gems)))
    probe.jump_to(sim, "settings", "ball")
    assert probe.values(sim) == shown


def test_a_ball_changes_the_look_and_not_the_run(start, check_screen):
    runs, sheet = set(), Image.new("RGB", (160, 20))
    for index, ball in enumerate(["wood", "glass", "gold", "of a later release"]):
        sim = start(saved(ball=ball, mazes="number", maze_number=3, **won(60, 50)))
        sheet.paste(sim.screen().crop((8, 115, 48, 135)), (40 * index, 0))
        sim.tilt(0.3, -0.3)
        sim.frames(40)
        runs.add(tuple(probe.run(sim, "ball.x", "ball.y", "ball.speed_x", "ball.speed_y", "time_ms")))
    check_screen("balls", sheet)
    assert len(runs) == 1 and probe.ball_px(sim) != [9.5, 111.5]
