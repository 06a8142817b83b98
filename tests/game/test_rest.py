import numpy as np
from PIL import ImageChops

from support.playing import let_go, scene_name, steer, stored


def wait(sim, seconds):
    """Frames that catch up on twelve steps each pass the time quickly."""
    sim.each_frame("stick.stall(90_000)")
    sim.run(seconds * 1000)
    sim.each_frame("pass")


def left_in_mid_run(start, **options):
    sim = start(**options)
    steer(sim)
    sim.run(1500)
    let_go(sim)
    return sim


def test_after_30_s_the_clock_pauses_the_music_fades_and_the_screen_dims_until_it_is_moved(start):
    sim = left_in_mid_run(start, usb_mv=0)
    bright = sim.backlight
    wait(sim, 29)
    sim.run(500)
    assert sim.backlight == bright
    sim.audio()
    sim.run(2500)
    loudness = [np.abs(part).max() for part in np.array_split(np.array(sim.audio()), 5)]
    assert loudness[0] > loudness[2] > loudness[4] == 0
    paused_ms = sim.eval("game.scene.run.time_ms")
    wait(sim, 10)
    assert 0 < sim.backlight < bright / 5 and sim.eval("game.scene.run.time_ms") == paused_ms
    sim.tilt(0.08, 0)
    sim.run(300)
    assert sim.backlight == bright and max(sim.audio()) > 0
    assert sim.eval("game.scene.run.time_ms") > paused_ms


def test_the_press_that_wakes_it_does_nothing_else(start):
    sim = left_in_mid_run(start, usb_mv=0)
    wait(sim, 31)
    sim.click("A")
    assert sim.eval("game.scene.run.time_ms") > 30_000
    sim.click("A")
    assert sim.eval("game.scene.run.time_ms") == 0


def test_on_battery_it_saves_and_powers_off_after_3_minutes(start):
    sim = start(usb_mv=0)
    sim.exec("game.save.volume = 2")
    wait(sim, 178)
    assert sim.powered
    wait(sim, 4)
    assert not sim.powered and stored(sim).volume == 2


def test_on_usb_the_screensaver_starts_after_60_s_and_gives_the_game_back_as_it_was(start):
    sim = left_in_mid_run(start)
    bright = sim.backlight
    wait(sim, 58)
    before, state = sim.screen(), sim.eval("game.scene.run.time_ms, game.scene.run.ball.x")
    wait(sim, 4)
    assert (scene_name(sim), sim.backlight) == ("Screensaver", bright)
    sim.press("A")
    while scene_name(sim) == "Screensaver":
        sim.frames(1)
    assert sim.eval("game.scene.run.time_ms, game.scene.run.ball.x") == state
    assert ImageChops.difference(before, sim.screen()).getbbox() is None
    sim.release("A")
    sim.run(100)
    assert sim.eval("game.scene.run.time_ms") > state[0]


def test_low_battery_screen(start, check_screen):
    sim = start(usb_mv=0, battery_mv=3350)
    sim.run(4500, locked=True)
    check_screen("low-battery", sim.screen())
    for options in {"usb_mv": 5000, "battery_mv": 0}, {"usb_mv": 0, "battery_mv": 3700}:
        sim = start(**options)
        sim.run(4500)
        assert sim.eval("game.bar._notice") == ""


def test_unplugging_ends_a_screensaver_that_started_by_itself(start):
    sim = start()
    wait(sim, 62)
    assert scene_name(sim) == "Screensaver"
    sim.exec("stick.power.usb_mv = 0")
    sim.run(1500)
    assert scene_name(sim) == "Classic"
