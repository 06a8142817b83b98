"""Brick walls. Every column of them is one copy, from a strip that is already scaled and shaded."""

import io

import framebuf
import micropython
from micropython import const

from marble.assets import scenery
from marble.screensaver.lens import LONGEST_REACH
from marble.screensaver.shades import Shades

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.screensaver.rays import Rays
    from marble.surface import Surface
    from marble.viper import object, ptr8, ptr16

_COLUMN = const(135)  # pixels
_HORIZON = const(67)
_SIDE_DIMMER = const(2)  # walls that run east are darker, so that corners show
# A ray that moves this far along the wall from the last one sees upright joints faintly, or not at all.
_FAINT_JOINTS = const(56)
_NO_JOINTS = const(170)


class Walls:
    """Exhaust `bake` before `paint`."""

    def __init__(self, rays: "Rays") -> None:
        self._rays = rays
        self._strips: list[bytearray] = []  # for each reach: every kind of column, on both axes
        # A stream's `write` takes an offset and a length, so it is a memcpy that needs no slice.
        self._stream = io.BytesIO()

    def bake(self) -> "Iterator[None]":
        """Make the strips in short steps. They take 1.3 MB, which would be too slow to read from flash."""
        shades = Shades(scenery.BRICK_PALETTES)
        kinds, texels = scenery.BRICK_KINDS, scenery.BRICK_TEXELS
        bricks = memoryview(bytearray(scenery.BRICKS))
        longest = 2 * LONGEST_REACH + 1
        row_texels, indexes = bytearray(longest), bytearray(longest * kinds)
        for reach in range(LONGEST_REACH + 1):
            height = 2 * reach + 1
            for row in range(height):
                row_texels[row] = (2 * row + 1) * texels // (2 * height)
            rows = framebuf.FrameBuffer(row_texels, height, 1, framebuf.GS8)
            scaled = framebuf.FrameBuffer(indexes, height, kinds, framebuf.GS8)
            for kind in range(kinds):
                at = (scenery.BRICK_BLUR[reach] * kinds + kind) * texels
                # With a column of texels as its palette, `blit` scales it.
                scaled.blit(rows, 0, kind, -1, framebuf.FrameBuffer(bricks[at:], texels, 1, framebuf.GS8))
            strips = bytearray(4 * height * kinds)
            shaded = framebuf.FrameBuffer(strips, height, 2 * kinds, framebuf.RGB565)
            shaded.blit(scaled, 0, 0, -1, shades.palette(reach))
            shaded.blit(scaled, 0, kinds, -1, shades.palette(reach, _SIDE_DIMMER))
            self._strips.append(strips)
            yield

    def paint(self, band: "Surface", backdrop: "Surface", layers: int, standing: int) -> None:
        """Fill the band with the backdrop, and that much of the walls over it."""
        self._stream.seek(0)
        self._stream.write(backdrop.pixels, 2 * _COLUMN * (band.top - backdrop.top), len(band.pixels))  # type: ignore[call-arg]
        while layers:
            layers -= 1
            self._copy_strips(band, layers, standing)
        self._stream.seek(0)
        self._stream.readinto(band.pixels)

    @micropython.viper
    def _copy_strips(self, band: object, layer: int, standing: int) -> object:
        reaches = ptr16(self._rays.reaches)
        places = ptr16(self._rays.places)
        kind_at = ptr8(scenery.BRICK_KIND_AT)
        kinds = int(scenery.BRICK_KINDS)
        longest = int(LONGEST_REACH)
        strips = self._strips
        stream = self._stream
        at = layer * 240 + int(band.top)
        end = int(band.height) * _COLUMN
        last = places[at - 1 if at else 1]
        column = 0
        while column < end:
            reach = reaches[at] >> 4
            if reach:
                if reach > longest:
                    reach = longest
                place = places[at]
                stride = (place - last if place - last & 2048 == 0 else last - place) & 2047
                last = place
                kind = kind_at[
                    (place >> 4 & 127)
                    + (0 if stride < _FAINT_JOINTS else 128 if stride < _NO_JOINTS else 256)
                ]
                height = reach + reach + 1
                count = height * standing >> 12
                source = (kind + (place >> 12) * kinds + 1) * height - count
                row = _HORIZON - reach
                if row < 0:
                    source -= row
                    count += row
                    row = 0
                if count > _COLUMN:
                    count = _COLUMN
                if count > 0:
                    stream.seek(column + row << 1)
                    stream.write(strips[reach], source << 1, count << 1)
            column += _COLUMN
            at += 1
