"""The LCD driver with its thread. The simulators have no threads, so these tests run it on CPython."""

import _thread
import importlib
import random
import sys
import time
from array import array
from types import SimpleNamespace

import pytest

BAND_BYTES = 8100
PSRAM, INTERNAL_RAM = 0x3C100000, 0x3FC90000


class Wire:
    """SPI as ESP-IDF drives it, with the LCD's pins. It copies two transfers at first, and the rest later."""

    def __init__(self):
        self.address = PSRAM
        self.events = []
        self.threads = set()
        self.is_busy = self.is_broken = False

    def write(self, buffer):
        if self.is_broken:
            raise OSError("transfer on deinitialized SPI")
        self.note("start")
        self.threads.add(_thread.get_ident())
        copied = bytes(buffer)[: 2 * 4092 if self.address == PSRAM else 0]
        self.is_busy = True
        time.sleep(0.001 if len(copied) > 4 or not copied else 0)
        self.is_busy = False
        self.events.append(copied + bytes(buffer)[len(copied) :])

    def note(self, *event):
        self.events.append("collision" if self.is_busy else event)


@pytest.fixture
def make(monkeypatch):
    """Return a maker of started drivers, each with its wire."""
    wires, lcds, interval = [], [], sys.getswitchinterval()
    monkeypatch.setitem(sys.modules, "micropython", SimpleNamespace(const=int))
    monkeypatch.setitem(sys.modules, "uctypes", SimpleNamespace(addressof=lambda _: wires[-1].address))
    monkeypatch.setattr(time, "sleep_ms", lambda ms: time.sleep(ms / 1000), raising=False)
    driver = importlib.import_module("sticks3.lcd")
    sys.setswitchinterval(60)  # As on the stick, a thread runs on until it waits.

    def make(has_threads):
        monkeypatch.setattr(driver.sender, "HAS_THREADS", has_threads)
        wires.append(wire := Wire())
        pins = [lambda level, name=name: wire.note(name, level) for name in ("data", "select", "reset")]
        lcds.append(driver.Lcd(wire, *pins, None))
        lcds[-1].start(lambda ms: None)
        return lcds[-1], wire

    yield make
    for lcd in lcds:
        lcd.stop()
    sys.setswitchinterval(interval)
    for name in "sticks3.lcd", "sticks3.sender", "sticks3":
        del sys.modules[name]


def draw_at_random(lcd, seed):
    """Make every kind of call, and spoil each buffer as soon as its call returns."""
    chance = random.Random(seed)
    for _ in range(120):
        size = chance.choice([0, 2, 4092, 4094, BAND_BYTES, BAND_BYTES, 8184, 8186])
        pixels = chance.choice([bytearray, bytearray, lambda data: array("H", data)])(chance.randbytes(size))
        call, *arguments = chance.choice(
            [(lcd.write, pixels)] * 6
            + [(lcd.show, 1, 2, 3, 4, pixels), (lcd.begin, 0, 0, 9, size % 7), (lcd.end,), (lcd.turn_on,)]
            + [(lcd.set_rotation, size % 4)]
        )
        call(*arguments)
        memoryview(pixels).cast("B")[:] = bytes(size)
    lcd.end()


@pytest.mark.parametrize("address", [PSRAM, INTERNAL_RAM])
def test_the_wire_carries_the_same_with_the_thread_as_without(make, address):
    plain, expected = make(False)
    draw_at_random(plain, address)
    lcd, wire = make(True)
    wire.address = address
    draw_at_random(lcd, address)
    assert wire.events == expected.events and "collision" not in wire.events
    assert len(wire.threads) == (2 if address == PSRAM else 1)


def test_a_band_is_sent_while_the_caller_goes_on_and_stop_ends_the_thread(make):
    lcd, wire = make(True)
    gate, pixels = _thread.allocate_lock(), bytearray(BAND_BYTES)
    gate.acquire()
    wire.note = lambda *event: (
        event == ("start",) and _thread.get_ident() not in wire.threads and gate.acquire()
    )
    lcd.write(pixels)
    assert pixels not in wire.events
    gate.release()
    lcd.stop()
    assert wire.events[-1] == pixels
    wire.threads = {_thread.get_ident()}
    lcd.write(pixels)
    assert len(wire.threads) == 1


def test_an_error_of_the_bus_reaches_the_caller_and_the_thread_lives_on(make):
    lcd, wire = make(True)
    wire.is_broken = True
    lcd.write(bytearray(BAND_BYTES))
    with pytest.raises(OSError, match="deinitialized"):
        lcd.end()
    wire.is_broken = False
    lcd.write(bytearray(b"ab" * 4000))
    lcd.end()
    assert wire.events[-2] == b"ab" * 4000
