"""The things in the maze as the camera sees them: the sign, the smiley, the rocks and the rat."""

import micropython
from micropython import const

from marble.assets import screensaver_signs as signs
from marble.assets import screensaver_things as things
from marble.assets.screensaver_rat import RAT
from marble.assets.screensaver_rock import ROCK
from marble.screensaver.raycaster.billboard import Billboard, by_light
from marble.screensaver.round import MOST_ROCKS
from marble.screensaver.space import CELL, ONE, QUARTER, nearest_step, sine, x_of, y_of
from marble.text.languages import ENGLISH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.raycaster.view import View
    from marble.screensaver.show import Show
    from marble.screensaver.space import Pose

_SPIN_FRAME_MS = const(50)
_STRIDE_MS = const(110)
_PALETTES = by_light(things.PALETTES)
_SIGN_PALETTES = by_light(signs.PALETTES)


def _percent(of_cell: int) -> int:
    return CELL * of_cell // 100


def _bearing(east: int, south: int) -> int:
    """Return the angle of a direction, to within five degrees."""
    angle = QUARTER * south // max(1, abs(east) + abs(south))
    return angle if east >= 0 else 2 * QUARTER - angle


class Things:
    def __init__(self, view: "View") -> None:
        self._view = view
        self._sign = Billboard(signs.SIGNS[ENGLISH], _SIGN_PALETTES, _percent(50), _percent(26))
        self._sign.x, self._sign.y = _percent(74), _percent(50)
        self._smiley = Billboard(things.SMILEY, _PALETTES, _percent(28), 0)
        self._rat = Billboard(RAT, _PALETTES, _percent(56), _percent(-29))
        self._rocks = [Billboard(ROCK, _PALETTES, _percent(26), _percent(-5)) for _ in range(MOST_ROCKS)]

    def speak(self, language: str) -> None:
        self._sign.sizes = signs.SIGNS.get(language, signs.SIGNS[ENGLISH])

    @micropython.native  # as bytecode, it would take its frame from the heap
    def add_to_view(self, show: "Show") -> None:
        """Add them all, but for those in cells that have never been seen."""
        view, maze, seen = self._view, show.round.maze, show.chart.seen
        standing = show.standing()
        view.add(self._sign, ONE)
        smiley, goal = self._smiley, show.round.goal
        if seen[goal]:
            smiley.x, smiley.y = x_of(maze, goal), y_of(maze, goal)
            smiley.lift = sine(show.clock_ms >> 1) // 48
            view.add(smiley, standing)
        for index in range(len(show.rocks)):
            rock, cell = self._rocks[index], show.rocks[index]
            if seen[cell]:
                rock.x, rock.y = x_of(maze, cell), y_of(maze, cell)
                rock.frame = show.clock_ms // _SPIN_FRAME_MS % things.ROCK_FRAMES
                view.add(rock, show.rock_size(cell))
        rat = show.rat
        if rat is not None and (seen[rat.move.cell] or seen[rat.walker.cell]):
            self._place_rat(rat, show)
            view.add(self._rat, standing)

    def _place_rat(self, pose: "Pose", show: "Show") -> None:
        self._rat.x, self._rat.y = pose.x, pose.y
        turned = pose.angle - _bearing(pose.x - show.camera.x, pose.y - show.camera.y)
        self._rat.frame = 2 * nearest_step(turned, things.RAT_VIEWS) + (show.clock_ms // _STRIDE_MS & 1)
