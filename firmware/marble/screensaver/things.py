"""The things in the maze as the walker sees them: the sign, the smiley, the rocks and the rat."""

import micropython
from micropython import const

from marble.assets import screensaver_things as things
from marble.screensaver.billboard import Billboard
from marble.screensaver.glide import CELL, ONE, QUARTER, centre, nearest_step
from marble.screensaver.rays import sine
from marble.screensaver.round import ROCKS, column_of, row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.glide import Glide
    from marble.screensaver.rays import Rays
    from marble.screensaver.show import Show
    from marble.viper import object

_SPIN_FRAME_MS = const(50)
_STRIDE_MS = const(110)


def _percent(of_cell: int) -> int:
    return CELL * of_cell // 100


def _bearing(east: int, south: int) -> int:
    """Return the angle of a direction, to within five degrees."""
    angle = QUARTER * south // max(1, abs(east) + abs(south))
    return angle if east >= 0 else 2 * QUARTER - angle


class Things:
    def __init__(self, rays: "Rays") -> None:
        self._rays = rays
        self._sign = Billboard(things.SIGN, _percent(50), _percent(26))
        self._sign.x, self._sign.y = _percent(74), centre(0)
        self._smiley = Billboard(things.SMILEY, _percent(28), 0)
        self._rat = Billboard(things.RAT, _percent(56), _percent(-29))
        self._rocks = [Billboard(things.ROCK, _percent(26), _percent(-5)) for _ in range(ROCKS)]
        # The first `count` are in view, farthest first.
        self._in_view = self._rocks + [self._sign, self._smiley, self._rat]
        self.count = 0

    @micropython.native  # as bytecode, it would take its frame from the heap
    def arrange(self, show: "Show") -> None:
        """List the things in the cells that the rays have just crossed."""
        rays, played = self._rays, show.round
        visits, now = rays.visits, rays.casts
        self.count = 0
        if visits[played.maze.start] == now:
            self._add(self._sign, ONE)
        if visits[played.goal] == now:
            self._smiley.lift = sine(show.clock_ms >> 1) // 48
            self._add_at(self._smiley, played.goal, show.standing())
        for cell in show.rocks:
            if visits[cell] == now:
                self._add_rock(show, cell)
        rat = show.rat  # It is long enough to reach into the cells before and after its own.
        if rat and (visits[rat.last_cell] == now or visits[rat.cell] == now or visits[rat.next_cell] == now):
            self._add_rat(show, rat.pose())

    @micropython.viper
    def paint(self, band: object) -> object:
        first = int(band.top)
        end = first + int(band.height)
        in_view, count = self._in_view, int(self.count)
        index = 0
        while index < count:
            thing = in_view[index]
            if first < int(thing.right) and int(thing.left) < end:
                thing.paint(band, self._rays)
            index += 1

    def _add_rock(self, show: "Show", cell: int) -> None:
        rock = self._rocks[show.rocks.index(cell)]
        rock.frame = show.clock_ms // _SPIN_FRAME_MS % things.ROCK_FRAMES
        self._add_at(rock, cell, show.rock_size(cell))

    def _add_rat(self, show: "Show", pose: "Glide") -> None:
        self._rat.x, self._rat.y = pose.x, pose.y
        turned = pose.angle - _bearing(pose.x - self._rays.x, pose.y - self._rays.y)
        self._rat.frame = 2 * nearest_step(turned, things.RAT_VIEWS) + (show.clock_ms // _STRIDE_MS & 1)
        self._add(self._rat, show.standing())

    def _add_at(self, thing: Billboard, cell: int, scale: int) -> None:
        thing.x, thing.y = centre(column_of(cell)), centre(row_of(cell))
        self._add(thing, scale)

    def _add(self, thing: Billboard, scale: int) -> None:
        if thing.project(self._rays, scale):
            in_view, at = self._in_view, self.count
            while at and in_view[at - 1].depth < thing.depth:
                in_view[at] = in_view[at - 1]
                at -= 1
            in_view[at] = thing
            self.count += 1
