"""The rig against small programs whose costs are known. Its clock is counted, so nothing here is timed."""

import math
import random
import textwrap
from contextlib import ExitStack

import pytest

from bench.player import Player
from bench.rig import Rig
from marblestick.sim import FirmwareError
from support import probe
from support.kernels import needs_qemu

pytestmark = needs_qemu

MAIN = """
import os
from array import array
from time import sleep_us, ticks_ms
from sticks3.board import Board
from sticks3.buttons import NOTHING

board = Board()
counts, pixels, tone = array("h", (0, 0, 0)), b"\\xf8\\0" * 100, b"\\0\\x10" * 256
turns = 0

def spin():
    for _ in range(turns):
        pass

def large(a):
    b = c = d = e = f = g = h = i = j = k = a

def frame():
{frame}

def run():
    board.start_display()
    board.lcd.turn_on()
    board.lcd.set_brightness(100)
    board.start_imu()
    board.start_speaker()
    sleep_us(40_000)
    while True:
        yield board
        frame()

frames = run()
"""


@pytest.fixture
def rig_of(stage):
    """Make booted rigs whose every frame runs the given statements."""
    drivers = {path: source for path, source in stage.items() if path.startswith("sticks3/")}
    with ExitStack() as stack:

        def make(frame, **options):
            main = MAIN.format(frame=textwrap.indent(frame, "    ")).encode()
            rig = stack.enter_context(Rig(drivers | {"main.py": main}, **options))
            rig.boot()
            return rig

        yield make


def measured(rig, frames=20, name=""):
    with rig.measure(name) as play:
        rig.frames(frames)
    return play


def test_calls_cost_what_the_model_says_and_the_stand_ins_nothing(rig_of):
    calls = "bus.readfrom_mem_into(0x68, 0x0C, counts); spi.write(pixels); pin(1); ticks_ms(); sleep_us(1000)"
    rig = rig_of(calls)
    rig.exec("from machine import *; main.pin = Pin(45)")
    rig.exec("main.spi = SPI(2, 40_000_000, sck=Pin(40), mosi=Pin(39), miso=None)")
    rig.exec("main.bus = I2C(0, scl=Pin(48), sda=Pin(47), freq=100_000)")
    play = measured(rig)
    priced_us = (150 + 9 * 90) + (60 + 200 * 0.226) + 5 + 5 + 1005
    assert priced_us <= play.duration_ms * 1000 / play.frames < priced_us + 70
    assert (play.garbage_bytes, play.heap_frame_bytes) == (0, 0)


def test_opening_the_i2c_bus_again_is_priced_and_allocates_nothing(rig_of):
    rig = rig_of("for _ in range(100): I2C(0, scl=scl, sda=sda, freq=400_000)")
    rig.exec("from machine import *; main.I2C, main.scl, main.sda = I2C, Pin(48), Pin(47)")
    play = measured(rig)
    assert 12.5 < play.longest_frame_ms < 12.5 + 3
    assert (play.garbage_bytes, play.heap_frame_bytes, rig.stick.i2c.hertz) == (0, 0, 400_000)


def test_computing_costs_in_proportion_to_the_work_and_the_price(rig_of):
    def spin_ms(rig, turns):
        rig.exec(f"main.turns = {turns}")
        return measured(rig, 2).longest_frame_ms

    rig, slow = rig_of("spin()"), rig_of("spin()", nanoseconds=20)
    assert spin_ms(rig, 10_000) == pytest.approx(2 * spin_ms(rig, 5000), rel=0.01)
    assert spin_ms(slow, 5000) == pytest.approx(2 * spin_ms(rig, 5000), rel=0.01)


def test_what_runs_between_frames_is_free(rig_of):
    rig = rig_of("ticks_ms()")
    alone = measured(rig)
    rig.each_frame("litter = [bytes(50) for _ in range(200)]; stick.tilt(0.25, 0)")
    watched = measured(rig)
    assert watched.duration_ms == pytest.approx(alone.duration_ms, abs=0.3)
    assert watched.garbage_bytes == 0
    assert rig.eval("stick.imu.acceleration")[0] == -0.25


def test_a_slow_frame_starves_the_sound(rig_of):
    rig = rig_of("spin()\nwhile board.speaker.write(tone, 0, 512): pass\nsleep_us(8000)")
    assert measured(rig).sound_gaps == 0
    assert max(rig.audio()) == pytest.approx(0x1000 / 2, rel=0.01)
    rig.exec("main.turns = 40_000")
    assert measured(rig, 1).longest_frame_ms > 45
    assert rig.gaps == 1


def test_garbage_is_counted_across_collections_and_apart_from_heap_frames(rig_of):
    play = measured(rig_of("bytearray(20_000)"), 100)
    assert play.garbage_bytes == pytest.approx(2_000_000, rel=0.01)
    assert play.longest_frame_ms > 2 * min(frame.busy_us for frame in play.recorded) / 1000
    play = measured(rig_of("large(1)"))
    assert play.garbage_bytes == 0
    assert play.heap_frame_bytes > 20 * 11 * 4


def test_the_peak_heap_includes_what_one_frame_throws_away(rig_of):
    rig = rig_of("bytearray(100_000)", trace_heap=True)
    assert measured(rig, 3).peak_heap_bytes - rig.heap_used() == pytest.approx(100_000, rel=0.03)


