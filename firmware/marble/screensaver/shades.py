"""Distance darkens everything alike, by way of a palette for each level of light."""

import framebuf

from marble.assets import scenery
from marble.screensaver.lens import LIGHTS, LONGEST_REACH


class Shades:
    def __init__(self, palettes: bytes) -> None:
        """`palettes` has `LIGHTS` of one size, darkest first."""
        size = len(palettes) // LIGHTS
        self._palettes = [
            framebuf.FrameBuffer(bytearray(palettes[at : at + size]), size // 2, 1, framebuf.RGB565)
            for at in range(0, len(palettes), size)
        ]

    def palette(self, reach_px: int, dimmer: int = 0) -> framebuf.FrameBuffer:
        """For what is as far away as a wall of this reach. `dimmer` takes away that many eighths."""
        return self._palettes[scenery.LIGHT[min(reach_px, LONGEST_REACH)] * (8 - dimmer) >> 3]
