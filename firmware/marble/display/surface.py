"""Pixels in memory, and the kernels that copy and blend them.

Viper keeps only a function's first three variables in registers. So a kernel's busiest come first.
"""

import framebuf
import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr8, ptr16

# Viper needs these constants of `sprite` and `ball_sprite` in this file.
_OWN_COLOURS = const(-1)
_SHADED = const(-2)
_OPAQUE = const(32)


class Surface:
    """A rectangle of pixels at `left`, `top`. Only `shapes` counts from the rectangle's own corner."""

    def __init__(self, width: int, height: int, pixels: "bytearray | None" = None) -> None:
        self.width = width
        self.height = height
        self.left = self.top = 0
        self.first = 0  # the index of its first pixel in `pixels`; only a `Window` has another
        self.pixels = pixels or bytearray(2 * width * height)
        self.shapes = framebuf.FrameBuffer(self.pixels, width, height, framebuf.RGB565)

    @micropython.viper
    def copy(self, source: object) -> object:
        """Fill the surface from a larger one."""
        x, y = int(self.left) - int(source.left), int(self.top) - int(source.top)
        source.copy_out(x, y, self.width, self.height, self, 0)

    @micropython.viper
    def copy_out(self, x: int, y: int, width: int, rows: int, target: object, at: int) -> object:
        """Write an area of the surface into another, from its pixel `at` on."""
        stride = int(self.width)
        copy_area(y * stride + x, at, self.pixels, stride, target.pixels, target.width, width, rows)

    @micropython.viper
    def draw(self, sprite: object) -> object:
        """Blend in as much of a sprite as falls on this surface."""
        x, y = int(sprite.x) - int(self.left), int(sprite.y) - int(self.top)
        pixels, width, rows = self.pixels, self.width, self.height
        blend(sprite.offset, sprite.colour, sprite.opacity, x, y, sprite, pixels, self.first, width, rows)


@micropython.viper
def copy_area(
    read: int, write: int, source: object, stride: int, target: object, new_stride: int, width: int, rows: int
) -> object:
    """Copy rows that lie `stride` pixels apart, so that they lie `new_stride` apart."""
    out_of = ptr16(source)
    into = ptr16(target)
    while rows:
        row_end = write + width
        fours_end = row_end - 3
        while write < fours_end:
            into[write] = out_of[read]
            into[write + 1] = out_of[read + 1]
            into[write + 2] = out_of[read + 2]
            into[write + 3] = out_of[read + 3]
            write += 4
            read += 4
        while write < row_end:
            into[write] = out_of[read]
            write += 1
            read += 1
        read += stride - width
        write += new_stride - width
        rows -= 1


@micropython.viper
def blend(
    read: int,
    colour: int,
    cover: int,
    x: int,
    y: int,
    sprite: object,
    target: object,
    first: int,
    stride: int,
    rows: int,
) -> object:
    """Draw a sprite at `x`, `y` on pixels that begin at `first`, and are `stride` wide and `rows` high.

    `read`, `colour` and `cover` begin as the sprite's offset, colour and opacity.
    """
    if cover == 0 or x >= stride or y >= rows:
        return
    width, height = int(sprite.width), int(sprite.height)
    left = 0 - x if x < 0 else 0
    top = 0 - y if y < 0 else 0
    columns = (width if width < stride - x else stride - x) - left
    rows = (height if height < rows - y else rows - y) - top
    if columns <= 0 or rows <= 0:
        return
    pixels, data = ptr16(target), ptr8(sprite.data)
    corner, opacity = read, cover
    plane = width * height if colour == _OWN_COLOURS else 0
    is_shaded = colour == _SHADED
    if is_shaded:
        covers_of, colours_of, marks_of, sphere_of = sprite.tables
        covers, colours, marks = ptr8(covers_of), ptr16(colours_of), ptr8(marks_of)
        sphere, spin = ptr16(sphere_of), int(sprite.spin)
    read += top * width + left
    shift = first + (y + top) * stride + x + left - read  # from a place in the sprite to its pixel
    while rows:
        end = read + columns
        while read < end:
            cover = data[read]
            if cover:
                if is_shaded:
                    colour = colours[marks[sphere[read - corner] + spin] << 8 | cover]
                    cover = covers[cover]
                elif plane:
                    colour = data[read + plane] | data[read + plane + plane] << 8
                cover = cover * opacity >> 5
                if cover & _OPAQUE:
                    pixels[read + shift] = colour
                else:
                    over = colour >> 8 | colour << 8
                    under = pixels[read + shift]
                    under = under >> 8 | under << 8
                    red_blue = under & 0xF81F
                    red_blue += ((over & 0xF81F) - red_blue) * cover + 0x8010 >> 5
                    green = under & 0x07E0
                    green += ((over & 0x07E0) - green) * cover + 0x0200 >> 5
                    mixed = red_blue & 0xF81F | green & 0x07E0
                    pixels[read + shift] = mixed >> 8 | mixed << 8
            read += 1
        read += width - columns
        shift += stride - width
        rows -= 1
