"""What lies over the first-person view: a caption, the buttons' hints and the small map."""

from micropython import const

from marble.display import colours
from marble.display.screen import HEIGHT, WIDTH
from marble.display.surface import Surface
from marble.display.text import BAR
from marble.screensaver.raycaster.overlay import Overlay
from marble.screensaver.screens.overhead import HINTS_EDGE
from marble.screensaver.screens.small_map import SmallMap
from marble.text import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.show import Show

_CAPTION_MS = const(2500)
_CAPTION_HEIGHT = const(17)
_CAPTION_PADDING = const(7)


class Hud:
    def __init__(self, band: Surface, canvas: Surface) -> None:
        """Make the overlays. The hints are those that the scene has drawn on the canvas."""
        self._band = band
        self._caption = Overlay(
            Surface(WIDTH, _CAPTION_HEIGHT), band, 0, HEIGHT - _CAPTION_HEIGHT - 3, corner=2
        )
        hint_rows = memoryview(canvas.pixels)[2 * WIDTH * HINTS_EDGE :]
        self._hints = Overlay(Surface(WIDTH, HEIGHT - HINTS_EDGE, hint_rows), band, 0, HINTS_EDGE)  # type: ignore[arg-type]
        self._owes_hints = False
        self._words = ""
        self._caption_ms = 0

    def begin(self, show: "Show") -> None:
        self._map = SmallMap(self._band, show)
        self.overlays = [self._caption, self._hints, self._map]
        self._words = ""
        self._owes_hints = False

    def remind(self) -> None:
        """Show the caption again, and then the hints."""
        self._words = ""
        self._hints.changed = self._owes_hints = True

    def update(self, show: "Show", caption: str, has_map: bool, elapsed_ms: int) -> None:
        """Show a new caption for a while, and then the hints if they are due."""
        self._caption_ms -= elapsed_ms
        self._caption.hide()
        self._hints.hide()
        if caption != self._words:
            self._write(caption)  # Turning it too would make this frame long.
        elif self._caption_ms > 0:
            self._caption.show(show.upside_down)
        elif self._caption_ms <= -_CAPTION_MS:
            self._caption_ms = -_CAPTION_MS
            self._owes_hints = False
        elif self._owes_hints:
            self._hints.show(show.upside_down)
        if has_map:
            self._map.show(show.upside_down)
        else:
            self._map.hide()

    def _write(self, caption: str) -> None:
        self._words = caption
        self._caption_ms = _CAPTION_MS if caption else 0
        self._caption.changed = True
        self._caption.margin = max(0, WIDTH - BAR.width(tr(caption)) - 2 * _CAPTION_PADDING >> 1)
        self._caption.surface.shapes.fill(colours.BACKGROUND)
        BAR.centre(self._caption.surface, tr(caption), WIDTH // 2, 1, colours.TEXT)
