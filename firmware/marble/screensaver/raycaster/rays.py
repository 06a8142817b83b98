"""Rays that find the walls in view, one for every other column. Walls are thin lines."""

from array import array

import micropython
from micropython import const

from marble.display.screen import WIDTH
from marble.screensaver.raycaster.lens import FOCAL_PX, WALL_PX
from marble.screensaver.space import cosine, sine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr8, ptr32

RAYS = const(121)  # The last is just off the screen, so that every odd column lies between two.
LAYERS = const(4)  # the most walls seen one behind another, over low ones

_HALF_WALL = 16 * WALL_PX // 2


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
        self._tiles = self._seen = bytearray()
        self._tiles_across = self._tile_count = 0

    @micropython.viper
    def aim(self, camera: object, maze: object, seen: object) -> object:
        """Say where the next rays start. They will set `seen` to 1 for each tile that is in plain view."""
        x, y, angle = camera.x, camera.y, camera.angle
        ahead_x, ahead_y = int(cosine(angle)), int(sine(angle))
        self.x, self.y = x, y
        self.ahead_x = ahead_x
        self.ahead_y = ahead_y
        self._tiles, self._tiles_across, self._seen = maze.tiles, maze.width, seen
        self._tile_count = len(maze.tiles)
        fan, focal, last = ptr32(self.fan), int(FOCAL_PX), int(WIDTH) - 1
        fan[0] = int(x)
        fan[1] = int(y)
        fan[4] = (0 - ahead_y << 9) // focal
        fan[5] = (ahead_x << 9) // focal
        fan[2] = (ahead_x << 8) - (fan[4] * last >> 2)
        fan[3] = (ahead_y << 8) - (fan[5] * last >> 2)

    @micropython.viper
    def cast(self, ray: int, last: int, layers: int) -> object:
        """Follow the rays from `ray` to `last`, cell by cell. `lead` tells which edge a ray meets next."""
        tiles = ptr8(self._tiles)
        hits = ptr32(self.hits)
        fan = ptr32(self.fan)
        seen = ptr8(self._seen)
        end = layers * RAYS
        down = int(self._tiles_across)
        size = int(self._tile_count)
        half_wall = int(_HALF_WALL)
        home = ((fan[1] >> 12) * down + (fan[0] >> 12) << 1) + down + 1
        ray_x, ray_y = fan[2] + ray * fan[4], fan[3] + ray * fan[5]
        east_gap, south_gap = 4096 - (fan[0] & 4095), 4096 - (fan[1] & 4095)
        while ray <= last:
            run_x = ray_x >> 8
            run_y = ray_y >> 8
            gap_x = east_gap
            gap_y = south_gap
            move_x = 1
            move_y = down
            if run_x < 0:
                run_x, gap_x, move_x = 0 - run_x, 4097 - gap_x, -1
            if run_y < 0:
                run_y, gap_y, move_y = 0 - run_y, 4097 - gap_y, 0 - down
            cell = home
            at = ray
            while True:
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
                side = cell + move
                if at == ray:
                    seen[cell] = 1
                    seen[side] = 1
                cell = side + move
                if tiles[side]:
                    if at == ray:  # the posts at the wall's ends
                        seen[side + onward] = 1
                        seen[side - onward] = 1
                    place = (lead if onward < 0 else 0 - lead) // run
                    hits[at] = half_wall * run // gap << 13 | axis | place & 4095
                    at += RAYS
                    if at >= end or cell < 0 or cell >= size or tiles[cell]:  # enough, or the border
                        break
            while at < end:
                hits[at] = 0
                at += RAYS
            ray += 1
            ray_x += fan[4]
            ray_y += fan[5]
