"""The M5PM1 power chip: the rail of the LCD and codec, the amplifier, the voltages and power-off."""

from array import array
from time import sleep_ms

from micropython import const

from sticks3.bus import FAST_HZ, SLOW_HZ
from sticks3.registers import Registers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sticks3.bus import Bus

RAIL_SETTLE_MS = const(100)
USB_PRESENT_MV = const(4000)

_ADDRESS = const(0x6E)
_WAKE_ATTEMPTS = const(12)
_SLOW_ATTEMPTS = const(4)  # for each one at 400 kHz
_WAKE_MS = const(50)

_ID = const(0x00)
_SUPPLIES = const(0x06)
_BUS_SETUP = const(0x09)
_WATCHDOG = const(0x0A)
_COMMAND = const(0x0C)
_DIRECTION = const(0x10)
_OUTPUT = const(0x11)
_OPEN_DRAIN = const(0x13)
_FUNCTION = const(0x16)
_BATTERY_MV = const(0x22)
_USB_MV = const(0x24)

_CHARGER_AND_3V3 = const(0x07)
_POWER_OFF = const(0xA1)
_RAIL_PIN = const(2)
_AMPLIFIER_PIN = const(3)

# Settings that outlive the firmware that made them, and their defaults.
_DEFAULTS = (
    (0x07, 0x00),  # pins and supplies that stay on after power-off
    (0x18, 0x00),  # pins that switch the stick on again
    (0x3C, 0x00),  # a timer that restarts it or switches it off
    (0x49, 0x2A),  # the power button, which is the only way to recover a stick
    (0x4A, 0x00),
)


class Power:
    def __init__(self, bus: "Bus") -> None:
        self.id = -1  # as `start` read it. M5Stack has changed it once, so any ID will do.
        self._registers = Registers(bus, _ADDRESS, "power chip")
        self._word = array("H", (0,))

    def start(self) -> None:
        """Undo what other firmware left, with the amplifier off and the rail on. Then let it settle."""
        registers = self._registers
        self._wake()
        self.id = registers.read(_ID)
        registers.write(_BUS_SETUP, 0)
        registers.write(_WATCHDOG, 0)
        registers.update(_SUPPLIES, _CHARGER_AND_3V3, True)  # no reset switches the charger back on
        self._drive(_AMPLIFIER_PIN, False)
        self._drive(_RAIL_PIN, True)
        for register, default in _DEFAULTS:
            if registers.read(register) != default:
                registers.write(register, default)

    def set_amplifier(self, on: bool) -> None:
        self._registers.update(_OUTPUT, 1 << _AMPLIFIER_PIN, on)

    def battery_mv(self) -> int:
        """Return -1 on a bus error. It can be 0 on USB."""
        return self._millivolts(_BATTERY_MV)

    def usb_mv(self) -> int:
        """Return -1 on a bus error."""
        return self._millivolts(_USB_MV)

    def power_off(self) -> None:
        self.set_amplifier(False)  # before the codec loses its clock
        self._registers.write(_COMMAND, _POWER_OFF)

    def _millivolts(self, register: int) -> int:
        return self._word[0] if self._registers.fetch(register, self._word) else -1

    def _wake(self) -> None:
        """Wake the chip, which ignores that transfer. If it was left at 400 kHz, it may answer only there."""
        registers, identity = self._registers, bytearray(1)
        for attempt in range(1, _WAKE_ATTEMPTS + 1):
            if registers.fetch(_ID, identity):
                return
            if not attempt % _SLOW_ATTEMPTS:
                registers.hertz = FAST_HZ
                if registers.fetch(_ID, identity):
                    registers.send(_BUS_SETUP, b"\x00")
                registers.hertz = SLOW_HZ
            sleep_ms(_WAKE_MS)

    def _drive(self, pin: int, high: bool) -> None:
        update = self._registers.update
        update(_FUNCTION, 3 << 2 * pin, False)
        update(_DIRECTION, 1 << pin, True)
        update(_OPEN_DRAIN, 1 << pin, False)
        update(_OUTPUT, 1 << pin, high)
