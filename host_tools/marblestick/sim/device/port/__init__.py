"""Stand-ins for the ESP32 port's modules. They offer part of what it has, and nothing more."""

import sys

from . import gc, link, machine, os, select, system, time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..models.stick import Stick


def install(stick: "Stick") -> None:
    """Connect the stand-in modules to `stick`, or to a relay of its CALLS."""
    link.stick = stick
    sys.modules.update(
        {"gc": gc, "machine": machine, "os": os, "select": select, "sys": system, "time": time}
    )
