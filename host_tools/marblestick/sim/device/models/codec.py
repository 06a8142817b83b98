"""The ES8311 codec. Any setting that is not known to work gives silence."""

from .chip import Chip
from .clock import LONG_AGO_US, Clock

_STATE = 0x00
_ANALOGUE = 0x0D
_MUTE = 0x31
_VOLUME = 0x32
_STALE = 0xFA
_ID = 0xFD

_DEFAULTS = {_STATE: 0x1F, _ANALOGUE: 0xFC, 0x04: 0x20, 0x12: 0x02, _MUTE: 0x60, _ID: 0x83, _ID + 1: 0x11}
_CLOCKS = {0x01: 0xBF, 0x02: 0x18, 0x03: 0x10, 0x04: 0x10, 0x05: 0x00, 0x06: 0x03, 0x07: 0x00, 0x08: 0xFF}
_PATH = {_STATE: 0x80, 0x09: 0x0C, _ANALOGUE: 0x01, 0x12: 0x00, 0x13: 0x10, 0x37: 0x08, _MUTE: 0x00}
_LEFTOVERS = {
    0x0B: 0,
    0x0C: 0,
    0x0F: 0,
    0x10: 0x1F,
    0x11: 0x7F,
    0x33: 0,
    0x34: 0,
    0x35: 0,
    0x44: 8,
    _STALE: 0,
}
_NEEDED = [setting for group in (_CLOCKS, _PATH, _LEFTOVERS) for setting in group.items()]

_ZERO_DB = 0xBF
_SETTLE_US = 10_000
_UNMUTE_US = 20_000
_RECOVERY_US = 6_000_000


class Codec(Chip):
    def __init__(self, clock: Clock) -> None:
        super().__init__(clock, _DEFAULTS)
        self.powered = False
        self.clocked = False

    def reset(self) -> None:
        super().reset()
        self._loses_write = True
        self._started = False
        self._settled_us = self._unmuted_us = self._recovered_us = LONG_AGO_US
        self._gain = 0.0

    def leave_stale(self) -> None:
        """Leave it as other firmware can: with every setting wrong, and the ID hidden."""
        for register, value in _NEEDED:
            self.registers[register] = value ^ 0x01

    @property
    def gain(self) -> float:
        """What the samples are multiplied by. 0 is silence."""
        return self._gain if self.clock.now_us >= self._recovered_us else 0.0

    @property
    def steady(self) -> bool:
        """Whether the amplifier can come on without a pop."""
        return self._gain > 0 and self.clock.now_us - self._unmuted_us >= _UNMUTE_US

    def answers(self, hertz: int, register: int, count: int) -> bool:
        return hertz <= 100_000 and self.powered

    def read(self, register: int, count: int) -> bytes:
        return bytes(count) if register >= _ID and self.registers[_STALE] else super().read(register, count)

    def store(self, register: int, value: int) -> None:
        now_us = self.clock.now_us
        if self._loses_write or now_us < self._settled_us:
            self._loses_write = False
            return
        self.registers[register] = value
        if register in (_STATE, _ANALOGUE):
            self._settled_us = now_us + _SETTLE_US
        if register == _STATE:
            self._started = self.clocked
            if value & 0x1F:
                self._recovered_us = now_us + _RECOVERY_US
        elif register == _MUTE:
            self._unmuted_us = now_us
        works = self._started and all(self.registers[address] == needed for address, needed in _NEEDED)
        self._gain = 10 ** ((self.registers[_VOLUME] - _ZERO_DB) / 40) if works else 0.0
