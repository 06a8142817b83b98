"""What lies over the first-person view: a caption, the buttons' hints and the small map."""

from micropython import const

from marble.assets import screensaver_markers as markers
from marble.display import colours
from marble.display.screen import HEIGHT, WIDTH
from marble.display.text import BAR
from marble.display.widgets import HINTS_TOP, hints
from marble.screensaver.glide import QUARTER
from marble.screensaver.markers import Markers
from marble.screensaver.overlay import CLEAR, Overlay
from marble.screensaver.plan import Plan
from marble.screensaver.round import COLUMNS, ROWS
from marble.screensaver.show import CARVING
from marble.screensaver.words import HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface
    from marble.screensaver.show import Show

_CAPTION_MS = const(2500)
_CAPTION_HEIGHT = const(17)
_CAPTION_PADDING = const(7)
_MAP_CELL_PX = const(7)
_MAP_WIDTH = COLUMNS * _MAP_CELL_PX + 1
_MAP_HEIGHT = ROWS * _MAP_CELL_PX + 1
_MAP_LEFT = WIDTH - _MAP_WIDTH - 3
_MAP_TOP = const(3)


class _MapMarkers(Markers):
    """Placed for drawing on a band."""

    def update(self, show: "Show") -> None:
        self._turn = -QUARTER if show.upside_down else QUARTER
        Markers.update(self, show)

    def _locate(self, east: int, south: int) -> None:
        x, y = _MAP_LEFT + self._plan.x_of(east), _MAP_TOP + self._plan.y_of(south)
        if self._turn < 0:
            self._x, self._y = y, WIDTH - x
        else:
            self._x, self._y = HEIGHT - y, x


class Hud:
    def __init__(self) -> None:
        self.has_map = False
        self.is_empty = True
        self._owes_hints = False
        self._caption = Overlay(0, HEIGHT - _CAPTION_HEIGHT - 3, WIDTH, _CAPTION_HEIGHT)
        self._hints = Overlay(0, HINTS_TOP - 1, WIDTH, HEIGHT - HINTS_TOP + 1)
        self._hints.surface.shapes.fill(colours.BACKGROUND)
        hints(self._hints.surface, *HINTS, y=1)
        self._map = Overlay(_MAP_LEFT, _MAP_TOP, _MAP_WIDTH, _MAP_HEIGHT)
        self._plan = Plan(self._map.surface, 0, 0, _MAP_CELL_PX, 1)
        self._markers = _MapMarkers(self._plan, markers.SMALL)
        self._words = b""
        self._caption_ms = 0
        self._strip: Overlay | None = None  # the caption or the hints

    def forget(self) -> None:
        """Call for a new round."""
        self._plan.forget()

    def remind(self) -> None:
        """Show the caption again, and then the hints."""
        self._words = b""
        self._owes_hints = True

    def catch_up(self, show: "Show") -> None:
        """Call in every view, so that the map is ready when it is asked for."""
        if show.phase != CARVING and self._plan.catch_up(show):
            self._map.changed = True

    def update(self, show: "Show", caption: bytes, elapsed_ms: int) -> None:
        """A new caption shows for a while, and the hints, if they are due, follow it."""
        self._caption_ms = max(self._caption_ms - elapsed_ms, -_CAPTION_MS)
        if caption != self._words:
            self._write(caption)
            self._strip = None  # turning it too would make this frame long
        elif self._caption_ms == -_CAPTION_MS:
            self._strip = None
            self._owes_hints = False
        else:
            self._strip = self._caption if self._caption_ms > 0 else self._hints if self._owes_hints else None
        if self._strip is not None:
            self._strip.prepare(show.upside_down)
        self.is_empty = self._strip is None and not self.has_map
        if self.has_map:
            self._map.prepare(show.upside_down)
            self._markers.update(show)

    def paint(self, band: "Surface") -> None:
        if self._strip is not None:
            self._strip.paint(band)
        if self.has_map and self._map.paint(band):
            for sprite in self._markers.sprites:
                band.draw(sprite)

    def _write(self, caption: bytes) -> None:
        self._words = caption
        self._caption_ms = _CAPTION_MS
        self._caption.changed = True
        surface = self._caption.surface
        width = BAR.width(caption) + 2 * _CAPTION_PADDING
        self._caption.margin = WIDTH - width >> 1
        surface.shapes.fill(CLEAR)
        for inset in range(3):  # rounds the corners
            self._fill_middle(width - 4 + 2 * inset, inset)
        BAR.centre(surface, caption, WIDTH // 2, 1, colours.TEXT)

    def _fill_middle(self, width: int, top: int) -> None:
        shapes = self._caption.surface.shapes
        shapes.fill_rect(WIDTH - width >> 1, top, width, _CAPTION_HEIGHT - 2 * top, colours.BACKGROUND)