def test_the_heap_collects_before_it_doubles_unless_that_is_disabled(rig_of):
    def collections_ms(first):
        rig = rig_of("kept.append(bytearray(50_000))")
        rig.exec(f"import gc; main.kept = []; {first}")
        return [frame.heap_us / 1000 for frame in measured(rig, 36).recorded if frame.heap_us > 2000]

    *_, third, second, last = collections_ms("")
    assert (last / second, second / third) == pytest.approx((2, 2), rel=0.1)
    assert last == pytest.approx(1700 * 0.14, rel=0.05)
    assert collections_ms("gc.disable()") == []


def test_memory_that_is_freed_at_once_is_cleared_and_needs_room(rig_of):
    rig = rig_of("BytesIO(330_000).close()")
    rig.exec("import io; main.BytesIO = io.BytesIO")
    first, second = (frame.heap_us for frame in measured(rig, 2).recorded)
    assert second == pytest.approx(10_000, rel=0.02)
    assert first > second + 1000  # The heap was collected before it grew.


def test_a_collection_that_the_firmware_asks_for_is_priced_by_what_is_held(rig_of):
    rig = rig_of("gc.collect()")
    rig.exec("import gc; main.gc = gc; kept = bytearray(1_000_000)")
    assert measured(rig, 2).longest_frame_ms == pytest.approx(rig.heap_used() * 0.14 / 1000, rel=0.01)


def test_files_are_on_littlefs_and_each_block_is_priced(rig_of):
    rig = rig_of("with open('kept', 'wb') as file: file.write(pixels * 60)")
    rig.frames(1)  # the first write also erases a block for the folder
    reads = rig.flash_reads
    play = measured(rig, 1)
    least_us = 3 * 45_000 + 80 * (play.flash_writes + rig.flash_reads - reads) + 2 * 12_000
    assert least_us < play.duration_ms * 1000 < 1.2 * least_us
    assert rig.files()["kept"] == b"\xf8\0" * 6000


@pytest.mark.parametrize("hold", [False, True])
def test_a_response_runs_from_the_worst_moment_to_the_last_pixel(rig_of, hold):
    frame = """sleep_us(8000)
if board.button_a.poll(ticks_ms()) != NOTHING:
    sleep_us(20_000)
    board.lcd.show(0, 0, 10, 10, pixels)"""
    rig = rig_of(frame)
    assert (28 if hold else 36) < rig.response_ms("A", hold) < 38
    assert rig.screen().getpixel((9, 9)) == (255, 0, 0)
    assert math.isnan(rig.response_ms("A", hold, until="False"))


def test_the_profile_names_where_time_and_heap_go_and_changes_neither(rig_of):
    frame, texts = "spin(); large(1); a, b = 1, turns; board.imu.read_into(counts)", []
    rigs = rig_of(frame), rig_of(frame, show_profile=texts.append)
    for rig in rigs:
        rig.exec("main.turns = 1000")
    plain, profiled = (measured(rig, name="Spinning") for rig in rigs)
    assert profiled.duration_ms == pytest.approx(plain.duration_ms, rel=0.02)
    assert (profiled.garbage_bytes, profiled.heap_frame_bytes) == (0, plain.heap_frame_bytes)
    average = [line.split() for line in texts[0].split("\n\n")[0].splitlines()[2:]]
    costs = {line[4]: [float(number) for number in line[:4]] for line in average}
    assert average[0][4] == "main.spin"
    assert costs["main.large"][2:] == [1, plain.heap_frame_bytes / 20]
    read_us, faster_bus_us = 150 + math.ceil(9 * 22.5), 125  # The bus changes its speed in one frame of 20.
    assert costs["all"][1] == pytest.approx(read_us + faster_bus_us / 20, abs=0.1)


def test_faults_reach_the_firmware_and_its_errors_reach_us(rig_of):
    rig = rig_of("assert board.imu.read_into(counts)")
    rig.exec("stick.imu.dead = True")
    with pytest.raises(FirmwareError, match="AssertionError"):
        rig.frames(1)
    rig = rig_of("board.power.power_off(); sleep_us(8000)")
    rig.run(2000)
    assert rig.finished
    assert not rig.powered


def test_the_game_looks_the_same_as_in_the_simulator(stage, start):
    with Rig(stage) as rig:
        rig.boot()
        simulator = start()
        for stick in rig, simulator:
            stick.hold("A")
            stick.click("B")
            stick.run(200)
        assert rig.screen() == simulator.screen()
        assert rig.complaints == []


def test_following_reports_each_frame_and_leaves_no_garbage(rig_of):
    rig, seen = rig_of("global turns; turns += 1"), []
    rig.exec("from micropython import mem_current")
    rig.follow(["main.turns", "mem_current()"], lambda values: seen.append(values) or len(seen) < 50)
    assert [turns for turns, _ in seen] == list(range(50))
    assert len({allocated for _, allocated in seen}) == 1


def test_the_player_keeps_the_ball_moving_and_can_win(stage):
    with Rig(stage) as rig:
        rig.boot()
        player = Player(rig, random.Random(1))
        with rig.measure() as play:
            player.roam(2000)
        assert sum(frame.pixels > 0 for frame in play.recorded) > 0.8 * play.frames
        player.win(last_cells=3)
        assert probe.run(rig, "finished")
