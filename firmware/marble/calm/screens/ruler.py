"""The picture of the ruler. It has no end, so each column is painted as it comes into view.

A pixel's shade is the sum of the light that falls on it and of the plastic's shape there. The column's place
gives the hue. `marble.assets.calm` describes the tables.
"""

import micropython
from micropython import const

from marble.assets import calm
from marble.display.screen import HEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.calm.course import Course
    from marble.viper import object, ptr8, ptr16

# These repeat sizes of the physics and the tables, since viper needs its constants in its own file.
_BLOCK_PX = const(17)
_POST_AT = const(8)  # in its block
_POSTS = const(8)  # in a column
_HEIGHT = const(135)
EDGE_PX = const(14)
CENTIMETRE_PX = const(96)  # The LCD's pixels are 0.104 mm apart, so the marks are true to size.
_NUMBER_AT = const(4)  # from its mark
_DIGIT_PX = const(7)
_BLANK = const(10 * _DIGIT_PX)
_LIGHT_PX = const(384)
_HUES = const(160)
_HUE_PX = const(28)  # So the colours come round in 20 mazes.
_SHADES = const(80)


class Ruler:
    """A board for the scrolling view. Its pixel 0 is the first wall of the first maze."""

    width = 1 << 29
    height = HEIGHT

    def __init__(self, course: "Course") -> None:
        self._course = course
        self._blocks = bytearray(_POSTS)  # those of the column of posts `_post`
        self._post = -1

    @micropython.viper
    def copy_out(self, x: int, y: int, width: int, rows: int, target: object, at: int) -> object:
        """Paint an area into `target`, from its pixel `at` on."""
        pixels, stride = ptr16(target.pixels), int(target.width)
        colours, light = ptr16(calm.COLOURS), ptr8(calm.LIGHT)
        shapes, blocks = ptr8(calm.BLOCKS), ptr8(self._blocks)
        marks, digits = ptr8(calm.MARKS), ptr8(calm.DIGITS)
        first, bottom = y, y + rows
        for column in range(x, x + width):
            write, y = at + column - x, first
            hue, lit = column // _HUE_PX % _HUES * _SHADES, column % _LIGHT_PX * _HEIGHT
            if y < EDGE_PX:
                mark = (column % CENTIMETRE_PX if column >= 0 else CENTIMETRE_PX - 1) * EDGE_PX
                digit = int(_digit_column(column)) * EDGE_PX
                while y < EDGE_PX and y < bottom:
                    pixels[write] = colours[hue + light[lit + y] + marks[mark + y] - digits[digit + y]]
                    write += stride
                    y += 1
            post = (column + _POST_AT) // _BLOCK_PX
            if post != int(self._post):
                self._find_blocks(post)
            while y < bottom:
                row = (y - EDGE_PX + _POST_AT) // _BLOCK_PX
                top = row * _BLOCK_PX + EDGE_PX - _POST_AT
                shape = ((blocks[row] - post) * _BLOCK_PX + column + _POST_AT) * _BLOCK_PX - top
                end = top + _BLOCK_PX if top + _BLOCK_PX < bottom else bottom
                while y < end:
                    pixels[write] = colours[hue + light[lit + y] + shapes[shape + y]]
                    write += stride
                    y += 1

    @micropython.viper
    def _find_blocks(self, post: int) -> object:
        """Give each post of a column the block for the walls that meet at it."""
        course, blocks = self._course, ptr8(self._blocks)
        left, right = int(course.walls(2 * post - 1)), int(course.walls(2 * post + 1))
        middle = int(course.walls(2 * post)) << 1
        for row in range(_POSTS):
            arms = (right & 1) | (middle >> 1 & 2) | (left & 1) << 2 | (middle & 1) << 3
            blocks[row] = arms if arms else (middle & 2) << 3
            left, middle, right = left >> 2, middle >> 2, right >> 2
        self._post = post


@micropython.viper
def _digit_column(x: int) -> int:
    """Return the column of `DIGITS` that the number of the centimetre has at `x`."""
    number, into = x // CENTIMETRE_PX, x % CENTIMETRE_PX - _NUMBER_AT
    if number < 0 or into < 0:
        return _BLANK
    unit = 1
    while unit * 10 <= number:
        unit *= 10
    while unit and into >= _DIGIT_PX:
        unit //= 10
        into -= _DIGIT_PX
    return number // unit % 10 * _DIGIT_PX + into if unit else _BLANK
