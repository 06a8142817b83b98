"""A show from above, on the game's canvas, just over the hints."""

import micropython

from marble.assets import screensaver_markers as markers
from marble.display.screen import HEIGHT, WIDTH
from marble.display.surface import Surface
from marble.display.widgets import HINTS_TOP
from marble.screensaver.screens import plan
from marble.screensaver.screens.markers import Markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.screen import Screen
    from marble.screensaver.chart import Chart
    from marble.screensaver.show import Show

HINTS_EDGE = HINTS_TOP - 1  # Chinese characters reach one row above their line.


class Overhead:
    def __init__(self, screen: "Screen", chart: "Chart") -> None:
        self._screen, self._chart, scale = screen, chart, chart.scale
        self.left, self.top = (WIDTH - scale.width) // 2, HINTS_EDGE - scale.height
        self._canvas = Surface(WIDTH, HEIGHT, screen.canvas.pixels)  # as it lies on the plan
        self._canvas.left, self._canvas.top = -self.left, -self.top
        pictures = {20: markers.LARGE, 16: markers.MEDIUM}.get(scale.cell_px, markers.SMALL)
        self._markers = Markers(scale, pictures, self.left, self.top)

    def draw(self) -> None:
        """Take the screen's sprites over. The next `frame` does the painting."""
        self._screen.sprites[:] = self._markers.sprites
        self._chart.touch_all()

    @micropython.native  # as bytecode, it would take its frame from the heap
    def frame(self, show: "Show") -> None:
        """Move the markers, and paint and send the part of the chart that has changed."""
        self._markers.update(show)
        chart, scale = self._chart, self._chart.scale
        if chart.right:
            left, top = scale.starts[chart.left], scale.starts[chart.top]
            width, rows = scale.starts[chart.right] - left, scale.starts[chart.bottom] - top
            plan.paint_tiles(chart, scale, self._canvas, chart.left, chart.top, chart.right, chart.bottom)
            plan.paint_ink(chart, self._canvas, left, top, width, rows)
            chart.right = 0
            self._screen.send(self.left + left, self.top + top, width, rows)
