"""The burst of stars at the goal."""

from marble import colours
from marble.assets import pictures
from marble.screen import HEIGHT, WIDTH
from marble.sprite import OPAQUE, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screen import Screen

# Where each ends up, in pixels towards the middle of the screen.
_FLIGHTS = ((74, -6), (48, 14), (66, 42), (30, 34), (30, 70), (2, 48), (-10, 18))
_SIZES = 4


class Sparks:
    def __init__(self) -> None:
        tints = colours.ACCENT, colours.TEXT, colours.GOOD
        self._stars = [Sprite(pictures.SPARKS, tints[index % 3]) for index in range(len(_FLIGHTS))]
        self._x = self._y = 0

    def light(self, screen: "Screen", x: int, y: int) -> None:
        self._x, self._y = x, y
        self.fly(0)
        screen.sprites.extend(self._stars)

    def fly(self, progress: int) -> None:
        """`progress` runs from 0 to 256. They start fast, slow down, twinkle and fade."""
        left = max(0, 256 - progress)
        reach = 256 - left * left // 256
        reach_x = reach if self._x < WIDTH // 2 else -reach
        reach_y = reach if self._y < HEIGHT // 2 else -reach
        for index in range(len(_FLIGHTS)):
            x, y = _FLIGHTS[index]
            star = self._stars[index]
            star.place(
                self._x + x * reach_x // 256, self._y + y * reach_y // 256, (index + progress // 24) % _SIZES
            )
            star.fade(min(OPAQUE, left // 3))
