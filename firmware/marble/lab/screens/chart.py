"""A small chart of a learning curve."""

from array import array

from micropython import const

from marble.assets import lab as pictures
from marble.display import colours
from marble.display.sprite import Sprite
from marble.display.text import SMALL
from marble.text import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.surface import Surface

_MOST_DOTS = const(14)
_FEWEST_TRIALS = const(3)  # on the axis, so that a first time stands at the left with room to grow
_LABEL_ROOM_PX = SMALL.height + 5
_UNDER = colours.rgb(0x584830)


class Chart:
    def __init__(self, surface: "Surface", left: int, top: int, width: int, height: int) -> None:
        self._surface = surface
        self._left, self._top, self._width, self._height = left, top, width, height

    def draw(self, times: "list[tuple[int, int]]") -> "Iterator[None]":
        """Draw the chart from pairs of trial and milliseconds, in order. This is a job."""
        longest_ms = max(time_ms for _, time_ms in times)
        top_seconds = _round_up(longest_ms)
        points = self._points(times, top_seconds)
        yield
        label_left = self._free_corner(points, SMALL.width(_label(top_seconds)))
        yield
        if not label_left:  # a higher scale brings the whole curve below the label
            top_seconds = _round_up(longest_ms * self._height // (self._height - _LABEL_ROOM_PX))
            points = self._points(times, top_seconds)
            label_left = self._left + self._width - SMALL.width(_label(top_seconds))
            yield
        if len(points) > 1:
            self._shade_under(points)
        yield
        self._draw_grid()
        SMALL.draw(self._surface, _label(top_seconds), label_left, self._top + 2, colours.FAINT)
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

    def _points(self, times: "list[tuple[int, int]]", top_seconds: int) -> "list[tuple[int, int]]":
        """Return the points of the curve, in quarters of a pixel."""
        first = times[0][0]
        span = max(times[-1][0] - first, _FEWEST_TRIALS - 1)
        bottom = self._top + self._height
        return [
            (
                4 * self._left + 2 + 4 * self._width * (trial - first) // span,
                4 * bottom + 2 - 4 * self._height * time_ms // (1000 * top_seconds),
            )
            for trial, time_ms in times
        ]

    def _free_corner(self, points: "list[tuple[int, int]]", width: int) -> int:
        """Return the left edge for the top line's label, or 0 if the curve leaves it no room."""
        for left in self._left + self._width - width, self._left + 4:
            if _stays_below(points, 4 * (left - 4), 4 * (left + width + 4), 4 * (self._top + _LABEL_ROOM_PX)):
                return left
        return 0

    def _shade_under(self, points: "list[tuple[int, int]]") -> None:
        bottom = self._top + self._height
        outline = array("h", [points[-1][0] >> 2, bottom, points[0][0] >> 2, bottom])
        outline.extend(array("h", [quarters >> 2 for point in points for quarters in point]))
        self._surface.shapes.poly(0, 0, outline, _UNDER, True)

    def _draw_grid(self) -> None:
        shapes, right = self._surface.shapes, self._left + self._width
        for x in range(self._left, right + 1, 3):
            shapes.pixel(x, self._top, colours.FAINT)
        shapes.hline(self._left, self._top + self._height, self._width + 1, colours.FAINT)

    def _dab(self, sprite: Sprite, x: int, y: int) -> None:
        sprite.place((x >> 2) - sprite.width // 2, (y >> 2) - sprite.height // 2, (y & 3) << 2 | x & 3)
        self._surface.draw(sprite)


def _label(seconds: int) -> str:
    return tr("{seconds} s").format(seconds=seconds)


def _stays_below(points: "list[tuple[int, int]]", left: int, right: int, ceiling: int) -> bool:
    """Tell whether the curve stays below `ceiling` between `left` and `right`."""
    x, y = points[0]
    for end_x, end_y in points:
        if x <= right and end_x >= left:
            highest_at = max(x, left) if y < end_y else min(end_x, right)
            if y + (end_y - y) * (highest_at - x) // (end_x - x or 1) < ceiling:
                return False
        x, y = end_x, end_y
    return True


def _round_up(time_ms: int) -> int:
    """Return the next round number of seconds."""
    seconds = (time_ms + 999) // 1000
    step = 5 if seconds <= 30 else 10 if seconds <= 200 else 100
    return max(1, (seconds + step - 1) // step) * step
