"""The map in the corner of the first-person view."""

import micropython
from micropython import const

from marble.assets import screensaver_markers as markers
from marble.display.screen import WIDTH
from marble.display.surface import Surface
from marble.screensaver.chart import Scale
from marble.screensaver.raycaster.overlay import Overlay
from marble.screensaver.screens import plan
from marble.screensaver.screens.markers import Markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.show import Show

_CELL_PX = const(7)
_WIDEST = const(11 * _CELL_PX + 1)  # A larger maze scrolls.
_HIGHEST = const(7 * _CELL_PX + 1)
_MARGIN = const(3)
_STEPS = const(5)  # The last two are rests.


class SmallMap(Overlay):
    """A map that is painted anew every few frames, in steps that each fit the wait for one band."""

    def __init__(self, band: Surface, show: "Show") -> None:
        self._show = show
        self._scale = Scale(show.round.maze, _CELL_PX, 1)
        surface = Surface(min(_WIDEST, self._scale.width), min(_HIGHEST, self._scale.height))
        super().__init__(surface, band, WIDTH - _MARGIN - surface.width, _MARGIN)
        self._markers = Markers(self._scale, markers.SMALL)
        self._step = 0

    def show(self, upside_down: bool) -> None:
        if not self.right or upside_down != self.upside_down:  # It was hidden, or must be turned over.
            self._step = 0
            for _ in range(_STEPS):
                self.work()
        super().show(upside_down)

    def work(self) -> None:
        if self._step == 0:
            self._paint_tiles()
        elif self._step == 1:
            self._draw_markers()
        elif self._step == 2:
            self.changed = True
            super().show(self.upside_down)
        self._step = (self._step + 1) % _STEPS

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _paint_tiles(self) -> None:
        surface, scale, camera = self.surface, self._scale, self._show.camera
        width, height = surface.width, surface.height
        left = surface.left = max(0, min(scale.px(camera.x) - width // 2, scale.width - width))
        top = surface.top = max(0, min(scale.px(camera.y) - height // 2, scale.height - height))
        right, bottom = scale.tiles[left + width - 1] + 1, scale.tiles[top + height - 1] + 1
        plan.paint_tiles(self._show.chart, scale, surface, scale.tiles[left], scale.tiles[top], right, bottom)

    def _draw_markers(self) -> None:
        self._markers.update(self._show)
        for sprite in self._markers.sprites:
            if sprite.opacity:
                self.surface.draw(sprite)
