"""Finds the wall that each column of the screen sees. Walls are the thin lines between cells."""

from array import array

import micropython
from micropython import const

from marble.assets import scenery
from marble.screensaver.glide import QUARTER
from marble.screensaver.lens import FINE, FOCAL_PX, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.glide import Glide
    from marble.viper import object, ptr8, ptr16

RAYS = const(240)
LAYERS = const(6)  # the most walls seen one behind another, over low ones

_SINES = array("h", scenery.SINES)
_ALL_ROUND = const(1023)
_HALF_WALL = FINE * WALL_PX // 2


def sine(angle: int) -> int:
    """In 4096ths."""
    return _SINES[angle & _ALL_ROUND]


def cosine(angle: int) -> int:
    return _SINES[angle + QUARTER & _ALL_ROUND]


class Rays:
    """Results are at `layer * RAYS + column`; the nearest wall is in layer 0."""

    def __init__(self) -> None:
        self.reaches = array("H", bytes(2 * LAYERS * RAYS))  # in `FINE` parts of a pixel; 0 for no wall
        self.places = array("H", bytes(2 * LAYERS * RAYS))  # along the wall in 12 bits; above them, its axis
        self.x = self.y = 0
        self.ahead_x = self.ahead_y = 0  # a cell long
        # The first ray, and the step to the next, in 256 times finer units. A ray ends a cell ahead.
        self.first_x = self.first_y = self.step_x = self.step_y = 0

    def aim(self, camera: "Glide") -> None:
        self.x, self.y = camera.x, camera.y
        self.ahead_x, self.ahead_y = cosine(camera.angle), sine(camera.angle)
        self.step_x = (-self.ahead_y << 8) // FOCAL_PX
        self.step_y = (self.ahead_x << 8) // FOCAL_PX
        self.first_x = (self.ahead_x << 8) - self.step_x * (RAYS - 1) // 2
        self.first_y = (self.ahead_y << 8) - self.step_y * (RAYS - 1) // 2

    @micropython.viper
    def cast(self, maze: object, layers: int) -> object:
        """Steps from cell to cell. `lead` says which edge comes first, by cross-multiplying the distances."""
        tiles = ptr8(maze.tiles)
        reaches = ptr16(self.reaches)
        places = ptr16(self.places)
        x, y = int(self.x), int(self.y)
        fine_x, fine_y = int(self.first_x), int(self.first_y)
        step_x, step_y = int(self.step_x), int(self.step_y)
        down = int(maze.width)
        size = down * int(maze.height)
        end = layers * RAYS
        half_wall = int(_HALF_WALL)
        home = ((y >> 12) * down + (x >> 12) << 1) + down + 1
        column = 0
        while column < RAYS:
            run_x, run_y = fine_x >> 8, fine_y >> 8
            gap_x, gap_y = 4096 - (x & 4095), 4096 - (y & 4095)
            move_x, move_y = 1, down
            if run_x < 0:
                run_x, gap_x, move_x = 0 - run_x, 4097 - gap_x, -1
            if run_y < 0:
                run_y, gap_y, move_y = 0 - run_y, 4097 - gap_y, 0 - down
            cell = home
            at = column
            while at < end:
                lead = gap_y * run_x - gap_x * run_y
                if lead > 0:
                    move, gap, run = move_x, gap_x, run_x
                    sideways = move_y
                    axis = 0
                    gap_x += 4096
                else:
                    move, gap, run = move_y, gap_y, run_y
                    sideways = move_x
                    axis = 4096
                    gap_y += 4096
                    lead = 0 - lead
                cell += move + move
                if tiles[cell - move]:
                    reaches[at] = half_wall * run // gap
                    place = lead // run  # to the next corner
                    places[at] = (place if sideways < 0 else 0 - place) & 4095 | axis
                    at += RAYS
                    if cell < 0 or cell >= size or tiles[cell]:  # that was the border
                        break
            while at < end:
                reaches[at] = 0
                at += RAYS
            fine_x += step_x
            fine_y += step_y
            column += 1
