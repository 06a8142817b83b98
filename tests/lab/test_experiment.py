import itertools
import random

import pytest

from marble.lab import code, pages
from support.lab import LARGE, SMALL, data, finish, in_lab, roll_in, trials
from support.playing import choose, labels, let_go, open_from_menu, roll_to_goal, scene_name, steer, stored


def set_off(sim):
    steer(sim)
    sim.run(600)
    let_go(sim)
    assert sim.eval("game.scene.run.time_ms") > 0


def dial(sim, text):
    for position, letter in enumerate(text):
        while sim.eval("game.scene.text")[position] != letter:
            sim.click("B")
        sim.click("A")


def wait_until(sim, idle_ms):
    sim.run(700)  # for the ball and the sensor to settle
    sim.exec(f"game.idle.time_ms = {idle_ms}")
    sim.run(200)


def test_first_visit_screens(start, check_screen):
    sim = start()
    open_from_menu(sim, "Lab")
    sim.exec("game.bar.notify(b'')")
    assert sim.eval("game.muted")
    assert not stored(sim).muted
    check_screen("lab_welcome", sim.screen())
    sim.click("B")
    assert scene_name(sim) == "Practice"
    roll_in(sim)
    sim.run(500)
    assert (scene_name(sim), trials(sim)) == ("Briefing", [])
    sim.click("A")
    choose(sim, "Enter a code")
    dial(sim, "JJLMH")
    assert (scene_name(sim), sim.eval("game.scene.position")) == ("Dial", 0)
    assert sim.eval("game.bar._notice") == b"One of the letters is wrong"
    sim.hold("A")
    assert sim.eval("game.bar._notice") == b""
    choose(sim, "Enter a code")
    dial(sim, "JJLMH")
    dial(sim, SMALL)
    check_screen("lab_briefing", sim.screen())
    assert stored(sim).lab == {"code": SMALL, "last_number": 1}


def test_a_stick_is_passed_on_and_comes_back_after_a_power_cut(start):
    sim = start(in_lab())
    sim.click("A")
    finish(sim)
    sim.click("A")
    assert sim.eval("game.scene.run.ball.cell") == code.parse(SMALL).layout()[1]
    finish(sim)
    sim.click("B")  # by mistake
    sim.hold("B")
    sim.click("A")
    finish(sim)
    sim.click("B")
    sim.click("A")
    roll_in(sim)
    sim = start(data(sim))
    assert (scene_name(sim), sim.eval("game.muted")) == ("Briefing", True)
    sim.click("A")
    finish(sim)
    assert trials(sim) == [(1, 1, 1), (1, 2, 1), (1, 3, 1), (3, 1, 1), (3, 2, 1)]

    open_from_menu(sim, "Class code", "Make a new one", "Fog", "Use this code")
    assert code.parse(stored(sim).lab["code"]).fog
    assert stored(sim).lab["last_number"] == 4


def test_restart_is_in_the_menu_which_hides_the_maze_and_stops_the_clock(start):
    sim = start(in_lab())
    sim.click("A")
    open_from_menu(sim, "Restart trial")
    assert trials(sim) == []  # the ball had not left the start
    set_off(sim)
    sim.click("A")
    sim.hold("A")
    time_ms = sim.eval("game.playing.run.time_ms")
    assert time_ms > 1000
    assert labels(sim)[:3] == ["Resume", "Restart trial", "Give up"]
    menu = sim.screen().crop((0, 14, 240, 135))
    sim.exec("game.playing.run.ball.place(game.playing.run.goal); game.show(game.scene)")
    sim.run(500)
    assert sim.screen().crop((0, 14, 240, 135)) == menu
    choose(sim, "Restart trial")
    assert [row[4] for row in pages.rows(data(sim))] == [time_ms]

    for way_out in ["Give up"], ["Lab"], ["Classic"]:
        set_off(sim)
        open_from_menu(sim, *way_out)
        sim.click("A")
    assert trials(sim) == [(1, 1, 0)] * 4
    assert stored(sim).boot == "classic"


@pytest.mark.parametrize(("usb_mv", "in_menu"), [(5000, False), (0, True)])
def test_three_idle_minutes_end_a_trial_and_nothing_happens_sooner(start, usb_mv, in_menu):
    sim = start(in_lab(), usb_mv=usb_mv)
    sim.click("A")
    set_off(sim)
    if in_menu:
        sim.hold("A")
    before = scene_name(sim), sim.backlight, []
    wait_until(sim, 179_000)
    assert (scene_name(sim), sim.backlight, trials(sim)) == before
    sim.run(1200)
    assert trials(sim) == [(1, 1, 0)]
    assert sim.powered == bool(usb_mv)
    if usb_mv:
        sim.click("A")
        assert scene_name(sim) == "Briefing"


