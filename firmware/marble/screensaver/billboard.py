"""Flat pictures that stand in the maze and face the camera."""

import framebuf
import micropython
from micropython import const

from marble.assets import things
from marble.screen import HEIGHT, WIDTH
from marble.screensaver.glide import CELL, ONE
from marble.screensaver.lens import FINE, FOCAL_PX, HORIZON, WALL_PX
from marble.screensaver.shades import Shades

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.rays import Rays
    from marble.viper import object, ptr8, ptr16

_NEAREST = CELL // 5
_CLEAR = const(0x1FF8)  # magenta, which index 0 is in every palette


class Sheet:
    """The frames of a picture at one size."""

    def __init__(self, width: int, height: int, indexes: bytes) -> None:
        self.width = width
        self.height = height
        self.columns = framebuf.FrameBuffer(bytearray(indexes), height, len(indexes) // height, framebuf.GS8)


class Billboard:
    def __init__(self, sheets: "list[Sheet]", width: int, lift: int) -> None:
        """`sheets` run from small to large. `lift` is the height of its middle above the eye."""
        self._sheets = sheets
        self._width = width
        self.lift = lift
        self.x = self.y = self.frame = 0
        self.size = ONE
        # As `project` leaves it: no columns if it is out of sight.
        self.sheet = sheets[0]
        self.reach = self.left = self.columns = self.bottom = self.rows = 0

    def project(self, rays: "Rays") -> None:
        east, south = self.x - rays.x, self.y - rays.y
        depth = east * rays.ahead_x + south * rays.ahead_y >> 12
        self.columns = 0
        if depth > _NEAREST:
            self._scale(depth)
            self._place(depth, south * rays.ahead_x - east * rays.ahead_y >> 12)

    def _scale(self, depth: int) -> None:
        self.reach = FINE * WALL_PX * CELL // 2 // depth
        self.columns = (self._width * self.size >> 12) * FOCAL_PX // depth
        for sheet in self._sheets:
            self.sheet = sheet
            if sheet.width >= self.columns:
                break
        self.rows = self.columns * self.sheet.height // self.sheet.width

    def _place(self, depth: int, aside: int) -> None:
        self.left = WIDTH + 1 + 2 * FOCAL_PX * aside // depth - self.columns >> 1
        self.bottom = 2 * HORIZON + 2 + 2 * FOCAL_PX * self.lift // depth - self.rows >> 1
        if not (self.rows and -self.rows < self.bottom < HEIGHT):
            self.columns = 0


class Painter:
    """`blit` does the work on every pixel: a picture's column serves as the palette of a list of its rows."""

    def __init__(self, rays: "Rays") -> None:
        self._rays = rays
        self._shades = Shades(things.PALETTES)
        self._column = framebuf.FrameBuffer(bytearray(2 * 256), 256, 1, framebuf.RGB565)
        self._rows = bytearray(HEIGHT)
        self._first_rows = [framebuf.FrameBuffer(self._rows, n + 1, 1, framebuf.GS8) for n in range(HEIGHT)]

    @micropython.viper
    def paint(self, band: object, thing: object) -> object:
        """Those of its columns that are in the band, and nearer than the wall."""
        first = int(band.top)
        left, columns = int(thing.left), int(thing.columns)
        column = left if left > first else first
        end = first + int(band.height)
        if end > left + columns:
            end = left + columns
        walls = ptr16(self._rays.reaches)
        reach = int(thing.reach)
        while column < end and walls[column] >= reach:
            column += 1
        if column >= end:
            return
        sheet = thing.sheet
        bottom, rows = int(thing.bottom), int(thing.rows)
        step = (int(sheet.height) << 12) // rows
        source = step >> 1
        if bottom < 0:
            source -= bottom * step
            rows += bottom
            bottom = 0
        if rows > int(band.width):
            rows = int(band.width)
        sources = ptr8(self._rows)
        row = 0
        while row < rows:
            sources[row] = source >> 12
            source += step
            row += 1
        scaled = self._first_rows[rows - 1]
        palette = self._shades.palette(reach >> 4)
        coloured = self._column
        width = int(sheet.width)
        frame = int(thing.frame) * width
        last = -1
        while column < end:
            if walls[column] < reach:
                source = frame + (2 * (column - left) + 1) * width // (2 * columns)
                if source != last:
                    last = source
                    coloured.blit(sheet.columns, 0, 0 - source, -1, palette)
                band.shapes.blit(scaled, bottom, column - first, _CLEAR, coloured)
            column += 1
