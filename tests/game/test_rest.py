import numpy as np
from PIL import ImageChops

from support import probe
from support.playing import let_go, steer, stored
from support.probe import notice, scene_name, time_ms


def wait(sim, seconds):
    """Pass the time quickly, in frames that each catch up on many steps."""
    sim.each_frame("stick.stall(30_000 if game.rest.dimmed else 70_000)")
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
    paused_ms = time_ms(sim)
    wait(sim, 10)
    assert 0 < sim.backlight < bright / 5 and time_ms(sim) == paused_ms
    sim.tilt(0.08, 0)
    sim.run(300)
    assert sim.backlight == bright and max(sim.audio()) > 0
    assert time_ms(sim) > paused_ms


def test_the_press_that_wakes_it_does_nothing_else(start):
    sim = left_in_mid_run(start, usb_mv=0)
    wait(sim, 31)
    probe.skip_sleeps(sim)
    sim.press("A")
    sim.release("A")  # The contact bounces, and is open when the game first looks.
    sim.frames(1)
    sim.click("A")
    assert time_ms(sim) > 30_000
    sim.click("A")
    assert time_ms(sim) == 0


def test_on_battery_it_saves_and_powers_off_after_3_minutes(start):
    sim = start(usb_mv=0)
    probe.change_unsaved(sim, volume=2)
    wait(sim, 178)
    assert sim.powered
    wait(sim, 4)
    assert not sim.powered and stored(sim).volume == 2


def test_on_usb_the_screensaver_starts_after_60_s_and_gives_the_game_back_as_it_was(start):
    sim = left_in_mid_run(start)
    bright = sim.backlight
    wait(sim, 58)
    before, state = sim.screen(), probe.run(sim, "time_ms", "ball.x")
    wait(sim, 4)
    assert (scene_name(sim), sim.backlight) == ("Screensaver", bright)
    sim.press("A")
    while scene_name(sim) == "Screensaver":
        sim.frames(1)
    assert probe.run(sim, "time_ms", "ball.x") == state
    assert ImageChops.difference(before, sim.screen()).getbbox() is None
    sim.release("A")
    sim.run(100)
    assert time_ms(sim) > state[0]


def test_low_battery_screen(start, check_screen):
    sim = start(usb_mv=0, battery_mv=3350)
    sim.run(4500, locked=True)
    check_screen("low-battery", sim)
    for options in {"usb_mv": 5000, "battery_mv": 0}, {"usb_mv": 0, "battery_mv": 3700}:
        sim = start(**options)
        sim.run(4500)
        assert notice(sim) == ""


def test_unplugging_ends_a_screensaver_that_started_by_itself(start):
    sim = start()
    wait(sim, 62)
    assert scene_name(sim) == "Screensaver"
    sim.exec("stick.power.usb_mv = 0")
    sim.run(1500)
    assert scene_name(sim) == "Classic"


def test_a_battery_that_stays_empty_saves_says_so_and_turns_off(start, check_screen):
    sim = left_in_mid_run(start, usb_mv=0, battery_mv=3250)
    probe.change_unsaved(sim, volume=2)
    for millivolts in 3100, 3250, 3100, 3250:  # A dip is not an empty battery.
        sim.exec(f"stick.power.battery_mv = {millivolts}")
        wait(sim, 2.5)
    assert scene_name(sim) == "Classic"
    sim.exec("stick.power.battery_mv = 3190")
    wait(sim, 7)
    sim.exec("stick.power.battery_mv = 3260")  # It recovers a little without the music.
    sim.hold("A")
    check_screen("empty-battery", sim)
    wait(sim, 4)
    assert not sim.powered and stored(sim).volume == 2


def test_switched_on_with_an_empty_battery_it_turns_off_without_a_note_or_a_write(start):
    sim = start(usb_mv=0, battery_mv=3100)
    sim.run(1000)
    assert scene_name(sim) == "EmptyBattery"
    wait(sim, 4)
    assert (sim.powered, sim.flash_writes, max(sim.audio())) == (False, 0, 0)


def test_plugging_in_an_empty_stick_gives_the_game_back_for_good(start):
    sim = start(usb_mv=0, battery_mv=3100)
    sim.run(500)
    sim.exec("stick.power.usb_mv = 5000; stick.power.battery_mv = 0")  # Some read 0 while they charge.
    wait(sim, 8)
    assert sim.powered and scene_name(sim) == "Classic"
    sim.exec("stick.power.usb_mv = 0; stick.power.battery_mv = 4100")
    wait(sim, 6)
    assert sim.powered and scene_name(sim) == "Classic"
