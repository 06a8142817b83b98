"""The view from above, on the game's canvas: the carving, and the walk with the followed wall traced."""

from micropython import const

from marble.assets import screensaver_markers as markers
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BAR
from marble.screensaver.glide import centre
from marble.screensaver.markers import Markers
from marble.screensaver.plan import EVERYTHING, Plan
from marble.screensaver.round import column_of, row_of
from marble.screensaver.show import CARVING
from marble.screensaver.trace import Trace
from marble.text import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.screen import Screen
    from marble.screensaver.show import Show

CELL_PX = const(20)
LEFT = const(8)
TOP = const(15)

_WALL_PX = const(4)
_AROUND_PX = const(32)  # a step paints no further than this from the middle of the cell that it ends in


class Overhead:
    def __init__(self, screen: "Screen") -> None:
        self._screen = screen
        self._plan = Plan(screen.canvas, LEFT, TOP, CELL_PX, _WALL_PX)
        self._trace = Trace(self._plan)
        self._markers = Markers(self._plan, markers.LARGE)
        self._caption = ""
        self._is_hidden = False
        self._moves_done = 0
        self._lend = screen.lend

    def draw(self) -> None:
        """Begin on a cleared screen. The next `frame` does the painting."""
        self._screen.sprites += self._markers.sprites
        self._caption = ""
        self.forget()

    def forget(self) -> None:
        """Clear the plan for a new round."""
        self._plan.forget()

    def hide(self, show: "Show") -> None:
        """Leave the LCD to another view, until the next `frame`. The canvas keeps up, a move at a time."""
        if show.moves_done != self._moves_done:
            self._moves_done = show.moves_done
            self._catch_up(show)
        self._is_hidden = True
        self._lend()

    def frame(self, show: "Show", caption: str) -> None:
        self._markers.update(show)
        steps = self._catch_up(show)
        if steps > 1 or self._is_hidden:
            self._is_hidden = False
            self._screen.invalidate()
        elif steps:
            self._send_around(show.carved[-1] if show.phase == CARVING else show.cell())
        if caption != self._caption and not (steps > 1 and self._caption):  # Both would make a long frame.
            self._write(caption)

    def _catch_up(self, show: "Show") -> int:
        steps = self._plan.catch_up(show)
        if steps >= EVERYTHING:
            self._trace.restart()
        return max(steps, self._trace.catch_up(show))

    def _send_around(self, cell: int) -> None:
        x = self._plan.x_of(centre(column_of(cell))) - _AROUND_PX
        y = self._plan.y_of(centre(row_of(cell))) - _AROUND_PX
        self._screen.send(x, y, 2 * _AROUND_PX, 2 * _AROUND_PX)

    def _write(self, caption: str) -> None:
        self._caption = caption
        canvas = self._screen.canvas
        canvas.shapes.fill_rect(0, 0, WIDTH, TOP, colours.BACKGROUND)
        BAR.centre(canvas, tr(caption), WIDTH // 2, 0, colours.TEXT)
        self._screen.send(0, 0, WIDTH, TOP)
