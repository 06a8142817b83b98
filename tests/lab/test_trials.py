"""The record of a trial, whatever the participant, the power or the disk does."""

import pytest

import mazes
from marble.lab import code, routes
from support import probe
from support.lab import (
    LARGE,
    SMALL,
    data,
    finish,
    in_lab,
    join,
    progress,
    roll_in,
    set_input,
    set_off,
    stored_trials,
    trials,
)
from support.playing import let_go, roll_to_goal, saved, steer, stored


def test_a_stick_is_passed_on_and_comes_back_after_a_power_cut(start):
    sim = start(in_lab())
    sim.click("A")
    finish(sim)
    sim.click("A")
    assert probe.run(sim, "ball.cell") == code.parse(SMALL).layout()[1]
    finish(sim)
    sim.click("B")  # by mistake
    sim.hold("B")
    sim.click("A")
    finish(sim)
    sim.click("B")
    sim.click("A")
    roll_in(sim)
    sim = start(data(sim))
    assert (probe.scene_name(sim), probe.is_muted(sim)) == ("Briefing", True)
    sim.click("A")
    finish(sim)
    assert trials(sim) == [(1, 1, 1), (1, 2, 1), (1, 3, 1), (3, 1, 1), (3, 2, 1)]


def test_restart_is_in_the_menu_which_hides_the_maze_and_stops_the_clock(start):
    sim = start(in_lab())
    sim.click("A")
    probe.open_from_menu(sim, "give_up")
    assert trials(sim) == []  # The ball had not left the start.
    sim.click("A")
    set_off(sim)
    sim.click("A")
    sim.hold("A")
    time_ms = probe.time_ms(sim)
    assert time_ms > 1000
    assert probe.entries(sim)[:3] == ["resume", "restart", "give_up"]
    menu = sim.screen().crop((0, 14, 240, 135))
    probe.set_ball(sim, x=500_000)
    sim.run(2000)
    assert probe.repainted(sim).crop((0, 14, 240, 135)) == menu
    probe.choose(sim, "resume")
    assert time_ms < probe.time_ms(sim) < time_ms + 300
    probe.jump_to(sim, "restart")
    assert time_ms < stored_trials(sim)[0].time_ms < time_ms + 300

    for way_out in "give_up", "lab", "classic":
        set_off(sim)
        probe.jump_to(sim, way_out)
        sim.click("A")
    assert trials(sim) == [(1, 1, 0)] * 4
    assert not any(trial.interrupted for trial in stored_trials(sim))
    assert stored(sim).boot == "classic"


@pytest.mark.parametrize(("usb_mv", "in_menu"), [(5000, False), (0, True)])
def test_three_idle_minutes_end_a_trial_and_nothing_happens_sooner(start, usb_mv, in_menu):
    sim = start(in_lab(), usb_mv=usb_mv)
    sim.click("A")
    set_off(sim)
    if in_menu:
        sim.hold("A")
    before = probe.scene_name(sim), sim.backlight
    sim.run(700)  # for the ball and the sensor to settle
    probe.leave_alone(sim, 178_000)
    sim.run(200)
    assert (probe.scene_name(sim), sim.backlight) == before
    sim.run(2200)
    assert [(trial.finished, trial.interrupted) for trial in stored_trials(sim)] == [(0, False)]
    assert sim.powered == bool(usb_mv)
    if usb_mv:
        sim.click("A")
        assert probe.scene_name(sim) == "Briefing"


def test_an_attempt_cut_by_the_power_counts_as_interrupted(start):
    sim = start(in_lab())
    for _ in range(2):
        sim.click("A")
        set_off(sim)
        sim = start(data(sim))
    sim.click("A")
    finish(sim)
    cut, whole = stored_trials(sim)
    assert (cut.interrupted, cut.run, cut.trial, cut.shortest_cells) == (True, whole.run, 1, 23)
    assert (whole.interrupted, whole.trial, whole.finished) == (False, 1, 1)


def test_with_sound_flash_is_written_only_in_silence_and_before_the_ball_is_released(start):
    sim = start(in_lab())
    sim.click("A")
    sim.click("B")
    set_off(sim)
    writes = sim.flash_writes
    sim.hold("B")
    sim.run(1000)
    assert sim.flash_writes == writes
    roll_in(sim)
    sim.run(400)
    assert trials(sim) == [(1, 1, 1)]
    assert max(sim.audio()) > 500
    sim.run(200)
    assert max(sim.audio()) > 500  # The jingle is still playing when the next trial is started.
    sim.click("A")
    steer(sim)
    at_start = probe.ball_px(sim)
    for _ in range(100):
        if probe.ball_px(sim) == at_start:
            sim.frames(3)
    assert probe.ball_px(sim) != at_start
    assert (stored_trials(sim)[-1].interrupted, sim.gaps) == (True, 0)


