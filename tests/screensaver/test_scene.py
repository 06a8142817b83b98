import numpy as np
import pytest

from marblestick.sim import FirmwareError
from support import probe
from support.playing import saved
from support.screensaver import hold_clock, open_screensaver, play_round, skip_to

TWO_ROCKS = 102
ISLAND = 3


def count(image, colour):
    return int((abs(np.asarray(image, int) - colour).max(2) < 12).sum())


def lie_still(sim, ms):
    probe.leave_alone(sim, ms)
    sim.run(1500)


def test_screens_of_a_round(start, check_screen, language):
    sim = open_screensaver(start())
    hold_clock(sim)
    play_round(sim, TWO_ROCKS)
    for name, phase, then_ms in [
        ("carving", "CARVING", 3500),
        ("rising", "RISING", 600),
        ("rock", "TOUCHING", 0),
        ("rolling", "ROLLING", 400),
        ("smiley", "ARRIVED", 0),
    ]:
        skip_to(sim, f"show.phase == {phase}", then_ms)
        check_screen(f"screensaver-{name}", sim.screen())
    sim.exec("saver.view = 1")
    play_round(sim, TWO_ROCKS)
    skip_to(sim, "show.upside_down", 500)
    check_screen("screensaver-map-upside-down", sim.screen())
    play_round(sim, ISLAND, has_island=True)
    skip_to(sim, "show.phase == NOTICING")
    check_screen("screensaver-full-circle", sim.screen())
    sim.exec("saver.view = 2")
    skip_to(sim, "show.phase == ARRIVED")
    check_screen("screensaver-from-above", sim.screen())


def test_every_caption_fits_in_every_language(start):
    sim = open_screensaver(start())
    sim.exec("""
from marble.display.text import BAR
from marble.screensaver.screens import words
from marble.text import languages, tr
texts = [text for name, text in words.__dict__.items() if name.isupper() and type(text) is str]
texts += words.VIEWS
""")
    for tag, _ in sim.eval("languages.NAMES"):
        sim.exec(f"languages.choose({tag!r})")
        widths = sim.eval("[BAR.width(tr(text)) for text in texts]")
        assert len(widths) == 19 and max(widths) <= 240 - 2 * 5, tag


def test_loading_ends_during_the_first_carving_and_is_not_done_again(start):
    sim = open_screensaver(start(), loaded=False)
    sim.run(4000)
    assert sim.eval("saver.show.phase == CARVING and loader.first_person is not None")
    sim.exec("loaded = loader.first_person")
    probe.open_mode(sim, "classic")
    assert open_screensaver(sim).eval("loader.first_person is loaded")


def test_resume_gives_back_the_maze_that_the_show_covered(start):
    sim = start()
    probe.place_ball(sim, 15 * 9 + 5)
    place = probe.ball_px(sim)
    probe.open_from_menu(sim, "screensaver")
    sim.run(500)
    probe.key(sim, "escape")
    assert probe.entries(sim)[:5] == ["resume", "trap", "size", "hand", "classic"]
    probe.choose(sim, "resume")
    assert probe.scene_name(sim) == "Classic" and probe.ball_px(sim) == place


def test_a_tap_on_a_hint_is_its_button_in_every_view_and_a_tap_elsewhere_is_none(start):
    sim = open_screensaver(start())
    play_round(sim, TWO_ROCKS)
    skip_to(sim, "show.phase == WALKING")
    for view in 1, 2, 0:
        assert not probe.tap(sim, 105, 8)
        assert probe.tap(sim, 105, 126) and probe.scene(sim, "view") == view


def test_carving_shows_one_blue_cell_while_green_turns_red(start):
    sim = open_screensaver(start())
    play_round(sim, TWO_ROCKS)
    greens = []
    for _ in range(5):
        sim.run(1200)
        screen = sim.screen()
        assert count(screen, (72, 144, 248)) == 16 * 16
        greens.append(count(screen, (40, 152, 80)))
    assert greens == sorted(greens, reverse=True) and greens[0] > greens[-1]
    assert count(sim.screen(), (232, 64, 56)) and count(sim.screen(), (136, 32, 32))


def test_what_is_sent_bit_by_bit_is_what_a_fresh_painting_shows(start):
    sim = open_screensaver(start())
    sim.click("B")
    sim.click("B")
    play_round(sim, ISLAND, has_island=True)
    for condition in "True", "show.phase == WALKING", "show.phase == NOTICING":
        skip_to(sim, condition)
        sim.run(5000)
        before = sim.screen()
        hold_clock(sim)
        sim.exec("game.show(saver)")
        sim.frames(2)
        assert sim.screen() == before
        sim.exec("del saver.tick")


def test_the_small_map_keeps_up_with_the_walk_and_loses_a_rock_that_is_gone(start):
    sim = open_screensaver(start())
    hold_clock(sim)
    sim.click("B")
    play_round(sim, TWO_ROCKS)
    for phase in "WALKING", "TOUCHING", "ROLLING", "ARRIVED":
        skip_to(sim, f"show.phase == {phase}", 130)
        sim.frames(10)
        before = sim.screen()
        sim.exec("game.show(saver)")
        sim.frames(3)
        assert sim.screen() == before


