"""Loading of the first-person view, in steps so short that the carving goes on meanwhile."""

import gc
from io import BytesIO

from marble.assets.screensaver_markers import PIECES
from marble.screensaver.lens import LONGEST_REACH, start_of
from marble.screensaver.pieces import piece

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.screensaver.first_person import FirstPerson
    from marble.screensaver.hud import Hud
    from sticks3.lcd import Lcd

# Each imports only what comes before it.
_ASSETS = ("scenery", "things")
_MODULES = ("rays", "strips", "walls", "floor", "roll", "billboard", "things", "band", "first_person")
_ROOM_BYTES = 900_000  # more than loading and a round allocate


class Loader:
    def __init__(self, lcd: "Lcd", hud: "Hud") -> None:
        self.view: FirstPerson | None = None  # It is set by the last step.
        self._steps = self._load(lcd, hud)

    def step(self) -> None:
        """Load a little more. The first step is long, and must follow a collection."""
        if self.view is None:
            next(self._steps)

    def finish(self) -> "FirstPerson":
        while self.view is None:
            next(self._steps)
        return self.view

    def _load(self, lcd: "Lcd", hud: "Hud") -> "Iterator[None]":
        strip_pixels = _grow_heap()
        yield
        for number in range(PIECES):
            piece(number)
            yield
        for prefix, names in ("marble.assets.screensaver_", _ASSETS), ("marble.screensaver.", _MODULES):
            for name in names:
                __import__(prefix + name)
                yield
        from marble.screensaver.first_person import FirstPerson

        view = FirstPerson(lcd, hud, strip_pixels)
        yield
        yield from view.prepare()
        self.view = view
        yield


def _grow_heap() -> bytearray:
    """Return memory for the strips, and leave room before it so that no collection is needed for a round.

    MicroPython searches its heap from the start, and would be slow to find room beyond the strips.
    """
    gc.disable()
    try:
        with BytesIO(_ROOM_BYTES):  # closing it frees its memory at once
            return bytearray(2 * start_of(LONGEST_REACH + 1))
    finally:
        gc.enable()
