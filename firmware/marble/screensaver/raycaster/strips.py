"""Every column of brick wall that can be seen, scaled and shaded in advance.

A strip runs from the floor up: two pixels of floor, the wall, and two of ceiling. Each reach has a
strip of each kind, first for walls that run south and then for those that run east.

Each reach has its own buffer, since a heap that has long been in use may have no room for all in one.
"""

import framebuf
from micropython import const

from marble.assets import screensaver_scenery as scenery
from marble.screensaver.raycaster.lens import (
    HORIZON,
    LIGHTS,
    LONGEST_REACH,
    PER_REACH,
    half_strip,
    shares_strips,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_KINDS = scenery.BRICK_KINDS
_LONGEST = 2 * max(map(half_strip, range(LONGEST_REACH + 1))) + 1
_DIMMER_EIGHTHS = const(6)  # of the light, on walls that run east, so that corners show


class Strips:
    """The strips and the buffers that make them. Run `bake` to its end before use."""

    def __init__(self) -> None:
        self.by_reach: list[bytearray] = []  # Each has a margin of half a column at both ends.
        texels, colours = scenery.BRICK_TEXELS, len(scenery.BRICK_PALETTES) // (2 * LIGHTS)
        self._bricks = _picture(bytearray(scenery.BRICKS), texels, framebuf.GS8)
        self._palettes = _picture(bytearray(scenery.BRICK_PALETTES), colours, framebuf.RGB565)
        self._column = _picture(bytearray(texels), texels, framebuf.GS8)
        self._palette = _picture(bytearray(2 * colours), colours, framebuf.RGB565)
        self._numbers = _picture(bytearray(_LONGEST), _LONGEST, framebuf.GS8)
        self._scaled = _picture(bytearray(_LONGEST * _KINDS), _LONGEST, framebuf.GS8)

    def bake(self) -> "Iterator[None]":
        """Make the strips, in short steps. They take 1.7 MB, which would be too slow to read from flash."""
        for reach in range(LONGEST_REACH + 1):
            if shares_strips(reach):
                self.by_reach.append(self.by_reach[-1])
                continue
            length = 2 * half_strip(reach) + 1
            below = half_strip(reach) - reach  # rows under the wall's foot
            unused = _LONGEST - length

            # With a column of texels as the palette for a row of texel numbers, `blit` does the scaling.
            texels, height = scenery.BRICK_TEXELS, 2 * reach + 1
            for row in range(length):
                number = 1 + (2 * (row - below) + 1) * (texels - 2) // (2 * height)
                self._numbers.pixel(unused + row, 0, 0 if row < below else min(number, texels - 1))
            for kind in range(_KINDS):
                self._column.blit(self._bricks, 0, -scenery.BRICK_BLUR[reach] * _KINDS - kind)
                self._scaled.blit(self._numbers, -unused, kind, -1, self._column)

            self.by_reach.append(bytearray(2 * (PER_REACH * length + 2 * HORIZON)))
            pixels = memoryview(self.by_reach[-1])[2 * HORIZON :]
            shaded = framebuf.FrameBuffer(pixels, length, PER_REACH, framebuf.RGB565)
            for top, eighths in (0, 8), (_KINDS, _DIMMER_EIGHTHS):
                self._palette.blit(self._palettes, 0, -(scenery.LIGHT[reach] * eighths >> 3))
                shaded.blit(self._scaled, 0, top, -1, self._palette)
            yield


def _picture(pixels: bytearray, width: int, format: int) -> framebuf.FrameBuffer:
    rows = len(pixels) // (2 * width if format == framebuf.RGB565 else width)
    return framebuf.FrameBuffer(pixels, width, rows, format)
