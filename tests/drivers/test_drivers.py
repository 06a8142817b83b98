"""Each driver in play."""

import random

import pytest
from PIL import Image

from marblestick.assets import bmi270
from marblestick.errors import UserError
from support.rig import card, rig

NOTHING, CLICK, HOLD = range(3)


@pytest.fixture(scope="module")
def shared():
    with rig() as sim:
        sim.boot()
        yield sim


@pytest.fixture
def sim():
    with rig() as sim:
        sim.boot()
        yield sim


def test_each_rotation_fills_the_glass_and_changing_it_moves_nothing(sim):
    turns = [Image.Transpose.ROTATE_90, None, Image.Transpose.ROTATE_270, Image.Transpose.ROTATE_180]
    for rotation in (0, 1, 2, 3, 0, 2, 1, 3, 1, 0, 3, 2, 0):
        before = sim.screen()
        sim.exec(f"board.lcd.set_rotation({rotation})")
        assert sim.screen() == before
        sim.exec("board.lcd.show(0, 0, 1, 1, b'\\xff\\xff')")  # every corner is white already
        assert sim.screen() == before
        size = (240, 135) if rotation % 2 else (135, 240)
        sim.exec(f"main.draw_card{size}")
        assert sim.screen() == (card() if rotation == 1 else card(*size).transpose(turns[rotation]))


def test_rectangles_land_where_they_are_sent_in_pieces_of_any_size(sim):
    chance = random.Random(1)
    expected = card()
    box = [0, 0, 1, 1]
    for _ in range(60):
        axis, size = chance.choice([(0, 240), (1, 135)])  # the other axis repeats, so its command is skipped
        box[axis] = chance.randrange(size)
        box[axis + 2] = chance.randint(1, min(30, size - box[axis]))
        pixels = chance.randbytes(2 * box[2] * box[3])
        cut = chance.randrange(len(pixels))
        sim.exec(f"board.lcd.begin(*{box}); board.lcd.write({pixels[:cut]})")
        sim.exec(f"board.lcd.write({pixels[cut:]}); board.lcd.end()")
        expected.paste(
            Image.frombytes("RGB", tuple(box[2:]), pixels[::-1], "raw", "BGR;16").rotate(180), box[:2]
        )
    assert sim.screen() == expected


def test_an_unchanged_window_is_not_sent_again(shared):
    def cost(x, y):
        began = shared.now_ms
        shared.exec(f"board.lcd.show({x}, {y}, 1, 1, b'ab')")
        return shared.now_ms - began

    assert cost(5, 5) > cost(6, 5) > cost(6, 5)


@pytest.mark.parametrize("percent", [0, 1, 40, 100])
def test_brightness(shared, percent):
    shared.exec(f"board.lcd.set_brightness({percent})")
    assert shared.backlight == pytest.approx(percent / 100, abs=1e-4)


def test_the_imu_reads_raw_axes_up_to_four_g(shared):
    shared.accelerate(-0.5, 5, 1)
    shared.stall(3)
    assert shared.eval("board.imu.read_into(main.counts), list(main.counts)") == [True, [-4096, 32767, 8192]]


def test_the_imu_fills_a_view_of_two_axes_and_leaves_the_third(shared):
    shared.accelerate(0.25, -1, 2)
    shared.stall(3)
    shared.exec("main.counts[2] = 7; board.imu.read_into(memoryview(main.counts)[:2])")
    assert shared.eval("list(main.counts)") == [2048, -8192, 7]


def test_a_reading_says_when_the_bus_has_failed(sim):
    sim.exec("stick.i2c.error_rate = 1")
    for _ in range(10):
        assert sim.eval("board.imu.read_into(main.counts)") is False
    assert sim.eval("board.power.battery_mv(), board.power.usb_mv()") == [-1, -1]


def test_voltages_and_power_off():
    with rig(battery_mv=3456, usb_mv=12) as sim:
        sim.boot()
        assert sim.eval("board.power.battery_mv(), board.power.usb_mv()") == [3456, 12]
        sim.exec("board.power.power_off()")
        sim.run(100)
        assert not sim.powered and sim.finished and sim.screen().getbbox() is None


def test_the_speaker_takes_five_blocks_and_never_waits(sim):
    began = sim.now_ms
    assert sim.eval("[board.speaker.write(main.TONE * 8, 512, 2048) for _ in range(3)]") == [2048, 512, 0]
    assert sim.now_ms - began < 1