def test_seconds_follow_the_real_clock_when_frames_stall(start):
    sim = start(in_lab())
    sim.click("A")
    set_off(sim)
    began_ms = sim.now_ms - probe.time_ms(sim)
    for _ in range(10):
        sim.stall(150)
        sim.frames(3)
    steer(sim)
    while not probe.run(sim, "finished"):
        ended_ms = sim.now_ms
        sim.frames(1 if len(set(probe.run(sim, "ball.cell", "goal"))) == 1 else 2)
    sim.run(500)
    (trial,) = stored_trials(sim)
    assert trial.time_ms == pytest.approx(ended_ms - began_ms, abs=20)


@pytest.mark.parametrize(("stop_ms", "is_idle"), [(15_000, False), (25_000, True), (170_000, True)])
def test_a_long_stop_is_not_trial_time_and_a_short_one_is(start, stop_ms, is_idle):
    sim = start(in_lab())
    sim.click("A")
    set_off(sim)
    sim.run(1500)  # for the ball to stop
    began_ms = sim.now_ms - probe.time_ms(sim)
    for _ in range(5):
        sim.stall(stop_ms // 5)
        sim.frames(2)
    roll_to_goal(sim)
    whole_ms = sim.now_ms - began_ms
    sim.run(500)
    (trial,) = stored_trials(sim)
    assert trial.time_ms + trial.idle_ms == pytest.approx(whole_ms, abs=400)
    assert stop_ms <= trial.idle_ms < stop_ms + 3000 if is_idle else trial.idle_ms == 0
    maze, first, goal = code.parse(SMALL).layout()
    walk = routes.cells(trial.route, first, maze.width)
    assert len(walk) == trial.path_cells and set(walk) >= set(mazes.shortest_route(maze, first, goal))


def test_a_trial_that_is_left_until_it_ends_holds_no_idle_time(start):
    sim = start(in_lab())
    sim.click("A")
    set_off(sim)
    sim.run(1500)
    sim.stall(180_000)
    probe.leave_alone(sim, 180_000)
    sim.run(500)
    (trial,) = stored_trials(sim)
    assert (trial.finished, trial.time_ms < 2000, trial.idle_ms > 180_000) == (0, True, True)
    assert not trial.may_hold_idle_time


def test_the_page_is_told_when_a_trial_waits_and_when_it_rolls(start):
    def state():
        found = progress(sim)
        return found["rolling"], found["waiting"]

    sim = start()
    join(sim, SMALL, "7")
    sim.click("B")
    assert (probe.scene_name(sim), state()) == ("PracticeScreen", (False, False))
    sim.click("A")
    sim.click("A")
    assert state() == (True, True)
    set_off(sim)
    assert state() == (True, False)


def test_a_run_goes_on_under_another_spelling_but_never_in_another_class(start):
    sim = start()
    for name, mark in ("7 Ann", "bbbbb"), ("7", "BBBBB"), ("7", "cdfgq"), ("7", ""), ("7 Bo", ""):
        join(sim, SMALL, name, mark)
        sim.click("A")
        finish(sim)
    assert [(trial.participant, trial.class_mark, trial.trial) for trial in stored_trials(sim)] == [
        ("7 Ann", "bbbbb", 1),
        ("7 Ann", "bbbbb", 2),
        ("7", "cdfgq", 1),
        ("7", "", 1),
        ("7", "", 2),
    ]


def test_the_maze_is_made_while_the_first_screen_is_read_and_shown_before_any_write(start):
    sim = start(in_lab(LARGE))
    sim.click("B")
    sim.click("A")  # Practice in between loses nothing.
    sim.run(1000)
    sim.exec("import mazes; mazes.carve = None")
    writes = sim.flash_writes
    probe.key(sim, "enter")
    assert (probe.scene_name(sim), probe.run(sim, "arena.width")) == ("TrialScreen", 39)
    assert sim.flash_writes == writes
    sim.frames(2)
    assert [trial.interrupted for trial in stored_trials(sim)] == [True]


def test_a_pose_ends_with_its_participant_and_with_the_power(start):
    def stays_still_when_flat(sim):
        sim.tilt(0, 0)
        sim.run(200)
        sim.click("A")
        at_start = probe.ball_px(sim)
        sim.run(1000)
        return probe.ball_px(sim) == at_start

    owners_pose = [300, 0, 979]
    sim = start(saved(boot="lab", lab={"code": SMALL}, level=owners_pose))
    assert stays_still_when_flat(sim)
    finish(sim)
    sim.tilt(0.2, 0.3)
    sim.run(200)
    sim.click("A")
    sim.hold("B")
    sim.run(1200)
    assert (probe.scene_name(sim), probe.lean(sim)) == ("TrialScreen", [0, 0])
    assert stays_still_when_flat(start(data(sim)))
    probe.jump_to(sim, "give_up")
    sim.click("B")
    assert stays_still_when_flat(sim)
    assert stored(sim).level == owners_pose


def test_a_trial_waits_until_the_device_is_held_level(start, check_screen):
    sim = start(in_lab())
    sim.tilt(0.1, 0.6)
    sim.run(200)
    probe.clear_notice(sim)
    sim.click("A")
    sim.run(2000)
    assert (probe.scene_name(sim), trials(sim), progress(sim)["rolling"]) == ("SpiritLevel", [], False)
    check_screen("lab_spirit_level", sim)
    for lean, duration_ms in (0, 200), (-0.3, 200), (0.02, 400):  # Swinging through level is not enough.
        sim.tilt(0, lean)
        sim.run(duration_ms)
        assert probe.scene_name(sim) == "SpiritLevel"
    sim.run(300)
    assert (probe.scene_name(sim), probe.time_ms(sim)) == ("TrialScreen", 0)

    sim.tilt(0.1, 0.6)
    sim.run(100)
    probe.jump_to(sim, "restart")
    assert probe.scene_name(sim) == "SpiritLevel"
    set_input(sim, "touch")
    sim.frames(2)
    assert probe.scene_name(sim) == "TrialScreen"


def test_the_input_is_what_rolled_the_ball_through_most_cells(start):
    sim = start(in_lab())
    sim.click("A")
    set_input(sim, "touch")
    steer(sim)
    while probe.run(sim, "path_cells") < 15:
        sim.run(200)
    let_go(sim)
    set_input(sim, "tilt")
    sim.stall(9000)
    roll_to_goal(sim)
    sim.run(300)
    assert [trial.input for trial in stored_trials(sim)] == ["touch"]


@pytest.mark.parametrize("retry", ["next trial", "Ctrl-C", "power-off"])
def test_a_full_disk_says_so_and_the_trial_is_stored_once_there_is_room(start, retry):
    sim = start(in_lab(), usb_mv=0)
    sim.click("A")
    sim.exec("flash.full = True")
    finish(sim)
    probe.clear_notice(sim)
    sim.run(2100)
    assert (probe.notice(sim), trials(sim)) == ("Not saved: disk full", [(1, 1, 0)])
    sim.exec("flash.full = False")
    if retry == "next trial":
        probe.jump_to(sim, "lab")
        sim.click("A")
    elif retry == "Ctrl-C":
        sim.exec("import main; main.frames.close()")
    else:
        probe.leave_alone(sim, 180_000)
        sim.run(500)
        assert not sim.powered
    assert trials(sim)[0] == (1, 1, 1)


def test_a_personal_device_keeps_its_name_and_its_run(start):
    def play(sim, name, class_code="jjlmv"):
        join(sim, class_code, name)
        sim.click("A")
        finish(sim)

    sim = start()
    assert progress(sim) is None
    play(sim, "李明")
    sim.click("B")
    assert probe.scene_name(sim) == "Result"
    sim.hold("A")
    assert not {"next", "code"} & set(probe.entries(sim))
    sim = start(data(sim), seed=99)
    set_input(sim, "keys")
    play(sim, " 李明\u200b")
    play(sim, "07")
    play(sim, "\uff17", "\uff2a\uff2a\uff2c\uff2d\uff36")
    play(sim, "7", LARGE)
    found = stored_trials(sim)
    assert [(trial.participant, trial.maze, trial.trial, trial.input) for trial in found] == [
        ("李明", SMALL, 1, "tilt"),
        ("李明", SMALL, 2, "keys"),
        ("7", SMALL, 1, "keys"),
        ("7", SMALL, 2, "keys"),
        ("7", LARGE, 1, "keys"),
    ]
    assert len({trial.run for trial in found}) == 3
