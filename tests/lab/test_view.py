import pytest
from PIL import ImageChops

from support.lab import FOGGY, LARGE, SMALL, in_lab
from support.playing import let_go, steer

BOARD = (0, 14, 240, 135)


@pytest.mark.parametrize(("name", "code"), [("large", LARGE), ("small", SMALL), ("fog", FOGGY)])
def test_scrolling_screens_leave_no_trail_and_no_garbage(start, check_screen, name, code):
    sim = start(in_lab(code))
    sim.exec("game.bar.notify(b'')")
    sim.click("A")
    check_screen(f"lab_{name}", sim.screen())
    sim.click("B")
    steer(sim)
    cameras = set()
    for _ in range(6):
        sim.run(400, locked=True)
        cameras.add(tuple(sim.eval("game.scene._view.ball.left, game.scene._view.ball.top")))
        shown = sim.screen()
        sim.exec("game.show(game.scene); game.scene.frame(); game.screen.update(); game.sound.feed()")
        assert sim.screen().crop(BOARD) == shown.crop(BOARD)
    assert len(cameras) > 1
    assert sim.gaps == 0

    let_go(sim)
    sim.exec("game.scene.run.ball.place(game.scene.run.start); game.scene.run.time_ms = 0")
    sim.run(200)
    sent = sim.eval("stick.panel.pixels_written")
    sim.run(200)
    assert sim.eval("stick.panel.pixels_written") == sent


@pytest.mark.parametrize("code", [LARGE, FOGGY])
def test_the_ball_is_in_view_in_every_corner_and_fog_hides_what_is_far(start, code):
    sim = start(in_lab(code))
    sim.click("A")
    goal = sim.eval("game.scene.run.goal")
    for cell in [
        cell for cell in (40, 76, 37 * 39 + 1, 37 * 39 + 37, 19 * 39 + 19, goal - 4) if cell != goal
    ]:
        sim.exec(f"game.scene.run.ball.place({cell})")
        sim.frames(2)
        x, y = sim.eval("game.scene._view.ball.x, game.scene._view.ball.y")
        picture = sim.screen()
        red, _, blue = picture.getpixel((x + 5, y + 5))
        assert blue > red  # steel, not wood
        if code == FOGGY:
            board = picture.crop(BOARD)
            dark = board.copy()
            dark.paste(board.getpixel((0, 0)), (0, 0, *board.size))
            left, top, right, bottom = ImageChops.difference(board, dark).getbbox()
            assert max(x - left, right - x, y - top - 14, bottom + 14 - y) <= 51
