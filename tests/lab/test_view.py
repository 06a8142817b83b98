import pytest
from PIL import ImageChops

from marble.lab import code
from marble.lab.experiment import INSIGHT
from support import probe
from support.lab import FOGGY, LARGE, SMALL, in_lab
from support.playing import let_go, steer

BOARD = (0, 14, 240, 135)
CODES = {"large": LARGE, "small": SMALL, "fog": FOGGY, "forced": code.make(5, design=INSIGHT).code}


@pytest.mark.parametrize("name", CODES)
def test_scrolling_screens_leave_no_trail_and_no_garbage(start, check_screen, name):
    sim = start(in_lab(CODES[name]))
    probe.clear_notice(sim)
    sim.click("A")
    check_screen(f"lab_{name}", sim)
    sim.click("B")
    steer(sim)
    cameras = set()
    for _ in range(5):
        sim.run(400, locked=True)
        cameras.add(tuple(probe.scene(sim, "view.ball.left", "view.ball.top")))
        side = None
        while side != (side := probe.light_side(sim)):  # The ball's glint follows a frame later.
            sim.frames(1)
        shown = sim.screen()
        assert probe.drawn_again(sim).crop(BOARD) == shown.crop(BOARD)
    assert len(cameras) > 1
    assert sim.gaps == 0

    let_go(sim)
    sim.run(100)
    probe.jump_to(sim, "restart")
    sim.run(600)
    sent = sim.eval("stick.panel.pixels_written")
    sim.run(200)
    assert sim.eval("stick.panel.pixels_written") == sent


@pytest.mark.parametrize("class_code", [LARGE, FOGGY])
def test_the_ball_is_in_view_in_every_corner_and_fog_hides_what_is_far(start, class_code):
    sim = start(in_lab(class_code))
    sim.click("A")
    goal = probe.run(sim, "goal")
    for cell in {40, 76, 37 * 39 + 1, 37 * 39 + 37, 19 * 39 + 19, goal - 4} - {goal}:
        probe.place_ball(sim, cell)
        sim.frames(2)
        x, y = probe.scene(sim, "view.ball.x", "view.ball.y")
        picture = sim.screen()
        red, _, blue = picture.getpixel((x + 5, y + 5))
        assert blue > red  # steel, not wood
        if class_code == FOGGY:
            board = picture.crop(BOARD)
            dark = board.copy()
            dark.paste(board.getpixel((0, 0)), (0, 0, *board.size))
            left, top, right, bottom = ImageChops.difference(board, dark).getbbox()
            assert max(x - left, right - x, y - top - 14, bottom + 14 - y) <= 51
