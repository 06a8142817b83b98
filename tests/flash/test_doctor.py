"""`marblestick doctor`, through the real self-test on the simulated chips."""

import re

import pytest

from bench.rig import Rig
from bench.toolchain import Toolchain
from marblestick.stick.device.report import ESTIMATES_MS
from support.fake_stick import FakeStick, flash_with


def test_a_healthy_stick(plug, command, stage):
    crash = b"Traceback (most recent call last):\nZeroDivisionError: divide by zero\n"
    stick = plug(FakeStick.running(stage | {"data/crash.txt": crash}))
    stick.repl.simulator.exec("stick.power.battery_mv = 3850")
    report = command("doctor")
    for row in "Power chip +ok", "IMU +ok", "Codec +ok", r"Battery +3\.85 V", r"Loop rate +12\d Hz +125 Hz":
        assert re.search(f"^{row}$", report, re.MULTILINE), report
    assert re.search(r"x y z +[-+]0\.0\d [-+]0\.0\d \+(1\.0|0\.9)\d g", report)
    assert re.search(r"Power chip ID +0x50\nIMU bus +400 kHz", report)
    assert crash.decode() in report
    assert stick.settle().restarts == 1


EXAMINER = b"""
import json
from marble import doctor
board, found = None, {}
doctor.print = lambda line: found.update(json.loads(line))
def run():
    yield
    doctor.examine()
    yield
frames = run()
"""


@pytest.mark.skipif(not Toolchain().is_ready, reason="needs QEMU: run `python -m bench.toolchain`")
def test_the_estimates_shown_are_those_of_the_cost_model(stage):
    with Rig(stage | {"main.py": EXAMINER}) as rig:
        rig.frames(2)
        found = rig.eval("__import__('main').found")
    assert {key: found[key] / 1000 for key in ESTIMATES_MS} == pytest.approx(ESTIMATES_MS, rel=0.2)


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
    stick.put({"marble/doctor.py": b"def examine(): print('hello')"})
    assert command.status("doctor") == 1
    assert "no report: 'hello" in command.output.out


def test_a_stick_in_download_mode(plug, command):
    plug(FakeStick(flash_with()))
    assert "click the power button" in command.fails("doctor")
