"""`marblestick doctor`, through the real self-test on the simulated chips."""

import re

import pytest

from marblestick.stick import checkup
from support.fake_stick import FakeStick, flash_with


def test_a_healthy_stick(plug, command, stage):
    crash = b"Traceback (most recent call last):\nZeroDivisionError: divide by zero\n"
    stick = plug(FakeStick.running(stage | {"data/crash.txt": crash}))
    stick.repl.simulator.exec("stick.power.battery_mv = 3850")
    report = command("doctor")
    for row in "Power chip +ok", "IMU +ok", "Codec +ok", r"Battery +3\.85 V", r"Loop rate +12\d Hz +125 Hz":
        assert re.search(f"^{row}$", report, re.MULTILINE), report
    assert re.search(r"x y z +[-+]0\.0\d [-+]0\.0\d \+(1\.0|0\.9)\d g", report)
    assert crash.decode() in report
    assert stick.settle().restarts == 1
    # The simulator charges the same bus prices from which the estimates come.
    for row, key in ("IMU read", "imu_read_us"), ("Full screen", "full_screen_us"):
        measured = float(re.search(rf"{row} +([\d.]+) ms", report)[1])
        assert measured == pytest.approx(checkup.ESTIMATES_MS[key], rel=0.1)


@pytest.mark.parametrize(("chip", "row"), [("imu", "IMU"), ("power", "Power chip")])
def test_a_dead_chip_is_named(plug, command, stage, chip, row):
    plug(FakeStick.running(stage)).repl.simulator.exec(f"stick.{chip}.dead = True")
    assert command.status("doctor") == 1
    assert re.search(rf"^{row} +(?!ok)\S", command.output.out, re.MULTILINE)
    assert "not measured" in command.output.out


def test_a_broken_game_gives_its_traceback_and_a_missing_one_says_to_flash(plug, command):
    stick = plug(FakeStick.running({"main.py": b""}))
    assert "run `marblestick flash`" in command.fails("doctor")
    stick.put({"marble/doctor.py": b"1 // 0"})
    assert command.status("doctor") == 1
    assert "ZeroDivisionError" in command.output.out


def test_a_stick_in_download_mode(plug, command):
    plug(FakeStick(flash_with()))
    assert "click the power button" in command.fails("doctor")
