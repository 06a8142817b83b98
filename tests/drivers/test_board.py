"""Starting and stopping, from every state and with chips that fail."""

import itertools

import pytest

from marblestick.sim.device.models.power import LEFTOVERS
from support.rig import rig, symptoms

# Starts a new stick without compiling the drivers again, and says whether all is well.
TRIAL = """
from array import array
from simulated import port
from simulated.models.clock import Clock
from simulated.models.stick import Stick
from sticks3.board import Board

def trial(failing=(), **options):
    stick = Stick(Clock(), **options)
    stick.i2c.failing = failing
    port.install(stick)
    board = Board()
    board.start_display()
    board.start_imu()
    board.start_speaker()
    transfers, stick.i2c.failing, stick.i2c.error_rate = stick.i2c.transfers, (), 0
    counts = array("h", (0, 0, 0))
    board.imu.read_into(counts)
    power = stick.power
    well = counts[2] == 8192 and stick.codec.gain > 0 and power.amplifier and power.button_works
    well = well and power.charger and not (stick.complaints or power.cut() or power.registers[0x09])
    return dict(well=well, ms=stick.clock.now_us // 1000, transfers=transfers, errors=stick.i2c.errors)
"""


@pytest.fixture(scope="module")
def trial():
    with rig() as sim:
        sim.exec(TRIAL)
        yield lambda **options: sim.eval(f"trial(**{options!r})")


@pytest.mark.parametrize("leftovers", [(), LEFTOVERS])
def test_everything_works(leftovers):
    with rig(leftovers=leftovers) as sim:
        assert symptoms(sim) == set()


def test_it_starts_from_mixes_of_what_other_firmware_leaves(trial):
    for count in (1, 2, len(LEFTOVERS) - 1):
        for leftovers in itertools.combinations(LEFTOVERS, count):
            assert trial(leftovers=leftovers)["well"], leftovers


def test_any_one_failed_transfer_goes_unnoticed(trial):
    clean = trial()
    for number in range(clean["transfers"]):
        result = trial(failing=[number], seed=number)
        assert result["well"] and result["errors"] == 1, number
        assert result["ms"] - clean["ms"] < 60, f"transfer {number} made something start again"


def test_one_failed_transfer_in_twenty_goes_unnoticed(trial):
    for seed in range(40):
        result = trial(seed=seed, i2c_error_rate=0.05, leftovers=LEFTOVERS * (seed % 2))
        assert result["well"] and result["errors"], seed


def test_the_lcds_waits_are_spent_on_the_imu():
    with rig() as sim:
        sim.frames(1)
        assert sim.eval("stick.imu.cursor") == 8192


@pytest.mark.parametrize("slow_from_ms", [0, 60, 200, 400, 1500])
def test_an_imu_that_fails_at_400_khz_gets_100(slow_from_ms):
    with rig() as sim:
        sim.exec(f"""
answers = stick.imu.answers
def worsening(hertz, register, count):
    stick.imu.fastest_hz = 400_000 if stick.clock.now_us < {slow_from_ms} * 1000 else 100_000
    return answers(hertz, register, count)
stick.imu.answers = worsening
""")
        sim.run(2000)
        assert symptoms(sim) == set()
        assert sim.eval("board.imu.hertz") == 100_000


def test_the_imu_is_read_at_400_khz_and_the_power_chip_between_at_100():
    with rig() as sim:
        sim.boot()
        sim.exec("from array import array; counts = array('h', (0, 0, 0))")
        for _ in range(3):
            assert sim.eval("board.imu.read_into(counts), stick.i2c.hertz") == [True, 400_000]
            assert sim.eval("board.power.usb_mv(), stick.i2c.hertz") == [5000, 100_000]
        assert sim.complaints == []


@pytest.mark.parametrize("leftovers", [(), ["fast bus"]])
def test_a_power_chip_with_another_id_is_used(leftovers):
    with rig(leftovers=leftovers) as sim:
        sim.exec("stick.power.registers[0] = 0x51")
        assert symptoms(sim) == set()
        assert sim.eval("board.power.id") == 0x51


def test_making_a_board_talks_to_no_chip():
    with rig() as sim:
        sim.exec("import main")
        assert sim.eval("stick.i2c.transfers") == 0


@pytest.mark.parametrize(
    ("chip", "lost"),
    [("IMU", {"tilt"}), ("codec", {"silent"}), ("power chip", {"picture", "silent", "codec"})],
)
def test_a_dead_chip_is_named_and_takes_no_more_than_it_must(chip, lost):
    with rig(dead=[chip]) as sim:
        assert symptoms(sim) == lost | {chip}
        assert sim.eval("main.failed")[0] == [chip, f"{chip} does not answer"]
        assert sim.eval("board.speaker.set_amplifier(True)") is sim.amplifier is (chip == "IMU")
        sim.exec("board.stop(); board.stop()")
        assert not sim.amplifier


def test_a_dead_power_chip_leaves_a_picture_if_the_rail_is_on():
    with rig(dead=["power chip"], leftovers=["running"]) as sim:
        assert "picture" not in symptoms(sim)


def test_another_chip_is_told_by_its_id():
    with rig() as sim:
        sim.exec("stick.imu.registers[0] = 0x27")
        sim.boot()
        assert sim.eval("main.failed") == [["IMU", "IMU has ID 0x27, not 0x24"]]


def test_ctrl_c_at_any_moment_leaves_the_amplifier_off_and_a_stick_that_starts_again():
    with rig() as sim:
        for moment_ms in (1, 7, 150, *range(370, 520, 15), 1003):
            assert sim.run_main(interrupt_ms=moment_ms) == "interrupted"
            assert not sim.amplifier
            sim.soft_reset()
        assert symptoms(sim) == set()


@pytest.mark.parametrize("leftovers", [(), LEFTOVERS])
def test_power_off_is_silent_and_complete(leftovers):
    with rig(leftovers=leftovers) as sim:
        sim.run(3000)
        assert sim.amplifier
        sim.exec("board.power.power_off()")
        assert (sim.eval("stick.halted"), sim.complaints) == ("power off", [])


def test_stopping_keeps_the_picture():
    with rig() as sim:
        sim.run(1100)
        sim.exec("board.stop()")
        assert symptoms(sim) == {"silent"}
