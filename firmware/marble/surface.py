"""Pixels in memory, and the kernels that copy and blend them."""

import framebuf
import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr8, ptr16


class Surface:
    """`left` and `top` place it on the screen for `draw` and `copy`. `shapes` draws from its own corner."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.left = self.top = 0
        self.pixels = bytearray(2 * width * height)
        self.shapes = framebuf.FrameBuffer(self.pixels, width, height, framebuf.RGB565)

    @micropython.viper
    def copy(self, source: object) -> object:
        """Fill this surface from a larger one. Its width must be even."""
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
                write += 2
                read += 2
            read += stride - width

    @micropython.viper
    def draw(self, sprite: object) -> object:
        """Blend as much of a sprite as falls on this surface."""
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
        plane = width * height if colour < 0 else 0
        over = (colour >> 8 & 0xFF) | (colour & 0xFF) << 8
        offset = int(sprite.offset)
        while row < end_row:
            read = offset + row * width + first
            write = (y + row) * stride + x + first
            end = read + columns
            while read < end:
                cover = data[read] * opacity >> 5
                if cover:
                    if plane:
                        over = data[read + plane] << 8 | data[read + plane + plane]
                    mixed = over
                    if cover < 32:
                        under = pixels[write]
                        under = under >> 8 | (under & 0xFF) << 8
                        red_blue = (over & 0xF81F) * cover + (under & 0xF81F) * (32 - cover) + 0x8010
                        green = (over & 0x07E0) * cover + (under & 0x07E0) * (32 - cover) + 0x0200
                        mixed = (red_blue >> 5 & 0xF81F) | (green >> 5 & 0x07E0)
                    pixels[write] = mixed >> 8 | (mixed & 0xFF) << 8
                read += 1
                write += 1
            row += 1
