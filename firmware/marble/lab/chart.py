"""The learning curve, as a small chart."""

from array import array

from micropython import const

from marble.assets import lab as pictures
from marble.display import colours
from marble.display.sprite import Sprite
from marble.display.text import BAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.surface import Surface

_MOST_DOTS = const(14)
_FEWEST_TRIALS = const(3)  # on the axis, so that a first time stands at the left with room to grow
_UNDER = colours.rgb(0x584830)


class Chart:
    def __init__(self, surface: "Surface", left: int, top: int, width: int, height: int) -> None:
        self._surface = surface
        self._left, self._top, self._width, self._height = left, top, width, height

    def draw(self, times: "list[tuple[int, int]]") -> "Iterator[None]":
        """From pairs of trial and milliseconds, in order. Yields often enough for the speaker to be fed."""
        top_seconds = _round_up(max(time_ms for _, time_ms in times))
        span = max(times[-1][0], _FEWEST_TRIALS) - 1
        bottom = self._top + self._height
        # In quarters of a pixel.
        points = [
            (
                4 * self._left + 2 + 4 * self._width * (trial - 1) // span,
                4 * bottom + 2 - 4 * self._height * time_ms // (1000 * top_seconds),
            )
            for trial, time_ms in times
        ]
        if len(points) > 1:
            self._shade_under(points)
        yield
        self._draw_grid(top_seconds, points)
        brush = Sprite(pictures.BRUSH, colours.ACCENT)
        for index in range(1, len(points)):
            (x, y), (end_x, end_y) = points[index - 1], points[index]
            dabs = max(end_x - x, abs(end_y - y)) // 4 + 1
            for dab in range(dabs):
                self._dab(brush, x + (end_x - x) * dab // dabs, y + (end_y - y) * dab // dabs)
                yield
        dot = Sprite(pictures.DOT, colours.ACCENT)
        for x, y in points[:-1] if len(points) <= _MOST_DOTS else ():
            self._dab(dot, x, y)
        dot.colour = colours.TEXT
        self._dab(dot, *points[-1])

    def _shade_under(self, points: "list[tuple[int, int]]") -> None:
        bottom = self._top + self._height
        outline = array("h", [points[-1][0] >> 2, bottom, points[0][0] >> 2, bottom])
        outline.extend(array("h", [quarters >> 2 for point in points for quarters in point]))
        self._surface.shapes.poly(0, 0, outline, _UNDER, True)

    def _draw_grid(self, top_seconds: int, points: "list[tuple[int, int]]") -> None:
        """The top line's label goes at the right, which a falling curve leaves free; else at the left."""
        shapes, right = self._surface.shapes, self._left + self._width
        for x in range(self._left, right + 1, 3):
            shapes.pixel(x, self._top, colours.FAINT)
        shapes.hline(self._left, self._top + self._height, self._width + 1, colours.FAINT)
        label = f"{top_seconds} s"
        width = BAR.width(label)
        taken = any(x >> 2 > right - width - 8 and y >> 2 < self._top + BAR.height + 4 for x, y in points)
        BAR.draw(
            self._surface, label, self._left + 4 if taken else right - width, self._top + 1, colours.FAINT
        )

    def _dab(self, sprite: Sprite, x: int, y: int) -> None:
        sprite.place((x >> 2) - sprite.width // 2, (y >> 2) - sprite.height // 2, (y & 3) << 2 | x & 3)
        self._surface.draw(sprite)


def _round_up(time_ms: int) -> int:
    """To a round number of seconds."""
    seconds = (time_ms + 999) // 1000
    step = 5 if seconds <= 30 else 10 if seconds <= 200 else 100
    return max(1, (seconds + step - 1) // step) * step
