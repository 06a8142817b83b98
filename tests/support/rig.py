"""The drivers on the simulated stick, under a little program that uses them all."""

import functools
import math
from array import array

from PIL import Image, ImageDraw

from marblestick import paths
from marblestick.assets import bmi270
from marblestick.sim import Simulator

TONE_PEAK = 20000
TONE = array("h", (round(TONE_PEAK * math.sin(index * math.tau / 32)) for index in range(256)))

MAIN = f"""
from array import array
from time import sleep_ms, sleep_us, ticks_diff, ticks_ms, ticks_us

from sticks3.board import Board
from sticks3.errors import ChipError

board = Board()
counts = array("h", (0, 0, 0))
events = bytearray(3)
failed = []
TONE = {TONE.tobytes()!r}


def draw_card(width, height):
    board.lcd.begin(0, 0, width, height)
    board.lcd.write(b"\\xff\\xff" * (width * height))
    board.lcd.write(b"")
    board.lcd.end()
    board.lcd.show(1, 1, width - 2, height - 2, b"\\x00\\x1f" * ((width - 2) * (height - 2)))
    board.lcd.show(1, 1, 30, 20, b"\\xf8\\x00" * 600)
    board.lcd.show(1, 21, 30, 20, b"\\x07\\xe0" * 600)


def attempt(start):
    try:
        start()
    except ChipError as error:
        failed.append([error.chip, str(error)])


def run():
    attempt(board.start_display)
    draw_card(240, 135)
    board.lcd.turn_on()
    board.lcd.set_brightness(50)
    yield None
    attempt(board.start_imu)
    board.imu.read_into(counts)
    attempt(board.start_speaker)
    sleep_ms(40)
    while True:
        yield board
        began = ticks_us()
        board.imu.read_into(counts)
        events[board.button_a.poll(ticks_ms())] = 1
        board.lcd.show(0, 0, 1, 1, b"\\xff\\xff")
        board.speaker.write(TONE, 0, 512)
        board.speaker.write(TONE, 0, 512)
        sleep_us(8000 - ticks_diff(ticks_us(), began))


frames = run()

if __name__ == "__main__":
    try:
        for _ in frames:
            pass
    finally:
        board.stop()
"""


@functools.cache
def driver_files():
    sources = paths.package_dir("sticks3").glob("*.py")
    return {
        f"sticks3/{path.name}": path.read_bytes() for path in sources if path.stem != "manifest"
    } | bmi270.modules()


def rig(files=None, **options):
    return Simulator(driver_files() | {"main.py": MAIN.encode()} | (files or {}), **options)


def card(width=240, height=135):
    """Return what `draw_card` draws: blue in a white border, with red above green at the top left."""
    image = Image.new("RGB", (width, height), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((1, 1, width - 2, height - 2), "blue")
    draw.rectangle((1, 1, 30, 20), "red")
    draw.rectangle((1, 21, 30, 40), "lime")
    return image


def symptoms(sim):
    """Return what an owner would find wrong after a start and a moment of play."""
    sim.tilt(0.25, 0.5)
    sim.frames(14)
    sim.audio()
    sim.click("A")
    if not sim.powered:
        return {"halted"}
    peak = max(sim.audio(), default=0)
    found = {
        "picture": sim.screen() != card(),
        "tilt": sim.eval("list(main.counts)[:2]") != [-2048, 4096],
        "silent": peak == 0,
        "loud": peak > TONE_PEAK * 10 ** (-6 / 20) + 1,
        "gap": sim.gaps > 0,
        "button": sim.eval("main.events[1]") == 0,
        "complaint": sim.complaints != [],
        **{chip: True for chip, _ in sim.eval("main.failed")},
    }
    return {name for name, seen in found.items() if seen}
