"""The BMI270 accelerometer."""

import binascii
import hashlib
import struct

from .chip import Chip
from .clock import LONG_AGO_US, Clock

_ACCELERATION = 0x0C
_STATUS = 0x21
_RATE = 0x40
_RANGE = 0x41
_LOAD_CONTROL = 0x59
_LOAD_ADDRESS = 0x5B
_LOAD_DATA = 0x5E
_POWER_SAVING = 0x7C
_SENSORS = 0x7D
_COMMAND = 0x7E

_DEFAULTS = {0x00: 0x24, _RATE: 0xA8, _RANGE: 2, _POWER_SAVING: 0x03}
_IMAGE_BYTES = 8192
_IMAGE_SHA256 = b"2d75e68e343a13ff99be98261dfbd99d9e8c6f267da9e3c5aeb883276ad178db"
_RUNNING = 1
_LOAD_ERROR = 2

_RESET_US = 10_000
_WAKE_US = 450
_LOAD_US = 20_000


class Imu(Chip):
    def __init__(self, clock: Clock) -> None:
        super().__init__(clock, _DEFAULTS)
        self.acceleration = (0.0, 0.0, 1.0)  # in g, along the chip's axes
        self.reads = 0
        self.fastest_hz = 400_000  # a unit with weak pull-ups may need less
        self._reset_us = LONG_AGO_US

    def reset(self) -> None:
        super().reset()
        self._image = bytearray(_IMAGE_BYTES)
        self.cursor = 0
        self._verdict = 0
        self._verdict_us = self._awake_us = self._enabled_us = LONG_AGO_US
        self._loses_range = True
        self._sample = 0

    def leave_running(self) -> None:
        """Leave it as other firmware does: loaded, and measuring slowly up to 16 g."""
        self._verdict = _RUNNING
        for register, value in ((_LOAD_CONTROL, 1), (_SENSORS, 0x0E), (_RATE, 0xA5), (_RANGE, 3)):
            self.registers[register] = value

    def answers(self, hertz: int, register: int, count: int) -> bool:
        return hertz <= self.fastest_hz and self.clock.now_us - self._reset_us >= _RESET_US

    def read(self, register: int, count: int) -> bytes:
        if self.clock.now_us >= self._verdict_us:
            self.registers[_STATUS] = self._verdict
        if register <= _ACCELERATION + 5 and register + count > _ACCELERATION:
            self.reads += 1
            self._measure()
        return super().read(register, count)

    def write(self, register: int, data: bytes) -> None:
        if register not in (_COMMAND, _POWER_SAVING) and self._drowsy():
            return
        if register != _LOAD_DATA:
            super().write(register, data)
        elif not self.registers[_LOAD_CONTROL]:
            size = min(len(data) & ~1, _IMAGE_BYTES - self.cursor)  # it stores whole 16-bit words
            self._image[self.cursor : self.cursor + size] = data[:size]
            self.cursor += size

    def store(self, register: int, value: int) -> None:
        registers = self.registers
        now_us = self.clock.now_us
        if register == _COMMAND:
            if value == 0xB6:
                self.reset()
                self._reset_us = now_us
            return
        if register == _RANGE and self._loses_range:
            self._loses_range = False
            return
        if register == _POWER_SAVING and registers[register] & 1:
            self._awake_us = now_us + _WAKE_US
        registers[register] = value
        if register in (_LOAD_ADDRESS, _LOAD_ADDRESS + 1):
            self.cursor = (registers[_LOAD_ADDRESS] & 0x0F) * 2 + registers[_LOAD_ADDRESS + 1] * 32
        elif register == _LOAD_CONTROL and value:
            # An image may be started only once after a reset.
            digest = binascii.hexlify(hashlib.sha256(self._image).digest())
            self._verdict = _RUNNING if digest == _IMAGE_SHA256 and not self._verdict else _LOAD_ERROR
            self._verdict_us = now_us + _LOAD_US
        elif register == _SENSORS:
            self._enabled_us = now_us

    def _drowsy(self) -> bool:
        return bool(self.registers[_POWER_SAVING] & 1) or self.clock.now_us < self._awake_us

    def _measure(self) -> None:
        """Latch a new sample, if one is due at the chosen rate."""
        registers = self.registers
        if registers[_STATUS] != _RUNNING or not registers[_SENSORS] & 0x04:
            return
        period_us = 2_560_000 >> (registers[_RATE] & 0x0F)
        sample = (self.clock.now_us - self._enabled_us) // period_us
        if sample != self._sample:
            self._sample = sample
            per_g = 16384 >> (registers[_RANGE] & 3)
            counts = [max(-32768, min(32767, round(g * per_g))) for g in self.acceleration]
            struct.pack_into("<hhh", registers, _ACCELERATION, *counts)
