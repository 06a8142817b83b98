"""The last resort: keep the traceback for `marblestick doctor`, and say on the screen what to do."""

import gc
import io
import sys
from time import sleep_ms

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BODY, SMALL
from marble.display.widgets import wrap
from marble.rules.idle import POWER_OFF_MS
from marble.store import storage
from sticks3.errors import ChipError
from sticks3.power import USB_PRESENT_MV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.screen import Screen
    from sticks3.power import Power

PATH = "data/crash.txt"
_LONGEST_LINE = const(120)
_MOST_LINES = const(24)
LARGEST_FILE = const(_MOST_LINES * _LONGEST_LINE * 4)  # a character takes up to four bytes
_POLL_MS = const(100)
_MARGIN = const(8)


def report(error: Exception, screen: "Screen") -> None:
    gc.collect()
    _show(error, screen)
    trace = io.StringIO()
    sys.print_exception(error, trace)
    lines = [line[:_LONGEST_LINE] for line in trace.getvalue().split("\n")[-_MOST_LINES:]]
    text = "\n".join(lines).encode()
    try:
        if storage.size(PATH) != len(text) or storage.read(PATH, LARGEST_FILE) != text:
            storage.write(PATH, text)
    except OSError:
        pass  # the REPL is about to print it


def spare_the_battery(power: "Power") -> "Iterator[None]":
    """With no USB, nobody is waiting for the REPL: show the screen for a while, then power off."""
    if max(power.usb_mv(), power.usb_mv()) < 0:  # two failed reads: the power chip itself is dead
        return
    for _ in range(POWER_OFF_MS // _POLL_MS):
        if power.usb_mv() >= USB_PRESENT_MV:
            return
        sleep_ms(_POLL_MS)
        yield
    power.power_off()


def _show(error: Exception, screen: "Screen") -> None:
    is_chip = isinstance(error, ChipError)
    cause = str(error) if is_chip else f"{type(error).__name__}: {error}"
    screen.clear(colours.BACKGROUND)
    canvas = screen.canvas
    BODY.draw(
        canvas, "A chip does not work" if is_chip else "The game has stopped", _MARGIN, 4, colours.WARNING
    )
    for row, line in enumerate(wrap(cause[:120], WIDTH - 2 * _MARGIN)[:3]):
        SMALL.draw(canvas, line, _MARGIN, 29 + 16 * row, colours.FAINT)
    SMALL.draw(canvas, "Click the power button to restart.", _MARGIN, 82, colours.TEXT)
    SMALL.draw(canvas, "If it happens again, plug in and run", _MARGIN, 98, colours.TEXT)
    SMALL.draw(canvas, "marblestick doctor", _MARGIN, 114, colours.ACCENT)
    screen.update()
    screen.lcd.turn_on()
    screen.lcd.set_brightness(70)
