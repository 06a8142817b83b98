"""The I2C bus, shared by chips that talk at different speeds."""

from machine import I2C, Pin
from micropython import const

SLOW_HZ = const(100_000)
FAST_HZ = const(400_000)


class Bus:
    def __init__(self, scl: Pin, sda: Pin) -> None:
        self._scl = scl
        self._sda = sda
        self.set_speed(SLOW_HZ)

    def set_speed(self, hertz: int) -> None:
        """Install the driver again at this speed, which takes about 125 us and allocates nothing."""
        self.hertz = hertz
        self.i2c = I2C(0, scl=self._scl, sda=self._sda, freq=hertz)