def events(sim, down_ms):
    sim.exec("from time import ticks_ms; seen = []")
    for action, ms in ((sim.press, down_ms), (sim.release, 100)):
        action("B")
        sim.exec(
            f"for _ in range({ms // 2}): stick.stall(1990); seen.append(board.button_b.poll(ticks_ms()))"
        )
    return [(event, 2 * index) for index, event in enumerate(sim.eval("seen")) if event != NOTHING]


@pytest.mark.parametrize("ticks_ms", [0, 2**30 - 10, 2**30 - 900])
def test_a_bouncing_button_gives_one_click_on_release_or_one_hold(ticks_ms):
    with rig(ticks_ms=ticks_ms) as sim:
        sim.exec("from main import board; stick.bounce_us = 12_000")
        for down_ms, event, due_ms in (560, CLICK, 560), (2000, HOLD, 600), (30, CLICK, 30):
            [(seen, at_ms)] = events(sim, down_ms)
            assert seen == event and due_ms + 10 <= at_ms <= due_ms + 22


def test_a_click_counts_once_wherever_a_stall_holds_up_the_interrupt(sim):
    sim.exec(
        """
from time import ticks_ms

def events_around(stall_at_ms, stall_ms):
    stick.set_button("B", True, 100_000)
    stick.set_button("B", False, 160_000)
    seen = []
    for now_ms in range(0, 240, 4):
        stick.stall(1000 * (stall_ms if now_ms == stall_at_ms else 4))
        seen.append(board.button_b.poll(ticks_ms()))
    return [event for event in seen if event]
"""
    )
    for bounce_us in 0, 3000, 12_000:
        sim.exec(f"stick.bounce_us = {bounce_us}")
        for stall_ms in 30, 62, 90, 700:
            assert sim.eval(f"[events_around(at, {stall_ms}) for at in range(60, 200, 4)]") == [[CLICK]] * 35
            sim.stall(1)


def test_a_button_that_is_down_at_start_up_gives_no_event():
    with rig() as sim:
        sim.press("B")
        sim.exec("from main import board")
        assert sim.eval("board.button_b.is_down")
        assert events(sim, 1000) == []
        assert events(sim, 100) == [(CLICK, 108)]


def test_nothing_in_play_allocates_even_with_bus_errors(sim):
    sim.exec(
        """
def play(frames):
    while True:
        board.power.battery_mv()
        board.speaker.set_amplifier(True)
        board.lcd.set_brightness(30)
        board.lcd.set_rotation(1)
        board.lcd.begin(0, 0, 1, 1)
        board.lcd.write(b"ab")
        board.lcd.end()
        yield next(frames)

main.frames = play(main.frames)
stick.i2c.error_rate = 0.05
"""
    )
    sim.press("A")
    sim.run(700, locked=True)
    assert sim.eval("main.events[2] and stick.i2c.errors > 0")


def test_functions_used_in_play_keep_their_frames_off_the_heap(shared):
    """Read each frame's size from its bytecode. MicroPython allocates one of over 11 words."""
    shared.exec(
        """
import struct, uctypes
from sticks3 import buttons, imu, lcd, power, processor, registers, speaker

def words(function):
    code = uctypes.bytes_at(struct.unpack("I", uctypes.bytes_at(id(function) + 12, 4))[0], 2)
    more = code[1] if code[0] & 0x80 else 0
    return (code[0] >> 3 & 15 | more & 0x30) + 1 + 3 * (code[0] >> 2 & 1 | more & 2)

def heavy(kind):
    return [name for name, member in kind.__dict__.items() if callable(member) and words(member) > 11]
"""
    )
    at_start = {"__init__", "start", "load_during", "_load", "_boot", "_begin", "_wake", "_set", "expect"}
    kinds = "buttons.Button, imu.Imu, lcd.Lcd, power.Power, registers.Registers, speaker.Speaker"
    kinds += ", processor.Processor"
    functions = "(each for each in processor.__dict__.values() if type(each) is type(words))"
    assert shared.eval(f"max(map(words, {functions}))") <= 11
    heavy = set(shared.eval(f"sum(map(heavy, ({kinds})), [])"))
    assert "load_during" in heavy
    assert heavy <= at_start


def test_the_imu_image_comes_with_its_notice_and_no_other_image_is_taken():
    made = {}
    exec(bmi270.modules()["sticks3/bmi270_image.py"], made)
    assert "Bosch Sensortec" in made["NOTICE"]
    assert bmi270.image_in(f"image = {list(made['IMAGE'])}") == made["IMAGE"]
    with pytest.raises(UserError, match="Bosch"):
        bmi270.image_in(f"image = {list(made['IMAGE'][::-1])}")
