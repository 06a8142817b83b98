"""What lies over the first-person view: a caption, the buttons' hints and the small map."""

from micropython import const

from marble.assets import screensaver_markers as markers
from marble.display import colours
from marble.display.screen import HEIGHT, WIDTH
from marble.display.surface import Surface
from marble.display.text import BAR
from marble.display.widgets import HINTS_TOP, hints
from marble.screensaver.glide import QUARTER
from marble.screensaver.markers import Markers
from marble.screensaver.overlay import Overlay
from marble.screensaver.plan import Plan
from marble.screensaver.round import COLUMNS, ROWS
from marble.screensaver.show import CARVING
from marble.screensaver.words import button_hints
from marble.text import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.show import Show

_CAPTION_MS = const(2500)
_CAPTION_HEIGHT = const(17)
_CAPTION_PADDING = const(7)
_MAP_CELL_PX = const(7)
_MAP_WIDTH = COLUMNS * _MAP_CELL_PX + 1
_MAP_HEIGHT = ROWS * _MAP_CELL_PX + 1
_MAP_LEFT = WIDTH - _MAP_WIDTH - 3
_MAP_TOP = const(3)
_MAP_MS = const(128)  # The walker takes this long to move a pixel on it.


class Hud:
    def __init__(self) -> None:
        self.has_map = False
        self._owes_hints = False
        self._caption = Overlay(0, HEIGHT - _CAPTION_HEIGHT - 3, WIDTH, _CAPTION_HEIGHT, corner=2)
        self._hints = Overlay(0, HINTS_TOP - 1, WIDTH, HEIGHT - HINTS_TOP + 1)
        self._map = Overlay(_MAP_LEFT, _MAP_TOP, _MAP_WIDTH, _MAP_HEIGHT)
        self._plan = Plan(self._map.surface, 0, 0, _MAP_CELL_PX, 1)
        self._markers = Markers(self._plan, markers.SMALL)
        self._map_tick = self._map_rocks = -1
        self._phase, self._moves_done = CARVING, 0  # when the plan last caught up
        self._words = ""
        self._caption_ms = 0
        self._nothing = Overlay(0, 0, 1, 1)  # It covers no column, since it is never prepared.
        self.strip = self.map = self._nothing  # to be painted, as `update` leaves them

    def attach(self, band: Surface) -> None:
        for overlay in self._caption, self._hints, self._map:
            overlay.attach(band)

    def forget(self) -> None:
        """Clear the map for a new round."""
        self._plan.forget()
        self._phase = CARVING

    def draw(self, has_buttons: bool) -> None:
        """Write the words again, since the language may have changed."""
        self._words = ""
        if has_buttons:
            self._hints.surface.shapes.fill(colours.BACKGROUND)
            hints(self._hints.surface, *button_hints(), y=1)
            self._hints.changed = self._owes_hints = True

    def remind(self) -> None:
        """Show the caption again, and then the hints."""
        self._words = ""
        self._owes_hints = True

    def catch_up(self, show: "Show") -> None:
        """Paint the map's new steps. Do so in every view, so that it is ready when it is asked for."""
        if show.phase != self._phase or show.moves_done != self._moves_done:
            self._phase, self._moves_done = show.phase, show.moves_done
            if show.phase != CARVING and self._plan.catch_up(show):
                self._map.changed = True

    def update(self, show: "Show", caption: str, elapsed_ms: int) -> None:
        """Show a new caption for a while, and then the hints if they are due."""
        self._caption_ms -= elapsed_ms
        self.strip = self.map = self._nothing
        if caption != self._words:
            self._write(caption)  # turning it too would make this frame long
        elif self._caption_ms > 0:
            self.strip = self._caption
            self.strip.prepare(show.upside_down)
        elif self._caption_ms <= -_CAPTION_MS:
            self._caption_ms = -_CAPTION_MS
            self._owes_hints = False
        elif self._owes_hints:
            self.strip = self._hints
            self.strip.prepare(show.upside_down)
        if self.has_map:
            self.map = self._map
            self._update_map(show)

    def _update_map(self, show: "Show") -> None:
        if len(show.rocks) != self._map_rocks:  # The rocks and the smiley are drawn once, as it is turned.
            self._map_rocks = len(show.rocks)
            self._map.changed = True
        is_bare = self._map.prepare(show.upside_down)
        if is_bare or show.clock_ms // _MAP_MS != self._map_tick:
            self._map_tick = show.clock_ms // _MAP_MS
            self._markers.turn = -QUARTER if show.upside_down else QUARTER
            self._markers.update(show)
            if is_bare:
                for sprite in self._markers.standing:
                    self._map.turned.draw(sprite)
            self._map.mark(self._markers.moving)

    def _write(self, caption: str) -> None:
        self._words = caption
        self._caption_ms = _CAPTION_MS
        self._caption.changed = True
        self._caption.margin = max(0, WIDTH - BAR.width(tr(caption)) - 2 * _CAPTION_PADDING >> 1)
        self._caption.surface.shapes.fill(colours.BACKGROUND)
        BAR.centre(self._caption.surface, tr(caption), WIDTH // 2, 1, colours.TEXT)
