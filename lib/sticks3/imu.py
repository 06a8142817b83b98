"""The BMI270 accelerometer. +X points to the USB end, +Y to button B's edge, +Z out of the screen."""

from time import sleep_ms, ticks_add, ticks_diff, ticks_us

from micropython import const

from sticks3.bmi270_image import IMAGE
from sticks3.bus import FAST_HZ, SLOW_HZ
from sticks3.errors import ChipError
from sticks3.registers import Registers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable
    from typing import Any

    from sticks3.bus import Bus

COUNTS_PER_G = const(8192)

_ADDRESS = const(0x68)

_ID = const(0x00)
_ACCELERATION = const(0x0C)
_STATUS = const(0x21)
_RATE = const(0x40)
_RANGE = const(0x41)
_LOAD_CONTROL = const(0x59)
_LOAD_ADDRESS = const(0x5B)
_LOAD_DATA = const(0x5E)
_POWER_SAVING = const(0x7C)
_SENSORS = const(0x7D)
_COMMAND = const(0x7E)

_IDENTITY = const(0x24)
_RESET = b"\xb6"
_RUNNING = const(1)
_ACCELEROMETER = const(0x04)
_400_HZ = const(0xAA)
_4_G = const(1)

_RESET_MS = const(10)
_LOAD_MS = const(20)
_LOAD_POLLS = const(8)
_FIRST_SAMPLE_MS = const(5)
_ATTEMPTS = const(3)
_MOST_FAST_MISSES = const(4)

# The image goes in whole pages, eight at most: MicroPython 1.29 gives a transfer 50 ms.
_PAGE = const(32)
_PAGE_CLOCKS = const(_PAGE * 9)
_MOST_PAGES = const(8)

_NOT_BEGUN = const(-1)
_FAILED = const(-2)
_STARTED = const(-3)


class Imu:
    """The driver. It talks at 400 kHz; if that fails, at the start or later, it stays at 100 kHz."""

    def __init__(self, bus: "Bus") -> None:
        self._bus = bus
        self._registers = Registers(bus, _ADDRESS, "IMU")
        self._registers.hertz = self.hertz = FAST_HZ
        self._read = bus.i2c.readfrom_mem_into  # MicroPython has one object for the bus, at any speed
        self._misses = 0
        self._loaded = _NOT_BEGUN  # or how many bytes of the image the chip holds

    def load_during(self, duration_ms: int) -> None:
        """Wait at least this long, and upload part of the image meanwhile. Failures are left to `start`."""
        end = ticks_add(ticks_us(), duration_ms * 1000)
        try:
            if self._loaded == _NOT_BEGUN:
                self._begin()
            page_us = _PAGE_CLOCKS * 1000 // (self.hertz // 1000)
            while 0 <= self._loaded < len(IMAGE) and (left := ticks_diff(end, ticks_us())) > 0:
                self._load(min(left // page_us + 1, _MOST_PAGES))
        except ChipError:
            self._loaded = _NOT_BEGUN if self._slow_down() else _FAILED
        _sleep_until(end)

    def start(self, meanwhile: "Callable[[], object]" = lambda: None) -> None:
        """Finish the upload and measure at 400 Hz, up to 4 g. `meanwhile` runs while the image starts."""
        try:
            self._start(meanwhile)
        except ChipError:
            if not self._slow_down():
                raise
            self._start(meanwhile)

    def read_into(self, counts: "array[int] | memoryview") -> bool:
        """Fill 16-bit items with X, Y and Z, or with X and Y. A bus error gives False, and garbage."""
        if self._bus.hertz != self.hertz:
            self._bus.set_speed(self.hertz)
        try:
            self._read(_ADDRESS, _ACCELERATION, counts)
        except OSError:
            self._misses += 1
            if self._misses >= _MOST_FAST_MISSES:
                self._slow_down()
            return False
        return True

    def _slow_down(self) -> bool:
        """Return whether the bus was fast until now."""
        was_fast = self.hertz == FAST_HZ
        self._registers.hertz = self.hertz = SLOW_HZ
        return was_fast

    def _start(self, meanwhile: "Callable[[], object]") -> None:
        for _ in range(_ATTEMPTS):
            if self._boot(meanwhile):
                break
        else:
            raise self._registers.error("rejects its configuration image")
        self._set(_SENSORS, _ACCELEROMETER)
        self._set(_RATE, _400_HZ)
        self._set(_RANGE, _4_G)
        self._loaded = _STARTED
        sleep_ms(_FIRST_SAMPLE_MS)

    def _begin(self) -> None:
        registers = self._registers
        registers.expect(_ID, _IDENTITY)
        sleep_ms(1)  # while it saves power, the chip needs 450 us between transfers
        for _ in range(_ATTEMPTS):  # a chip that resets at once may never acknowledge it
            acknowledged = registers.send(_COMMAND, _RESET)
            sleep_ms(_RESET_MS)
            if acknowledged:
                break
        registers.write(_POWER_SAVING, 0)
        sleep_ms(1)
        registers.write(_LOAD_CONTROL, 0)
        self._loaded = 0

    def _load(self, pages: int) -> None:
        registers = self._registers
        start = self._loaded
        chunk = memoryview(IMAGE)[start : start + pages * _PAGE]
        address = bytes((0, start // _PAGE))
        attempt = 0
        # A chunk that breaks off has moved the chip's address, so the two are repeated together.
        while not (registers.send(_LOAD_ADDRESS, address) and registers.send(_LOAD_DATA, chunk)):
            attempt = registers.pause(attempt)
        self._loaded += len(chunk)

    def _boot(self, meanwhile: "Callable[[], object]") -> bool:
        if self._loaded < 0:
            self._begin()
        try:
            while self._loaded < len(IMAGE):
                self._load(_MOST_PAGES)
        finally:
            self._loaded = _FAILED  # until `start` is through
        registers = self._registers
        attempt = 0
        # An image may be started only once, and a write that failed may still have arrived.
        while not (registers.send(_LOAD_CONTROL, b"\x01") or registers.read(_LOAD_CONTROL)):
            attempt = registers.pause(attempt)
        ready = ticks_add(ticks_us(), _LOAD_MS * 1000)
        meanwhile()
        _sleep_until(ready)
        for _ in range(_LOAD_POLLS):
            if registers.read(_STATUS) & 0x0F == _RUNNING:
                return True
            sleep_ms(_LOAD_MS)
        return False

    def _set(self, register: int, value: int) -> None:
        """Write a register until it reads back, since the chip can acknowledge a write and still lose it."""
        for _ in range(_ATTEMPTS):
            self._registers.write(register, value)
            if self._registers.read(register) == value:
                return
            sleep_ms(1)
        raise self._registers.error(f"does not keep register 0x{register:02X}")


def _sleep_until(end_us: "Any") -> None:
    sleep_ms(max(0, ticks_diff(end_us, ticks_us()) // 1000 + 1))
