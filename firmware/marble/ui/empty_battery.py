"""The last screen before an empty battery turns the stick off."""

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BODY, SMALL
from marble.display.widgets import panel
from marble.text import tr
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_SHOWN_MS = const(4000)
_MIDDLE = WIDTH // 2


class EmptyBattery(Scene):
    _left_ms = _SHOWN_MS

    def draw(self) -> "Iterator[None]":
        canvas = self.game.screen.canvas
        panel(canvas, _MIDDLE + 24, 28, 12, 14, colours.WARNING)
        panel(canvas, _MIDDLE - 34, 18, 64, 34, colours.WARNING)
        panel(canvas, _MIDDLE - 31, 21, 58, 28, colours.BACKGROUND)
        canvas.shapes.fill_rect(_MIDDLE - 27, 25, 4, 20, colours.WARNING)
        BODY.centre(canvas, tr("The battery is empty"), _MIDDLE, 60, colours.TEXT)
        yield
        SMALL.centre(canvas, tr("Saving and turning off."), _MIDDLE, 88, colours.FAINT)
        yield
        SMALL.centre(canvas, tr("Plug in USB to charge."), _MIDDLE, 106, colours.FAINT)

    def frame(self) -> None:
        self._left_ms -= self.game.elapsed_ms
        if not self.game.battery.is_empty:
            self.game.resume()
        elif self._left_ms <= 0:
            self.game.power_off()

    def hold_a(self) -> None:
        pass
