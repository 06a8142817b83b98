"""What the chips on the I2C bus have in common."""

from .clock import Clock


class Chip:
    def __init__(self, clock: Clock, defaults: dict[int, int]) -> None:
        self.clock = clock
        self.dead = False
        self._defaults = defaults
        self.reset()

    def reset(self) -> None:
        self.registers = bytearray(256)
        for register, value in self._defaults.items():
            self.registers[register] = value

    def answers(self, hertz: int, register: int, count: int) -> bool:
        """Return whether the chip acknowledges this transfer."""
        raise NotImplementedError

    def read(self, register: int, count: int) -> bytes:
        return bytes(self.registers[register : register + count])

    def write(self, register: int, data: bytes) -> None:
        for index, value in enumerate(data):
            self.store(register + index, value)

    def store(self, register: int, value: int) -> None:
        raise NotImplementedError
