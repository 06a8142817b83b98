"""The firmware in real MicroPython, on models of the stick's chips."""

from marblestick.sim.controls import FirmwareError
from marblestick.sim.simulator import Simulator

__all__ = ["FirmwareError", "Simulator"]