def test_with_sound_a_trial_is_stored_in_silence_and_never_in_play(start):
    sim = start(in_lab())
    sim.click("A")
    sim.click("B")
    set_off(sim)
    writes = sim.flash_writes
    sim.hold("B")  # a new level, which is to be saved
    sim.run(1000)
    assert sim.flash_writes == writes
    roll_in(sim)
    sim.run(400)
    assert trials(sim) == [(1, 1, 1)]
    assert max(sim.audio()) > 500
    sim.run(600)
    assert max(sim.audio()) > 500  # the jingle
    assert (scene_name(sim), sim.gaps) == ("Result", 0)


def test_a_full_disk_says_so_until_the_trial_is_stored(start):
    sim = start(in_lab())
    sim.click("A")
    sim.exec("flash.full = True")
    finish(sim)
    sim.run(3500)
    assert sim.eval("game.bar._notice") == b"Not saved: disk full"
    sim.exec("flash.full = False")
    open_from_menu(sim, "Lab")
    sim.click("A")
    finish(sim)
    assert trials(sim) == [(1, 1, 1), (1, 2, 1)]


def test_a_personal_device_keeps_its_name_and_its_run(start):
    def join(sim, name, class_code="jjlmv"):
        sim.exec(f"from marble.scenes import lab; lab.join(game, {class_code!r}, {name!r})")
        sim.run(300)
        sim.click("A")
        finish(sim)

    sim = start()
    join(sim, "李明")
    sim.click("B")
    assert scene_name(sim) == "Result"
    sim.hold("A")
    assert not {"Next participant", "Class code"} & set(labels(sim))
    sim = start(data(sim), seed=99)
    sim.exec("from marble.scenes import lab; lab.set_input('keys')")
    join(sim, "李明")
    join(sim, "7")
    join(sim, "7", LARGE)
    rows = pages.rows(data(sim))
    assert [(*row[1:4], row[9]) for row in rows] == [
        ("李明", SMALL, 1, "tilt"),
        ("李明", SMALL, 2, "keys"),
        ("7", SMALL, 1, "keys"),
        ("7", LARGE, 1, "keys"),
    ]
    assert len({row[0] for row in rows}) == 3


def test_goal_screens_list_every_time(start, check_screen):
    sim = start(in_lab())
    sim.click("A")
    roll_to_goal(sim)
    sim.run(500)
    check_screen("lab_first_goal", sim.screen())
    assert [row[3:] for row in pages.rows(data(sim))] == [
        (1, sim.eval("steered.time_ms"), 0, 23, 23, 1, "tilt")
    ]

    sim.click("B")
    times = [20_000 + 105_000 // trial + trial * 7919 % 9000 for trial in range(1, 71)]
    for trial, time_ms in enumerate(times, 1):
        sim.exec(f"steered.time_ms = {time_ms}; game.scene.lab.logbook.record(steered); game.store.write()")
        if trial in (8, 70):
            sim.exec(f"game.scene.lab.show_result({time_ms}, 2)")
            sim.frames(1)
            check_screen(f"lab_goal_{trial}", sim.screen())
    listed = []
    for _ in range(7):
        listed = sim.eval("game.scene.listed") + listed
        sim.hold("B")
    assert listed == [list(pair) for pair in enumerate(times, 1)]
    assert sim.eval("game.scene.listed") == listed[-10:]


NOTE_TEXT = """
from marble.display.text import BAR
boxes = []
def noted(surface, text, x, y, colour, draw=BAR.draw):
    boxes.append((text, x, y, draw(surface, text, x, y, colour)))
BAR.draw = noted
"""


def test_no_series_of_times_runs_into_the_text_at_the_goal(start):
    chance = random.Random(1)
    series = [[28, 27, 29], [30, 30, 29, 2], [5, 30, 5, 30], [999, 1234], [1234] * 5 + [500] * 5] + [
        [chance.randint(5, 60) for _ in range(chance.randint(1, 12))] for _ in range(10)
    ]
    sim = start(in_lab())
    sim.click("A")
    sim.exec(NOTE_TEXT + "lab, run = game.scene.lab, game.scene.run; run.finished = True")
    for times in series:
        sim.exec("lab.next_participant()")
        sim.exec(f"for seconds in {times}: run.time_ms = 1000 * seconds; lab.logbook.record(run)")
        sim.exec("boxes.clear(); lab.show_result(run.time_ms, 0)")
        sim.frames(1)
        boxes = sim.eval("boxes")
        for (_, _, top, right), (_, left, other_top, _) in itertools.pairwise(boxes):
            assert top != other_top or left - right >= 4, times
        ((_, left, top, right),) = [box for box in boxes if box[0].endswith(" s")]
        label = sim.screen().crop((left, top, right, top + 13))
        assert all(red - blue < 50 for _, (red, _, blue) in label.getcolors()), times  # the curve is amber
