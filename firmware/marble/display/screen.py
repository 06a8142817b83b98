"""Sprites over a canvas. Each area is composed in memory, and sent finished."""

import micropython
from micropython import const

from marble.display.surface import Surface, blend, copy_area

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.sprite import Sprite
    from marble.viper import object
    from sticks3.lcd import Lcd

WIDTH = const(240)
HEIGHT = const(135)
_PATCH_ROWS = const(8)  # of full width: just under the 4092 bytes that SPI sends in one piece
_BACKLIGHT_PERCENT = (3, 10, 22, 42, 70, 100)  # the eye's steps are ratios


def rotation(flip: bool) -> int:
    return 3 if flip else 1


def backlight_percent(brightness: int) -> int:
    """Return the backlight for a setting from 1 to 5, or for 0, which is a dimmed screen."""
    return _BACKLIGHT_PERCENT[brightness]


class Screen:
    def __init__(self, lcd: "Lcd") -> None:
        self.lcd = lcd
        self.canvas = Surface(WIDTH, HEIGHT)
        self.sprites: list[Sprite] = []  # back to front
        self.stale = True  # the next update sends everything
        self._patch = bytearray(2 * WIDTH * _PATCH_ROWS)
        # Slicing allocates, so areas are sent in multiples of 8 pixels, from slices made here.
        whole = memoryview(self._patch)
        self._slices = [whole[:size] for size in range(0, len(whole) + 1, 16)]
        rows = memoryview(self.canvas.pixels)
        self._bands = [rows[start : start + len(whole)] for start in range(0, len(rows), len(whole))]

    def clear(self, colour: int) -> None:
        self.canvas.shapes.fill(colour)
        self.sprites.clear()
        self.stale = True

    def invalidate(self) -> None:
        """Make the next update send the whole canvas."""
        self.stale = True

    def lend(self) -> None:
        """Let the caller draw on the LCD itself. The canvas is not sent until it is invalidated."""
        self.stale = False

    def update(self) -> None:
        """Send everything if the canvas is stale, and otherwise the sprites that have changed."""
        if self.stale:
            self.stale = False
            self._send_all()
        else:
            self.send_changes()

    def _send_all(self) -> None:
        """Send the whole screen. A band with no sprite in it goes straight from the canvas."""
        covered = 0
        for sprite in self.sprites:
            sprite.mark_shown()
            if sprite.opacity and -sprite.height < sprite.y < HEIGHT:
                first, last = max(0, sprite.y) // _PATCH_ROWS, (sprite.y + sprite.height - 1) // _PATCH_ROWS
                covered |= (2 << min(last, len(self._bands))) - (1 << first)
        follows_covered = covered << 1 | 1
        for band, pixels in enumerate(self._bands):
            top = band * _PATCH_ROWS
            if covered >> band & 1:
                self.send(0, top, WIDTH, _PATCH_ROWS)
                continue
            if follows_covered >> band & 1:
                self.lcd.begin(0, top, WIDTH, HEIGHT - top)
            self.lcd.write(pixels)
        self.lcd.end()

    @micropython.viper
    def send_changes(self) -> object:
        """Send where each changed sprite was and where it is. Areas that overlap go as one.

        With an odd height, an area keeps its size while it moves, so the LCD's window is set half as often.
        """
        left = top = right = bottom = 0
        for sprite in self.sprites:
            if not sprite.changed:
                continue
            sprite.changed = False
            x, y = int(sprite.shown_x), int(sprite.shown_y)
            width, height = int(sprite.width), int(sprite.height)
            new_x, new_y = int(sprite.x), int(sprite.y)
            sprite.shown_x = new_x
            sprite.shown_y = new_y
            for _ in range(2):
                if left - width < x and x < right and top - height < y and y < bottom:
                    left = x if x < left else left
                    top = y if y < top else top
                    right = x + width if x + width > right else right
                    bottom = y + height if y + height > bottom else bottom
                else:
                    if right > left:
                        self.send(left, top, right - left, bottom - top | 1)
                    left, top = x, y
                    right, bottom = x + width, y + height
                x, y = new_x, new_y
        if right > left:
            self.send(left, top, right - left, bottom - top | 1)

    @micropython.viper
    def send(self, x: int, y: int, width: int, height: int) -> object:
        """Send a part of the canvas. The area grows to even edges and a multiple of four columns."""
        left = x >> 1 << 1 if x > 0 else 0
        top = y >> 1 << 1 if y > 0 else 0
        width = ((x + width if x + width < WIDTH else WIDTH) - left + 3) >> 2 << 2
        bottom = (y + height + 1) >> 1 << 1 if y + height < HEIGHT else HEIGHT
        if width <= 0 or top >= bottom or bool(self.stale):
            return
        if left > WIDTH - width:
            left = WIDTH - width
        patch = self._patch
        rows = WIDTH * _PATCH_ROWS // (width if width > 16 else 16) >> 1 << 1
        while top < bottom:
            if rows > bottom - top:
                rows = bottom - top
                if rows & 1:  # the screen's height is odd
                    top -= 1
                    rows += 1
            copy_area(top * WIDTH + left, 0, self.canvas.pixels, WIDTH, patch, width, width, rows)
            for sprite in self.sprites:
                opacity = sprite.opacity
                if opacity:
                    x, y = int(sprite.x) - left, int(sprite.y) - top
                    blend(sprite.offset, sprite.colour, opacity, x, y, sprite, patch, 0, width, rows)
            self.lcd.show(left, top, width, rows, self._slices[width * rows >> 3])
            top += rows
