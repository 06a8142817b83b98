"""A ray for every other column finds the walls that the camera sees. Walls are thin lines."""

from array import array

import micropython
from micropython import const

from marble.assets import screensaver_scenery as scenery
from marble.display.screen import WIDTH
from marble.screensaver.glide import QUARTER
from marble.screensaver.lens import FOCAL_PX, WALL_PX
from marble.screensaver.round import HEIGHT as TILES_DOWN
from marble.screensaver.round import WIDTH as TILES_ACROSS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.glide import Glide
    from marble.viper import object, ptr8, ptr32
    from mazes import Maze

RAYS = const(121)  # the last is just off the screen, so that every odd column lies between two
LAYERS = const(4)  # the most walls seen one behind another, over low ones

_SINES = array("h", scenery.SINES)
_ALL_ROUND = const(1023)
_TILES = TILES_ACROSS * TILES_DOWN
_HALF_WALL = 16 * WALL_PX // 2


def sine(angle: int) -> int:
    """Return the sine in 4096ths."""
    return _SINES[angle & _ALL_ROUND]


def cosine(angle: int) -> int:
    return _SINES[angle + QUARTER & _ALL_ROUND]


class Rays:
    def __init__(self) -> None:
        self.x = self.y = 0
        self.ahead_x = self.ahead_y = 0  # a cell long
        # For the kernels, as x and y: the eye, the first ray and the step to the next. A ray ends a cell
        # ahead, and is in 256 times finer units.
        self.fan = array("i", [0] * 6)
        # At `layer * RAYS + ray`, nearest layer first: the reach in sixteenths of a pixel, or 0 for no wall,
        # shifted by 13; 4096 if the wall runs east; and the place along it.
        self.hits = array("i", [0] * (LAYERS * RAYS))
        self.visits = bytearray(_TILES)  # for each cell, the last cast that crossed it
        self.casts = 0

    def cast(self, camera: "Glide", maze: "Maze", layers: int) -> None:
        self.x = self.fan[0] = camera.x
        self.y = self.fan[1] = camera.y
        self.ahead_x, self.ahead_y = cosine(camera.angle), sine(camera.angle)
        self._spread(2, self.ahead_x, -self.ahead_y)
        self._spread(3, self.ahead_y, self.ahead_x)
        self.casts = self.casts + 1 & 255
        self._follow(maze.tiles, layers * RAYS)

    def _spread(self, index: int, ahead: int, right: int) -> None:
        step = self.fan[index + 2] = (right << 9) // FOCAL_PX
        self.fan[index] = (ahead << 8) - step * (WIDTH - 1) // 4

    @micropython.viper
    def _follow(self, maze_tiles: object, end: int) -> object:
        """Follow each ray from cell to cell. `lead` cross-multiplies distances to find the next edge."""
        tiles = ptr8(maze_tiles)
        hits = ptr32(self.hits)
        fan = ptr32(self.fan)
        visits = ptr8(self.visits)
        stamp = int(self.casts)
        down = int(TILES_ACROSS)
        size = int(_TILES)
        half_wall = int(_HALF_WALL)
        home = ((fan[1] >> 12) * down + (fan[0] >> 12) << 1) + down + 1
        ray = 0
        while ray < RAYS:
            run_x = fan[2] + ray * fan[4] >> 8
            run_y = fan[3] + ray * fan[5] >> 8
            gap_x = 4096 - (fan[0] & 4095)
            gap_y = 4096 - (fan[1] & 4095)
            move_x = 1
            move_y = down
            if run_x < 0:
                run_x, gap_x, move_x = 0 - run_x, 4097 - gap_x, -1
            if run_y < 0:
                run_y, gap_y, move_y = 0 - run_y, 4097 - gap_y, 0 - down
            cell = home
            at = ray
            while at < end:
                visits[cell] = stamp
                lead = gap_y * run_x - gap_x * run_y
                if lead > 0:
                    move, gap, run = move_x, gap_x, run_x
                    axis = 0
                    onward = move_y
                    gap_x += 4096
                else:
                    move, gap, run = move_y, gap_y, run_y
                    axis = 4096
                    onward = 0 - move_x
                    gap_y += 4096
                cell += move + move
                if tiles[cell - move]:
                    place = (lead if onward < 0 else 0 - lead) // run
                    hits[at] = half_wall * run // gap << 13 | axis | place & 4095
                    at += RAYS
                    if cell < 0 or cell >= size or tiles[cell]:  # that was the border
                        break
            while at < end:
                hits[at] = 0
                at += RAYS
            ray += 1
