"""The picture from inside. It is made in columns, a band at a time, and goes straight to the LCD.

A band is a `Surface` on its side: each of its rows is a column of the screen, from the floor up, and its
`top` is the first such column. That is the order in which the LCD takes pixels in a portrait rotation.
"""

from array import array

import micropython
from micropython import const

from marble.display.screen import HEIGHT, WIDTH
from marble.display.surface import Surface
from marble.screensaver.raycaster.floor import paint_floor
from marble.screensaver.raycaster.lens import HORIZON
from marble.screensaver.raycaster.rays import LAYERS, RAYS, Rays
from marble.screensaver.raycaster.roll import Roll
from marble.screensaver.raycaster.walls import Walls
from marble.screensaver.space import ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.raycaster.billboard import Billboard
    from marble.screensaver.raycaster.overlay import Overlay
    from marble.screensaver.space import Pose
    from marble.viper import object
    from mazes import Maze
    from sticks3.lcd import Lcd

# A band is the most that the LCD sends while the next is painted. With its copy and its strips, it also stays
# in the processor's 32 kB cache.
_BAND_COLUMNS = const(30)
_BAND_TOPS = tuple(range(0, WIDTH, _BAND_COLUMNS))
_MOST_BILLBOARDS = const(16)
_NO_WALLS = array("i", [0] * WIDTH)


class View:
    """The painter of that picture. For each frame, `aim` it, `add` the billboards and `send` it.

    Run `walls.strips.bake()` to its end before the first.
    """

    def __init__(self, lcd: "Lcd") -> None:
        self._lcd = lcd
        self.band = Surface(HEIGHT, _BAND_COLUMNS)
        self.rays = Rays()
        self.walls = Walls(self.rays, len(self.band.pixels))
        # While the camera stands still: the bare floor behind moving walls, or the picture that rolls.
        self._still = Surface(HEIGHT, WIDTH)
        self.roll = Roll(self._still)
        self.is_rolling = False  # This needs `keep_picture`,
        self.standing = ONE  # and walls that are partly sunk need `keep_floor`.
        self._in_view: list[Billboard] = [None] * _MOST_BILLBOARDS  # type: ignore[list-item]
        self._count = 0  # So many of them are in view, farthest first.

    def aim(self, camera: "Pose", maze: "Maze", seen: bytearray) -> None:
        self.rays.aim(camera, maze, seen)
        self._count = 0

    def add(self, thing: "Billboard", scale: int) -> None:
        if thing.project(self.rays, scale):
            in_view, at = self._in_view, self._count
            while at and in_view[at - 1].depth < thing.depth:
                in_view[at] = in_view[at - 1]
                at -= 1
            in_view[at] = thing
            self._count += 1

    def keep_picture(self) -> None:
        for top in _BAND_TOPS:
            self.band.top = top
            self._paint_maze(self.band)
            self._still.shapes.blit(self.band.shapes, 0, top)

    def keep_floor(self) -> None:
        self.rays.cast(0, RAYS - 1, LAYERS)
        self.walls.choose(0, LAYERS * RAYS - 1)
        paint_floor(self._still, self.rays.fan, _NO_WALLS, HORIZON + 2)

    @micropython.native  # as bytecode, it would take its frame from the heap
    def send(self, rotation: int, upside_down: bool, overlays: "list[Overlay]") -> None:
        """Send the picture, and leave the LCD in `rotation`, which is a landscape one."""
        self._lcd.set_rotation(rotation - 1 ^ 2 * upside_down)
        try:
            self._send_bands(overlays)
        finally:
            self._lcd.set_rotation(rotation)

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _send_bands(self, overlays: "list[Overlay]") -> None:
        """Do not wait for the last band, so that it travels while the next frame begins."""
        band, lcd = self.band, self._lcd
        for top in _BAND_TOPS:
            band.top = top
            if self.is_rolling:
                self.roll.paint(band)
            elif self.standing < ONE:
                # The eye sees over walls of half their height.
                self.walls.paint_sunk(
                    band, self._still, 1 if 2 * self.standing > ONE else LAYERS, self.standing
                )
                self._paint_billboards(band)
            else:
                self._paint_maze(band)
            for overlay in overlays:
                if top < overlay.right and overlay.left < top + _BAND_COLUMNS:
                    overlay.paint(band)
            if not top:
                lcd.begin(0, 0, HEIGHT, WIDTH)
            lcd.write(band.pixels)
            if not top:
                for overlay in overlays:
                    if overlay.right:
                        overlay.work()

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _paint_maze(self, band: Surface) -> None:
        """Cast only this band's rays, so that most of that work too is done while the LCD is sent to."""
        rays, walls, first = self.rays, self.walls, band.top >> 1
        rays.cast(first, first + _BAND_COLUMNS // 2, 1)
        walls.choose(first, first + _BAND_COLUMNS // 2)
        walls.paint(band)
        paint_floor(band, rays.fan, walls.columns, HORIZON)
        if self._count:
            self._paint_billboards(band)

    @micropython.viper
    def _paint_billboards(self, band: object) -> object:
        first = int(band.top)
        in_view, count = self._in_view, int(self._count)
        index = 0
        while index < count:
            thing = in_view[index]
            if first < int(thing.right) and int(thing.left) < first + _BAND_COLUMNS:
                thing.paint(band, self.rays)
            index += 1
