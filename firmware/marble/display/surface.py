"""A surface is pixels in memory, with the kernels that copy and blend them."""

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
_MARKS_MASK = const(1023)


class Surface:
    """`left` and `top` place it on the screen for `draw` and `copy`. `shapes` draws from its own corner."""

    def __init__(self, width: int, height: int, pixels: "bytearray | None" = None) -> None:
        self.width = width
        self.height = height
        self.left = self.top = 0
        self.pixels = pixels or bytearray(2 * width * height)
        self.shapes = framebuf.FrameBuffer(self.pixels, width, height, framebuf.RGB565)

    @micropython.viper
    def copy(self, source: object) -> object:
        """This fills the surface from a larger one. Its width must be a multiple of four."""
        into = ptr16(self.pixels)
        out_of = ptr16(source.pixels)
        width = int(self.width)
        stride = int(source.width)
        read = (int(self.top) - int(source.top)) * stride + int(self.left) - int(source.left)
        write = 0
        end = width * int(self.height)
        while write < end:
            row_end = write + width
            while write < row_end:
                into[write] = out_of[read]
                into[write + 1] = out_of[read + 1]
                into[write + 2] = out_of[read + 2]
                into[write + 3] = out_of[read + 3]
                write += 4
                read += 4
            read += stride - width

    @micropython.viper
    def draw(self, sprite: object) -> object:
        """This blends as much of a sprite as falls on this surface."""
        opacity = int(sprite.opacity)
        if opacity == 0:
            return
        y = int(sprite.y) - int(self.top)
        height = int(sprite.height)
        row = 0 - y if y < 0 else 0
        end_row = int(self.height) - y
        if end_row > height:
            end_row = height
        if row >= end_row:
            return
        x = int(sprite.x) - int(self.left)
        width = int(sprite.width)
        stride = int(self.width)
        first = 0 - x if x < 0 else 0
        columns = (width if width < stride - x else stride - x) - first
        if columns <= 0:
            return
        pixels = ptr16(self.pixels)
        data = ptr8(sprite.data)
        colour = int(sprite.colour)
        start = int(sprite.offset)
        plane = width * height if colour == _OWN_COLOURS else 0
        is_shaded = colour == _SHADED
        if is_shaded:
            tables = sprite.tables
            covers, colours, marks = ptr8(tables[0]), ptr16(tables[1]), ptr8(tables[2])
            sphere, spin, corner = ptr16(tables[3]), int(sprite.spin), start
        start += row * width + first
        shift = (y + row) * stride + x + first - start  # It leads from a place in the sprite to its pixel.
        while row < end_row:
            read = start
            end = start + columns
            while read < end:
                cover = data[read]
                if cover:
                    if is_shaded:
                        colour = colours[marks[sphere[read - corner] - spin & _MARKS_MASK] << 8 | cover]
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
            start += width
            shift += stride - width
            row += 1
