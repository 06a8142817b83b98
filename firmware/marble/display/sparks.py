"""The stars that burst from the goal."""

from marble.assets import pictures
from marble.display import colours
from marble.display.screen import HEIGHT, WIDTH
from marble.display.sprite import OPAQUE, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.screen import Screen

# Where each ends up, in pixels towards the middle of the screen.
_FLIGHTS = ((74, -6), (48, 14), (66, 42), (30, 34), (30, 70), (2, 48), (-10, 18))
_TINTS = colours.ACCENT, colours.TEXT, colours.GOOD
_SIZES = 4
_STAGGER = 12  # they leave one by one, since stars that overlap are each drawn many times
_LIFE = 256 - _STAGGER * len(_FLIGHTS)


class Sparks:
    def __init__(self) -> None:
        self._stars: list[Sprite] = []
        self._x = self._y = 0

    def light(self, screen: "Screen", x: int, y: int) -> "Iterator[None]":
        """Make the stars, one in each step of this job."""
        for index in range(len(self._stars), len(_FLIGHTS)):
            yield
            self._stars.append(Sprite(pictures.SPARKS, _TINTS[index % 3]))
        self._x, self._y = x, y
        for star in self._stars:
            star.opacity = 0
        screen.sprites.extend(self._stars)

    def fly(self, progress: int, half: int) -> None:
        """Move half of the stars. As `progress` runs to 256 they slow down, twinkle and fade."""
        for index in range(half, len(_FLIGHTS), 2):
            left = _LIFE + _STAGGER * index - progress
            if left < _LIFE:
                self._move(index, left if left > 0 else 0)

    def _move(self, index: int, left: int) -> None:
        reach = 256 - 224 * left * left // (_LIFE * _LIFE)
        x, y = _FLIGHTS[index]
        x = self._x + (x if self._x < WIDTH // 2 else -x) * reach // 256
        y = self._y + (y if self._y < HEIGHT // 2 else -y) * reach // 256
        self._stars[index].place(x, y, left // 20 % _SIZES)
        self._stars[index].fade(min(OPAQUE, left // 2))
