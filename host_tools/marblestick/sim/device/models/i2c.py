"""The I2C bus: who answers, how long a transfer takes, and the transfers that fail."""

from .chip import Chip
from .clock import Clock

_SCL = 48
_SDA = 47
_TRANSFER_US = 150
_CLOCKS_PER_BYTE = 9
_TIMEOUT_US = 50_000
_ENODEV = 19
_ETIMEDOUT = 116


class I2cBus:
    """The bus. A failed transfer breaks off at a random byte, and the bytes before that one arrive."""

    def __init__(self, clock: Clock, chips: dict[int, Chip], seed: int) -> None:
        self._clock = clock
        self._chips = chips
        self._chance = (seed * 2_654_435_761 + 0x9E3779B9) % 0x7FFFFFFE + 1
        self._wired = False
        self.hertz = 400_000
        self.error_rate = 0.0
        self.failing: list[int] = []  # transfers that will fail, by their number from 0
        self.transfers = 0
        self.errors = 0

    def configure(self, scl: int, sda: int, hertz: int) -> None:
        self._wired = (scl, sda) == (_SCL, _SDA)
        self.hertz = hertz

    def read(self, address: int, register: int, count: int) -> tuple[bytes, int]:
        """Return the bytes that arrived, and an error number or 0."""
        chip, arrived, error = self._transfer(address, register, count, 3)
        return chip.read(register, arrived) if chip else b"", error

    def write(self, address: int, register: int, data: bytes) -> int:
        """Return an error number, or 0."""
        chip, arrived, error = self._transfer(address, register, len(data), 2)
        if chip:
            chip.write(register, data[:arrived])
        return error

    def _transfer(self, address: int, register: int, count: int, header: int) -> tuple[Chip | None, int, int]:
        number = self.transfers
        self.transfers += 1
        chip = self._chips.get(address)
        if not (self._wired and chip and not chip.dead and chip.answers(self.hertz, register, count)):
            self._clock.now_us += _TRANSFER_US + self._wire_us(1)
            return None, 0, _ENODEV
        error = 0
        if self._wire_us(header + count) > _TIMEOUT_US:
            count, error = _TIMEOUT_US // self._wire_us(1) - header, _ETIMEDOUT
        elif number in self.failing or (self.error_rate and self._random() < self.error_rate):
            count, error = int(self._random() * (count + 1)), _ENODEV
            self.errors += 1
        self._clock.now_us += _TRANSFER_US + self._wire_us(header + count)
        return chip, count, error

    def _wire_us(self, count: int) -> int:
        """Return the time that so many bytes take, rounded up."""
        return -(-count * _CLOCKS_PER_BYTE * 1000 // (self.hertz // 1000))

    def _random(self) -> float:
        """Draw from Lehmer's generator. The faults must not use the firmware's own random numbers."""
        self._chance = self._chance * 48271 % 0x7FFFFFFF
        return self._chance / 0x7FFFFFFF
