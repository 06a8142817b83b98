"""The painter of a chart, at any scale."""

from array import array

import micropython

from marble.display.colours import rgb
from marble.screensaver.chart import UNSEEN
from marble.screensaver.islands import MOST_ISLANDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr8, ptr16

# In the order of the chart's kinds.
_OPEN = 0x100C08, 0xB05838, 0x403830
_HIDDEN = 0x302820, 0xF09868, 0x585040  # Here the floor must stand out from what is unseen.
_TILES = 0x100C08, 0x289850, 0x4890F8, 0xE84038, 0x882020
_INKS = 0xF8D840, 0x50D8F8, 0x70E0A0, 0xF86078
# Further islands take these again, mixed with grey.
_ISLANDS = 0x3878F8, 0xD848E0, 0xE8E8F0, 0x00B0A8, 0xF89818, 0x8858F0, 0xA8C820, 0x90B8F8, 0x30B848, 0xF890B8
_GREYS = 0xF8F8F8, 0x303030, 0x909090


def _palette(first: "tuple[int, ...]") -> "array[int]":
    mixed = [(code >> 1 & 0x7F7F7F) + (grey >> 1) for grey in _GREYS for code in _ISLANDS]
    codes = list(first + _TILES + _INKS + _ISLANDS) + mixed[: MOST_ISLANDS - len(_ISLANDS)]
    return array("H", [rgb(code) for code in codes])


_PALETTES = _palette(_OPEN), _palette(_HIDDEN)
_NO_INK = bytes(256)


@micropython.viper
def paint(
    chart: object, scale: object, surface: object, left: int, top: int, width: int, rows: int
) -> object:
    """Paint that area of the plan, on a surface that lies at its own `left` and `top` on the plan.

    The walker's line is shown only at the chart's own scale.
    """
    pixels, stride = ptr16(surface.pixels), int(surface.width)
    tiles, tiles_across = ptr8(scale.tiles), int(chart.maze.width)
    kinds, seen = ptr8(chart.kinds), ptr8(chart.seen)
    is_hidden, unseen = int(chart.is_hidden), int(UNSEEN)
    palette = ptr16(_PALETTES[is_hidden])
    ink_stride = int(scale.width) if scale is chart.scale else 0
    ink = ptr8(chart.ink if ink_stride else _NO_INK)
    write = (top - int(surface.top)) * stride - int(surface.left)
    right, bottom = left + width, top + rows
    column = colour = 0
    while top < bottom:
        first_tile, read = tiles[top] * tiles_across, top * ink_stride
        x, column = left, -1
        while x < right:
            if tiles[x] != column:
                column = tiles[x]
                tile = first_tile + column
                colour = palette[kinds[tile] if seen[tile] >= is_hidden else unseen]
            kind = ink[read + x]
            pixels[write + x] = palette[kind] if kind else colour
            x += 1
        write += stride
        top += 1
