"""The walker's view. It is made in columns, a band at a time, and goes straight to the LCD.

A band is a `Surface` on its side: each of its rows is a column of the screen, from the floor up, and its
`top` is the first such column. That is the order in which the LCD takes pixels in a portrait rotation.
"""

from array import array

from micropython import const

from marble.display.screen import HEIGHT, WIDTH
from marble.display.surface import Surface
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
    from marble.screensaver.hud import Hud
    from marble.screensaver.show import Show
    from sticks3.lcd import Lcd

_BAND_COLUMNS = const(60)  # small enough to stay in the processor's cache, and four full pieces for SPI
_BAND_TOPS = tuple(range(0, WIDTH, _BAND_COLUMNS))
_STILL_PHASES = (RISING, ROLLING, SINKING)
_NO_WALLS = array("i", [0] * WIDTH)


class FirstPerson:
    """Exhaust `walls.strips.bake` before the first frame."""

    def __init__(self, lcd: "Lcd", hud: "Hud") -> None:
        self._lcd = lcd
        self._hud = hud
        self._band = Surface(HEIGHT, _BAND_COLUMNS)
        self.rays = Rays()
        self.walls = Walls(self.rays, len(self._band.pixels))
        self._things = Things(self.rays)
        # While the camera stands still: the bare floor behind moving walls, or the picture that rolls.
        self._still = Surface(HEIGHT, WIDTH)
        self._still_show: Show | None = None
        self._still_began_ms = 0
        self._roll = Roll(self._still)
        self._phase = self._standing = 0

    def frame(self, show: "Show", rotation: int) -> None:
        """`rotation` is the LCD's, and it is left so."""
        if self._prepare(show):
            self._lcd.set_rotation(rotation - 1 ^ 2 * show.upside_down)
            try:
                self._send()
            finally:
                self._lcd.set_rotation(rotation)

    def _prepare(self, show: "Show") -> bool:
        """Returns False if that was a frame's work in itself."""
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
            paint_floor(self._still, self.rays.fan, _NO_WALLS, HORIZON + 2)

    def _send(self) -> None:
        self._lcd.begin(0, 0, HEIGHT, WIDTH)
        band = self._band
        for top in _BAND_TOPS:
            band.top = top
            if self._standing < ONE:
                self._paint_sunk_maze(band)
            elif self._phase == ROLLING:
                self._roll.paint(band)
            else:
                self._paint_maze(band)
            if not self._hud.is_empty:
                self._hud.paint(band)
            self._lcd.write(band.pixels)
        self._lcd.end()

    def _paint_maze(self, band: Surface) -> None:
        self.walls.paint(band)
        paint_floor(band, self.rays.fan, self.walls.columns, HORIZON)
        if self._things.count:
            self._things.paint(band)

    def _paint_sunk_maze(self, band: Surface) -> None:
        layers = 1 if 2 * self._standing > ONE else LAYERS  # the eye sees over walls of half their height
        self.walls.paint_sunk(band, self._still, layers, self._standing)
        self._things.paint(band)
