"""The firmware in real MicroPython, on models of the stick's chips."""

from marblestick.sim.simulator import FirmwareError, Simulator

__all__ = ["FirmwareError", "Simulator"]
