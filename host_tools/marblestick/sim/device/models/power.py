"""The M5PM1 power chip."""

import struct

from .chip import Chip
from .clock import LONG_AGO_US, Clock

LEFTOVERS = (
    "asleep", "fast bus", "watchdog", "power button", "pin functions", "charger off", "standby", "running",
)  # fmt: skip
"""The states that other firmware can leave."""

_SUPPLIES = 0x06
_HOLDS = 0x07
_BUS_SETUP = 0x09
_WATCHDOG = 0x0A
_COMMAND = 0x0C
_DIRECTION = 0x10
_OUTPUT = 0x11
_OPEN_DRAIN = 0x13
_FUNCTION = 0x16
_WAKE_PINS = 0x18
_VOLTAGES = 0x22
_TIMER_SECONDS = 0x38
_TIMER = 0x3C

_FAST_MODE = 0x10
_TOO_FAST = "the power chip was addressed at over 100 kHz"
_ARMED_TO_CUT = (0x0A, 0x0C)  # to restart, and to power off
_BUTTON_DEFAULTS = {0x49: 0x2A, 0x4A: 0x00}
_DEFAULTS = {0x00: 0x50, 0x01: 0x20, _SUPPLIES: 0x17, _OPEN_DRAIN: 0x1F, 0x49: 0x2A}
_BURST_GROUPS = ((0x00, 0x0C), (0x10, 0x19), (0x20, 0x2A))
_COMMANDS = {0xA1: "power off", 0xA2: "restart", 0xA3: "download mode"}


class PowerChip(Chip):
    def __init__(self, clock: Clock, complaints: list[str]) -> None:
        super().__init__(clock, _DEFAULTS)
        self._complaints = complaints
        self._heard_us = LONG_AGO_US
        self._fed_us = 0
        self._ordered = ""
        self.battery_mv = 0
        self.usb_mv = 0

    def leave(self, state: str) -> None:
        """Leave it as other firmware can."""
        registers = self.registers
        if state == "asleep":
            registers[_BUS_SETUP] |= 0x01
        elif state == "fast bus":
            registers[_BUS_SETUP] |= _FAST_MODE
        elif state == "watchdog":
            registers[_WATCHDOG] = 2
        elif state == "power button":
            registers[0x49], registers[0x4A] = 0xAB, 0x01
        elif state == "pin functions":
            registers[_FUNCTION] = 0xF0
        elif state == "charger off":
            registers[_SUPPLIES] &= ~0x01
        elif state == "standby":  # off in 2 s, but for the IMU, which is to switch it on again
            registers[_HOLDS], registers[_WAKE_PINS] = 0x20, 0x10
            registers[_TIMER_SECONDS], registers[_TIMER] = 2, 0x0C
        elif state == "running":  # with the rail and the amplifier on
            registers[_DIRECTION] = registers[_OUTPUT] = 0x0C
            registers[_OPEN_DRAIN], registers[_FUNCTION] = 0x13, 0
        else:
            raise ValueError(f"{state!r} is not one of {LEFTOVERS}")

    @property
    def rail(self) -> bool:
        return self._is_high(2)

    @property
    def amplifier(self) -> bool:
        return self._is_high(3)

    @property
    def button_works(self) -> bool:
        return all(self.registers[register] == value for register, value in _BUTTON_DEFAULTS.items())

    @property
    def charger(self) -> bool:
        return bool(self.registers[_SUPPLIES] & 0x01)

    def cut(self) -> tuple[int, str] | None:
        """Return when and why the ESP32 will lose its power, if it will."""
        if self._ordered:
            return self.clock.now_us, self._ordered
        if self.registers[_SUPPLIES] & 0x06 != 0x06:
            return self.clock.now_us, "3.3 V supply off"
        if self.registers[_WATCHDOG]:
            return self._fed_us + self.registers[_WATCHDOG] * 1_000_000, "watchdog"
        if self.registers[_TIMER] in _ARMED_TO_CUT:  # only other firmware arms it, so it counts from 0
            return self.registers[_TIMER_SECONDS] * 1_000_000, "timer"
        return None

    def answers(self, hertz: int, register: int, count: int) -> bool:
        setup = self.registers[_BUS_SETUP]
        idle_us = self.clock.now_us - self._heard_us
        self._heard_us = self.clock.now_us
        if hertz > 100_000 and not setup & _FAST_MODE and _TOO_FAST not in self._complaints:
            self._complaints.append(_TOO_FAST)
        if 0 < (setup & 0x0F) * 1_000_000 <= idle_us:
            return False
        if (hertz > 100_000) != bool(setup & _FAST_MODE):
            return False
        return count <= 1 or any(first <= register <= last + 1 - count for first, last in _BURST_GROUPS)

    def read(self, register: int, count: int) -> bytes:
        struct.pack_into("<HH", self.registers, _VOLTAGES, self.battery_mv, self.usb_mv)
        return super().read(register, count)

    def store(self, register: int, value: int) -> None:
        if register == _COMMAND:
            self._order(_COMMANDS.get(value, ""))
            return
        if register == _WATCHDOG:
            self._fed_us = self.clock.now_us
        if _BUTTON_DEFAULTS.get(register, value) != value:
            self._complaints.append("the power button's set-up was changed")
        self.registers[register] = value

    def _order(self, command: str) -> None:
        self._ordered = command
        if command and self.amplifier:
            self._complaints.append("the power was cut with the amplifier on")
        if command == "power off" and (self.registers[_HOLDS] or self.registers[_WAKE_PINS]):
            self._complaints.append("the stick does not stay wholly off")

    def _is_high(self, pin: int) -> bool:
        registers = self.registers
        driven = registers[_DIRECTION] & registers[_OUTPUT] & ~registers[_OPEN_DRAIN]
        return bool(driven >> pin & 1) and not registers[_FUNCTION] >> 2 * pin & 3
