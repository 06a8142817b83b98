"""The registers of one chip on an I2C bus that now and then drops a transfer."""

from time import sleep_ms

from sticks3.bus import SLOW_HZ
from sticks3.errors import ChipError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from machine import I2C

    from sticks3.bus import Bus

_PAUSES_MS = (0, 1, 2, 4, 8)  # between attempts


class Registers:
    """A chip's registers. `read`, `write` and `update` retry, then raise ChipError. Only `send` allocates."""

    def __init__(self, bus: "Bus", address: int, chip: str) -> None:
        self.hertz = SLOW_HZ
        self._bus = bus
        self._address = address
        self._chip = chip
        self._register = 0
        self._value = bytearray(1)
        self._message = bytearray(2)

    def fetch(self, register: int, buffer: "bytearray | array[int]") -> bool:
        """Try once to fill `buffer` from `register` on."""
        self._register = register  # with one more argument, a `try` would take its frame from the heap
        return self._receive(buffer)

    def send(self, register: int, data: "bytes | memoryview") -> bool:
        """Try once to write a burst."""
        return self._transmit(bytes((register,)) + data)

    def read(self, register: int) -> int:
        attempt = 0
        while not self.fetch(register, self._value):
            attempt = self.pause(attempt)
        return self._value[0]

    def write(self, register: int, value: int) -> None:
        self._message[0] = register
        self._message[1] = value
        attempt = 0
        while not self._transmit(self._message):
            attempt = self.pause(attempt)

    def update(self, register: int, mask: int, on: bool) -> None:
        """Set or clear the bits of `mask`, and keep the others."""
        value = self.read(register)
        self.write(register, value | mask if on else value & ~mask)

    def expect(self, register: int, identity: int) -> None:
        found = self.read(register)
        if found != identity:
            raise self.error(f"has ID 0x{found:02X}, not 0x{identity:02X}")

    def pause(self, attempt: int) -> int:
        """Wait after a failed attempt and return the next one's number, or give up."""
        if attempt == len(_PAUSES_MS):
            raise self.error("does not answer")
        sleep_ms(_PAUSES_MS[attempt])
        return attempt + 1

    def error(self, problem: str) -> ChipError:
        return ChipError(self._chip, problem)

    def _i2c(self) -> "I2C":
        if self._bus.hertz != self.hertz:
            self._bus.set_speed(self.hertz)
        return self._bus.i2c

    def _receive(self, buffer: "bytearray | array[int]") -> bool:
        try:
            self._i2c().readfrom_mem_into(self._address, self._register, buffer)
        except OSError:
            return False
        return True

    def _transmit(self, message: "bytes | bytearray") -> bool:
        try:
            self._i2c().writeto(self._address, message)  # writeto_mem allocates in MicroPython 1.29
        except OSError:
            return False
        return True