def test_buttons_cycle_views_skip_rounds_and_open_the_menu_and_rounds_follow_one_another(start):
    sim = open_screensaver(start())
    views, islands, mazes = [], [], set()
    for _ in range(6):
        sim.click("B")
        sim.click("A")
        views.append(sim.eval("saver.view"))
        islands.append(sim.eval("saver.show.round.has_island"))
        sim.exec("show = saver.show")
        skip_to(sim, "show.phase == CARVED")
        mazes.add(sim.eval("bytes(show.round.maze.tiles)"))
    assert views == [1, 2, 0] * 2
    assert islands == [True, False, False] * 2
    assert len(mazes) == 6
    skip_to(sim, "show.phase == WALKING")
    sim.hold("A")
    assert probe.scene_name(sim) == "Menu"
    paused_ms = sim.eval("show.clock_ms")
    sim.run(2000)
    sim.hold("A")
    assert probe.scene_name(sim) == "Walk"
    assert sim.eval("saver.show.clock_ms") - paused_ms < 100
    skip_to(sim, "show.phase == SINKING", 1400)
    sim.run(300)
    assert sim.eval("saver.show is not show and saver.show.phase == CARVING")


@pytest.mark.parametrize("flip", [False, True])
def test_the_lcd_is_left_the_right_way_up_for_other_screens(start, flip):
    sim = start(saved(flip=flip))
    sim.hold("A")
    menu = sim.screen()
    sim.hold("A")
    open_screensaver(sim)
    play_round(sim, TWO_ROCKS)
    for condition, floor_is_low in ("show.phase == WALKING", True), ("show.upside_down", False):
        skip_to(sim, condition)
        sim.exec("saver.caption = lambda: ''; saver.remind = lambda: None; game.show(saver)")
        sim.frames(1)
        pixels = np.asarray(sim.screen(), int)
        warmth = (pixels[..., 1] - pixels[..., 2]).sum(1)
        assert (warmth[-20:].sum() > warmth[:20].sum()) == (floor_is_low != flip)
    probe.jump_to(sim, "resume")
    sim.hold("A")
    assert sim.screen() == menu


def test_a_fault_in_mid_frame_leaves_the_lcd_ready_for_the_crash_screen(start):
    sim = open_screensaver(start())
    play_round(sim, TWO_ROCKS)
    skip_to(sim, "show.upside_down")
    probe.name_inside(sim, screen="screen")
    probe.break_3d_view(sim)
    with pytest.raises(FirmwareError, match="ZeroDivisionError"):
        sim.frames(1)
    crash = sim.screen()
    sim.exec("board.lcd.set_rotation(1); screen.stale = True; screen.update()")
    assert sim.screen() == crash


def test_a_walk_is_silent_and_allocates_nothing_in_any_view(start):
    sim = open_screensaver(start())
    sim.run(300)
    for view in range(3):
        for seed, condition in (TWO_ROCKS, "show.phase == RISING"), (ISLAND, "show.phase == NOTICING"):
            play_round(sim, seed, has_island=seed == ISLAND)
            skip_to(sim, condition)
            sim.audio()
            sim.each_frame("stick.stall(80_000)")
            sim.run(5000 if seed == ISLAND else 11_000, locked=True)
            sim.each_frame("pass")
            assert sim.eval("saver.view") == view and not any(sim.audio())
        sim.click("B")
    assert sim.gaps == 0 and sim.flash_writes == 0


def test_it_stays_lit_on_usb_but_dims_pauses_and_powers_off_on_battery(start):
    sim = open_screensaver(start())
    lit = sim.backlight
    lie_still(sim, 200_000)
    assert sim.backlight == lit and probe.scene_name(sim) == "Walk"
    sim.exec("stick.power.usb_mv = 0")
    sim.run(2000)
    lie_still(sim, 30_000)
    paused_ms = sim.eval("saver.show.clock_ms")
    sim.run(500)
    assert sim.backlight < lit and sim.eval("saver.show.clock_ms") == paused_ms
    lie_still(sim, 150_000)
    assert not sim.powered


def test_picking_it_up_ends_one_that_started_by_itself(start):
    sim = start()
    sim.run(200)
    lie_still(sim, 30_000)
    sim.run(2500)
    board = sim.screen().crop((0, 14, 240, 135))
    lie_still(sim, 30_000)
    assert probe.scene_name(sim) == "Screensaver"
    probe.name_inside(sim, show="scene.show")
    sim.exec("from marble.screensaver.show import *")
    sim.run(3000)
    skip_to(sim, "show.phase == WALKING")
    sim.accelerate(0, 0, 1.2)
    sim.run(200)
    assert probe.scene_name(sim) == "Classic" and sim.gaps == 0
    assert sim.screen().crop((0, 14, 240, 135)) == board


def test_classic_boots_without_any_of_it(start):
    modules = start().eval("list(__import__('sys').modules)")
    assert "marble.game" in modules
    assert not [name for name in modules if "screensaver" in name]
