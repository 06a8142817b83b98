"""Every column of brick wall that can be seen, scaled and shaded in advance.

A strip runs from the floor up: two pixels of floor, the wall, and two of ceiling. For each reach in turn
there is a strip of each kind, first for walls that run south and then for those that run east.
"""

import framebuf
from micropython import const

from marble.assets import screensaver_scenery as scenery
from marble.screensaver.lens import HORIZON, LIGHTS, LONGEST_REACH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

PER_REACH = 2 * scenery.BRICK_KINDS
MARGIN = const(2)

_DIMMER_EIGHTHS = const(6)  # of the light, on walls that run east, so that corners show


def start_of(reach: int) -> int:
    """In pixels. There is room before the first strip, so that a whole column can be cut around any."""
    return HORIZON + PER_REACH * reach * (reach + 2 * MARGIN)


class Strips:
    """Exhaust `bake` before use."""

    def __init__(self) -> None:
        self.pixels = bytearray(2 * start_of(LONGEST_REACH + 1))
        self._bricks = memoryview(bytearray(scenery.BRICKS))
        self._palettes = memoryview(bytearray(scenery.BRICK_PALETTES))

    def bake(self) -> "Iterator[None]":
        """In short steps. They take 1.3 MB, which would be too slow to read from flash."""
        for reach in range(LONGEST_REACH + 1):
            length = 2 * (reach + MARGIN) + 1
            scaled = self._scaled(reach, length)
            pixels = memoryview(self.pixels)[2 * start_of(reach) :]
            shaded = framebuf.FrameBuffer(pixels, length, PER_REACH, framebuf.RGB565)
            light = scenery.LIGHT[reach]
            shaded.blit(scaled, 0, 0, -1, self._palette(light))
            shaded.blit(scaled, 0, scenery.BRICK_KINDS, -1, self._palette(light * _DIMMER_EIGHTHS >> 3))
            yield

    def _scaled(self, reach: int, length: int) -> framebuf.FrameBuffer:
        """With a column of texels as the palette for a list of texel numbers, `blit` does the scaling."""
        kinds, texels = scenery.BRICK_KINDS, scenery.BRICK_TEXELS
        height = 2 * reach + 1
        wall = [1 + (2 * row + 1) * (texels - 2) // (2 * height) for row in range(height)]
        numbers = framebuf.FrameBuffer(
            bytearray([0] * MARGIN + wall + [texels - 1] * MARGIN), length, 1, framebuf.GS8
        )
        scaled = framebuf.FrameBuffer(bytearray(length * kinds), length, kinds, framebuf.GS8)
        for kind in range(kinds):
            column = self._bricks[(scenery.BRICK_BLUR[reach] * kinds + kind) * texels :]
            scaled.blit(numbers, 0, kind, -1, framebuf.FrameBuffer(column, texels, 1, framebuf.GS8))
        return scaled

    def _palette(self, light: int) -> framebuf.FrameBuffer:
        size = len(self._palettes) // LIGHTS
        return framebuf.FrameBuffer(self._palettes[light * size :], size // 2, 1, framebuf.RGB565)
