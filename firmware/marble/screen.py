"""What the LCD shows: sprites over a canvas. Each area is composed off screen and sent finished."""

import micropython
from micropython import const

from marble.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.sprite import Sprite
    from marble.viper import object
    from sticks3.lcd import Lcd

WIDTH = const(240)
HEIGHT = const(135)
_PATCH_ROWS = const(8)  # of full width: just under the 4092 bytes that SPI sends in one piece
_BACKLIGHT_PERCENT = (3, 10, 22, 42, 70, 100)  # the eye's steps are ratios


def rotation(flip: bool) -> int:
    return 3 if flip else 1


def backlight_percent(brightness: int) -> int:
    """For a setting from 1 to 5, or 0 for a dimmed screen."""
    return _BACKLIGHT_PERCENT[brightness]


class Screen:
    def __init__(self, lcd: "Lcd") -> None:
        self.lcd = lcd
        self.canvas = Surface(WIDTH, HEIGHT)
        self.sprites: list[Sprite] = []  # back to front
        self.stale = True  # the next update sends everything
        self._patch = Surface(WIDTH, _PATCH_ROWS)
        # Slicing allocates, so areas are sent in multiples of 8 pixels, from slices made here.
        whole = memoryview(self._patch.pixels)
        self._slices = [whole[:size] for size in range(0, len(whole) + 1, 16)]

    def clear(self, colour: int) -> None:
        self.canvas.shapes.fill(colour)
        self.sprites.clear()
        self.stale = True

    def update(self) -> None:
        """Send what has changed among the sprites. Whoever paints on the canvas calls `send`."""
        if self.stale:
            self.stale = False
            self.send(0, 0, WIDTH, HEIGHT)
        else:
            for sprite in self.sprites:
                if sprite.changed:
                    self._send_sprite(sprite)
        for sprite in self.sprites:
            sprite.changed = False
            sprite.shown_x = sprite.x
            sprite.shown_y = sprite.y

    @micropython.viper
    def _send_sprite(self, sprite: object) -> object:
        """Where it is and where it was: as one area if the two are close."""
        x, old_x = int(sprite.x), int(sprite.shown_x)
        y, old_y = int(sprite.y), int(sprite.shown_y)
        width, height = int(sprite.width), int(sprite.height)
        apart_x = x - old_x if x > old_x else old_x - x
        apart_y = y - old_y if y > old_y else old_y - y
        if apart_x < width and apart_y < height:
            x = x if x < old_x else old_x
            y = y if y < old_y else old_y
            width += apart_x
            height += apart_y
        else:
            self.send(old_x, old_y, width, height)
        self.send(x, y, width, height)

    @micropython.viper
    def send(self, x: int, y: int, width: int, height: int) -> object:
        left = x >> 3 << 3 if x > 0 else 0
        top = y if y > 0 else 0
        width = ((x + width + 7) >> 3 << 3 if x + width < WIDTH else WIDTH) - left
        bottom = y + height if y + height < HEIGHT else HEIGHT
        if width <= 0 or top >= bottom or bool(self.stale):
            return
        patch = self._patch
        patch.left = left
        patch.width = width
        rows = WIDTH * _PATCH_ROWS // width
        self.lcd.begin(left, top, width, bottom - top)
        while top < bottom:
            if rows > bottom - top:
                rows = bottom - top
            patch.top = top
            patch.height = rows
            patch.copy(self.canvas)
            for sprite in self.sprites:
                patch.draw(sprite)
            self.lcd.write(self._slices[width * rows >> 3])
            top += rows
        self.lcd.end()
