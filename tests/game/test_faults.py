import json

import pytest

from marble.store.save import PATH
from marble.text import language_path
from marblestick.sim import FirmwareError
from support import probe
from support.playing import roll_to_goal, saved, stored
from support.probe import notice, open_from_menu, scene_name

CRASH = "data/crash.txt"


@pytest.mark.parametrize("interrupt_ms", [5, 200, 600, 880, 905, 1500, 1503, 1506])
def test_ctrl_c_reaches_the_repl_with_the_amplifier_off(start, interrupt_ms):
    sim = start(boot=False, leftovers=["running"])
    assert sim.run_main(interrupt_ms) == "interrupted"
    assert not sim.amplifier and CRASH not in sim.files()


def test_input_is_drained_so_that_ctrl_c_keeps_arriving(start):
    sim = start()
    sim.type("x" * 250)
    sim.run(1000, locked=True)
    assert sim.unread == 0


def test_holding_b_at_boot_skips_the_game(start):
    sim = start(boot=False, leftovers=["running"])
    sim.press("B")
    assert sim.run_main(5000) == "returned"
    assert not sim.amplifier and "skipped" in sim.output


def test_a_silent_codec_means_a_silent_game(start):
    sim = start(dead=["codec"])
    assert "No sound" in notice(sim)
    roll_to_goal(sim)
    sim.run(1000)
    assert stored(sim).best and not sim.amplifier


@pytest.mark.parametrize("seed", range(3))
def test_one_failed_transfer_in_a_hundred_goes_unnoticed(start, seed):
    sim = start(i2c_error_rate=0.01, seed=seed)
    roll_to_goal(sim)
    assert sim.eval("stick.i2c.errors") > 3
    assert (probe.faults(sim), sim.gaps, sim.amplifier) == ({}, 0, True)


def test_screen_for_an_imu_that_is_dead_at_boot(start, check_screen, language):
    sim = start(boot=False, dead=["IMU"])
    with pytest.raises(FirmwareError, match="IMU"):
        sim.run_main(10_000)
    check_screen("dead-imu", sim.screen())
    assert b"ChipError: IMU" in sim.files()[CRASH]


def test_an_imu_that_dies_in_play_stops_the_game_but_keeps_what_was_not_yet_saved(start):
    sim = start()
    sim.exec("stick.imu.dead = True")
    probe.change_unsaved(sim, volume=1)
    with pytest.raises(FirmwareError, match="IMU stopped answering"):
        sim.run(1500)
    assert not sim.amplifier and stored(sim).volume == 1


def test_crash_screen_and_a_traceback_of_bounded_size(start, check_screen, language):
    sim = start()
    probe.replace_step(sim, "raise ValueError('a long story: ' + 'caf\\xe9 ' * 3000)")
    with pytest.raises(FirmwareError):
        sim.frames(1)
    check_screen("crash", sim.screen(), loose=["ValueError", "caf"])
    trace = sim.files()[CRASH]
    assert len(trace) <= 4000 and b"in frame" in trace and b"ValueError: a long story" in trace
    assert not sim.amplifier and sim.complaints == []


def test_the_crash_screen_speaks_english_when_the_catalogue_cannot_load(start, check_screen):
    broken = {language_path("zh-Hant"): b"0900{damaged"}
    sim = start(broken | saved(language="zh-Hant"), boot=False, dead=["IMU"])
    with pytest.raises(FirmwareError, match="IMU"):
        sim.run_main(10_000)
    check_screen("dead-imu", sim.screen())


def test_a_full_filesystem_says_so_and_play_goes_on(start):
    sim = start(flash_full=True)
    roll_to_goal(sim)
    sim.run(1000)
    assert "full" in notice(sim)
    sim.click("A")
    assert probe.run(sim, "finished") is False


def test_a_file_that_is_no_save_is_set_aside_and_the_screen_says_so(start):
    sim = start({PATH: b'{"form'})
    sim.frames(1)
    assert "set aside" in notice(sim)
    assert sim.files() == start({PATH + ".1": b'{"form'}).files()
    open_from_menu(sim, "resume")
    assert scene_name(sim) == "Classic"


@pytest.mark.parametrize("dead", [[], ["IMU"], ["codec"], ["power chip"]], ids=str)
def test_doctor_reports_each_chip_and_writes_nothing(start, dead):
    sim = start({CRASH: b"Traceback", PATH: b"damaged"}, boot=False, dead=dead)
    report = json.loads(sim.exec("from marble.doctor import examine; examine()"))
    assert [name for name, state in report["chips"].items() if state not in ("ok", None)] == dead
    assert (report["crash"], sim.flash_writes, sim.amplifier) == ("Traceback", 0, False)
    assert report["loop_hz"] == (None if dead == ["power chip"] else pytest.approx(125, abs=1))


def test_doctor_reports_a_power_chip_with_another_id(start):
    sim = start(boot=False)
    sim.exec("stick.power.registers[0] = 0x51")
    report = json.loads(sim.exec("from marble.doctor import examine; examine()"))
    assert (report["power_chip_id"], report["chips"]["power chip"]) == (0x51, "ok")


@pytest.mark.parametrize("interrupt_ms", [2000, 2003, 2006])
def test_ctrl_c_saves_what_was_waiting(start, interrupt_ms):
    sim = start(boot=False)
    sim.exec("from marble.store.store import Store; made = Store.__init__")
    sim.exec("def changed(store): made(store); store.save.volume = 1\nStore.__init__ = changed")
    assert sim.run_main(interrupt_ms) == "interrupted"
    assert stored(sim).volume == 1


def test_a_crash_on_battery_shows_for_3_minutes_and_powers_off(start):
    sim = start(boot=False, dead=["IMU"], usb_mv=0)
    sim.run(175_000)
    assert sim.powered and sim.backlight > 0
    sim.run(10_000)
    assert not sim.powered
