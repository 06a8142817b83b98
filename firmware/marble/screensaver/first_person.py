"""The walker's view. It is made in columns, a band at a time, and goes straight to the LCD."""

from array import array

import micropython
from micropython import const

from marble.display.screen import HEIGHT, WIDTH
from marble.screensaver.band import Band
from marble.screensaver.floor import paint_floor
from marble.screensaver.glide import ONE, QUARTER, ease
from marble.screensaver.lens import HORIZON
from marble.screensaver.rays import LAYERS, RAYS, Rays
from marble.screensaver.roll import Roll
from marble.screensaver.show import RISING, ROLLING, SINKING
from marble.screensaver.things import Things
from marble.screensaver.walls import Walls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.screensaver.hud import Hud
    from marble.screensaver.show import Show
    from sticks3.lcd import Lcd

# A band is two full pieces for SPI. With its copy and its strips, it stays in the processor's 32 kB cache.
# Wider bands would take fewer instructions, but lose more time than that in waiting for the PSRAM.
_BAND_COLUMNS = const(30)
_BAND_TOPS = tuple(range(0, WIDTH, _BAND_COLUMNS))
_STILL_PHASES = (RISING, ROLLING, SINKING)
_NO_WALLS = array("i", [0] * WIDTH)


class FirstPerson:
    """The painter of that view. Run `prepare` to its end before the first frame."""

    def __init__(self, lcd: "Lcd", hud: "Hud", strip_pixels: bytearray) -> None:
        self._write, self._set_rotation = lcd.write, lcd.set_rotation
        self._begin = lcd.begin
        self._hud = hud
        self._band = Band(_BAND_COLUMNS)
        self.rays = Rays()
        self.walls = Walls(self.rays, len(self._band.pixels), strip_pixels)
        self._things = Things(self.rays)
        # One look-up in each band is quicker than seven.
        self._maze_parts = self.walls.paint, self.rays.fan, self.walls.columns, self._things
        self._still_show: Show | None = None
        self._still_began_ms = 0
        self._phase = self._standing = 0

    def prepare(self) -> "Iterator[None]":
        # While the camera stands still: the bare floor behind moving walls, or the picture that rolls.
        self._still = Band(WIDTH)
        self._roll = Roll(self._still)
        yield
        self._hud.attach(self._band)
        yield
        yield from self.walls.strips.bake()

    def frame(self, show: "Show", rotation: int) -> None:
        """Send a picture, and leave the LCD in `rotation`."""
        if self._look_out(show):
            self._set_rotation(rotation - 1 ^ 2 * show.upside_down)
            try:
                self._send()
            finally:
                self._set_rotation(rotation)

    def _look_out(self, show: "Show") -> bool:
        """Find what is in view. Return False if this took so long that the frame must end."""
        self._phase = show.phase
        self._standing = show.standing()
        if show.phase not in _STILL_PHASES:
            self._look(show, 1)
        elif show is not self._still_show or show.began_ms() != self._still_began_ms:
            self._make_still(show)
            return False
        elif show.phase == ROLLING:
            self._roll.turn_to(2 * QUARTER * ease(show.progress()) >> 12)
        else:
            self._things.arrange(show)
        return True

    def _look(self, show: "Show", layers: int) -> None:
        self.rays.cast(show.camera, show.round.maze, layers)
        self.walls.choose(layers * RAYS)
        self._things.arrange(show)

    def _make_still(self, show: "Show") -> None:
        self._still_show, self._still_began_ms = show, show.began_ms()
        if show.phase == ROLLING:
            self._look(show, 1)
            for top in _BAND_TOPS:
                self._band.top = top
                self._paint_maze(self._band)
                self._still.shapes.blit(self._band.shapes, 0, top)
        else:
            self._look(show, LAYERS)
            paint_floor(0, 0, self._still, self.rays.fan, _NO_WALLS, HORIZON + 2)

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _send(self) -> None:
        band, write, pixels = self._band, self._write, self._band.pixels
        strip, small_map = self._hud.strip, self._hud.map
        strip_after, strip_before = strip.left - _BAND_COLUMNS, strip.right
        map_after, map_before = small_map.left - _BAND_COLUMNS, small_map.right
        self._begin(0, 0, HEIGHT, WIDTH)
        for top in _BAND_TOPS:
            band.top = top
            if self._standing < ONE:
                self._paint_sunk_maze(band)
            elif self._phase == ROLLING:
                self._roll.paint(band)
            else:
                self._paint_maze(band)
            if strip_after < top < strip_before:
                strip.paint(band)
            if map_after < top < map_before:
                small_map.paint(band)
            write(pixels)

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _paint_maze(self, band: Band) -> None:
        paint_walls, fan, wall_columns, things = self._maze_parts
        paint_walls(band)
        paint_floor(0, 0, band, fan, wall_columns, HORIZON)
        if things.count:
            things.paint(band)

    def _paint_sunk_maze(self, band: Band) -> None:
        layers = 1 if 2 * self._standing > ONE else LAYERS  # the eye sees over walls of half their height
        self.walls.paint_sunk(band, self._still, layers, self._standing)
        self._things.paint(band)
