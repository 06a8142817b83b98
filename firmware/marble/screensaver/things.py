"""The things in the maze as the walker sees them: the sign, the smiley, the rat and the rocks."""

from micropython import const

from marble.assets import things
from marble.screensaver.billboard import Billboard, Painter, Sheet
from marble.screensaver.glide import CELL, QUARTER, centre
from marble.screensaver.rays import sine
from marble.screensaver.round import MOST_ROCKS, column_of, row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.glide import Glide
    from marble.screensaver.rays import Rays
    from marble.screensaver.show import Show
    from marble.surface import Surface

_SPIN_FRAME_MS = const(50)
_STRIDE_MS = const(110)


def _sheets(picture: "tuple[tuple[int, int, bytes], ...]") -> "list[Sheet]":
    return [Sheet(*size) for size in picture]


def _reach(thing: Billboard) -> int:
    return thing.reach


def _stand(thing: Billboard, cell: int) -> None:
    thing.x, thing.y = centre(column_of(cell)), centre(row_of(cell))


def _bearing(east: int, south: int) -> int:
    """The angle of a direction, to within five degrees."""
    angle = QUARTER * south // max(1, abs(east) + abs(south))
    return angle if east >= 0 else 2 * QUARTER - angle


class Things:
    def __init__(self, rays: "Rays") -> None:
        self._rays = rays
        self._painter = Painter(rays)
        self._sign = Billboard(_sheets(things.SIGN), CELL * 50 // 100, CELL * 26 // 100)
        self._sign.x, self._sign.y = CELL * 74 // 100, centre(0)
        self._smiley = Billboard(_sheets(things.SMILEY), CELL * 32 // 100, 0)
        self._rat = Billboard(_sheets(things.RAT), CELL * 56 // 100, CELL * -29 // 100)
        rock = _sheets(things.ROCK)
        self._rocks = [Billboard(rock, CELL * 26 // 100, CELL * -7 // 100) for _ in range(MOST_ROCKS)]
        self._all = self._rocks + [self._sign, self._smiley, self._rat]

    def arrange(self, show: "Show") -> None:
        """Call after the rays are aimed."""
        self._sign.size = self._smiley.size = self._rat.size = show.standing()
        _stand(self._smiley, show.round.goal)
        self._smiley.lift = sine(show.clock_ms >> 1) // 48
        self._place_rocks(show)
        if show.rat:
            self._place_rat(show.rat.pose, show.clock_ms)
        for thing in self._all:
            thing.project(self._rays)
        self._all.sort(key=_reach)

    def paint(self, band: "Surface") -> None:
        for thing in self._all:
            if thing.columns and -thing.columns < thing.left - band.top < band.height:
                self._painter.paint(band, thing)

    def _place_rocks(self, show: "Show") -> None:
        for index in range(MOST_ROCKS):
            rock = self._rocks[index]
            rock.size = show.rock_size(index)
            if rock.size:
                _stand(rock, show.round.rocks[index])
                rock.frame = show.clock_ms // _SPIN_FRAME_MS % things.ROCK_FRAMES

    def _place_rat(self, pose: "Glide", clock_ms: int) -> None:
        """Its pictures go clockwise from running straight away, in two strides each."""
        self._rat.x, self._rat.y = pose.x, pose.y
        turned = pose.angle - _bearing(pose.x - self._rays.x, pose.y - self._rays.y)
        view = (turned * things.RAT_VIEWS + 2 * QUARTER) // (4 * QUARTER) % things.RAT_VIEWS
        self._rat.frame = 2 * view + (clock_ms // _STRIDE_MS & 1)
