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


@micropython.viper
def paint_tiles(
    chart: object, scale: object, surface: object, left: int, top: int, right: int, bottom: int
) -> object:
    """Paint those columns and rows of tiles, on a surface that lies at its own `left` and `top` on the plan.

    Neighbours of one kind are one rectangle.
    """
    shapes, starts = surface.shapes, ptr8(scale.starts)
    origin_x, origin_y = int(surface.left), int(surface.top)
    kinds, seen, tiles_across = ptr8(chart.kinds), ptr8(chart.seen), int(chart.maze.width)
    is_hidden, unseen = int(chart.is_hidden), int(UNSEEN)
    palette = ptr16(_PALETTES[is_hidden])
    while top < bottom:
        y, rows = starts[top] - origin_y, starts[top + 1] - starts[top]
        tile = top * tiles_across + left
        kind = kinds[tile] if seen[tile] >= is_hidden else unseen
        first = column = left
        while column < right:
            column += 1
            tile += 1
            next_kind = -1 if column == right else kinds[tile] if seen[tile] >= is_hidden else unseen
            if next_kind != kind:
                shapes.fill_rect(
                    starts[first] - origin_x, y, starts[column] - starts[first], rows, palette[kind]
                )
                first, kind = column, next_kind
        top += 1


@micropython.viper
def paint_ink(chart: object, surface: object, left: int, top: int, width: int, rows: int) -> object:
    """Paint the walker's line in that area of pixels, over the tiles at the chart's own scale."""
    pixels, stride = ptr16(surface.pixels), int(surface.width)
    ink, ink_stride = ptr8(chart.ink), int(chart.scale.width)
    palette = ptr16(_PALETTES[int(chart.is_hidden)])
    read = top * ink_stride + left
    write = (top - int(surface.top)) * stride + left - int(surface.left)
    while rows:
        x = width
        while x:
            x -= 1
            if ink[read + x]:
                pixels[write + x] = palette[ink[read + x]]
        read += ink_stride
        write += stride
        rows -= 1
