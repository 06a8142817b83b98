"""What follows a crash: the screen says what to do, and the traceback is kept for `marblestick doctor`."""

import io
import sys
from time import sleep_ms

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BODY, SMALL, wrap
from marble.rules.idle import POWER_OFF_MS
from marble.store import storage
from marble.text import languages, tr
from sticks3.errors import ChipError
from sticks3.power import USB_PRESENT_MV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.screen import Screen
    from marble.store.store import Store
    from sticks3.power import Power

PATH = "data/crash.txt"
_LONGEST_LINE = const(120)
_MOST_LINES = const(24)
LARGEST_FILE = const(_MOST_LINES * _LONGEST_LINE * 4)  # a character takes up to four bytes
_POLL_MS = const(100)
_MARGIN = const(8)


def report(error: Exception, screen: "Screen", store: "Store | None") -> None:
    languages.choose(store.save.language if store else languages.ENGLISH)  # The game may not have started.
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
    """Turn the stick off after a while, unless it is on USB, where someone may want the REPL."""
    if max(power.usb_mv(), power.usb_mv()) < 0:  # two failed reads: the power chip itself is dead
        return
    for _ in range(POWER_OFF_MS // _POLL_MS):
        if power.usb_mv() >= USB_PRESENT_MV:
            return
        sleep_ms(_POLL_MS)
        yield
    power.power_off()


def _show(error: Exception, screen: "Screen") -> None:
    title, cause = tr("The game has stopped"), f"{type(error).__name__}: {error}"
    if isinstance(error, ChipError):  # The game does without the codec. The traceback has the details.
        title = tr("A chip does not work")
        cause = tr("Tilt sensor failed") if error.chip == "IMU" else tr("Power chip failed")
    screen.clear(colours.BACKGROUND)
    canvas = screen.canvas
    BODY.draw(canvas, title, _MARGIN, 3, colours.WARNING)
    for row, line in enumerate(wrap(cause[:_LONGEST_LINE], WIDTH - 2 * _MARGIN)[:3]):
        SMALL.draw(canvas, line, _MARGIN, 27 + 17 * row, colours.FAINT)
    SMALL.draw(canvas, tr("Click the power button to restart."), _MARGIN, 81, colours.TEXT)
    # Translators: A command for the computer follows on the next line.
    SMALL.draw(canvas, tr("If it happens again, plug in and run"), _MARGIN, 98, colours.TEXT)
    SMALL.draw(canvas, "marblestick doctor", _MARGIN, 115, colours.ACCENT)
    screen.update()
    screen.lcd.turn_on()
    screen.lcd.set_brightness(70)
