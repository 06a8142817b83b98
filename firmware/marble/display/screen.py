"""What the LCD shows: sprites over a canvas. Each area is composed off screen and sent finished."""

import micropython
from micropython import const

from marble.display.surface import Surface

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
        rows = memoryview(self.canvas.pixels)
        self._bands = [rows[start : start + len(whole)] for start in range(0, len(rows), len(whole))]

    def clear(self, colour: int) -> None:
        self.canvas.shapes.fill(colour)
        self.sprites.clear()
        self.stale = True

    def update(self) -> None:
        """Send what has changed among the sprites. Whoever paints on the canvas calls `send`."""
        if self.stale:
            self.stale = False
            self._send_all()
        else:
            for sprite in self.sprites:
                if sprite.changed:
                    self._send_sprite(sprite)

    def _send_all(self) -> None:
        """A band that no sprite reaches into goes straight from the canvas."""
        covered = 0
        for sprite in self.sprites:
            sprite.changed = False
            sprite.shown_x = sprite.x
            sprite.shown_y = sprite.y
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
    def _send_sprite(self, sprite: object) -> object:
        """Where it is and where it was: as one area if the two are close."""
        x, old_x = int(sprite.x), int(sprite.shown_x)
        y, old_y = int(sprite.y), int(sprite.shown_y)
        width, height = int(sprite.width), int(sprite.height)
        sprite.changed = False
        sprite.shown_x = x
        sprite.shown_y = y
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
        """The area grows to multiples of four columns and two rows. The LCD's window then changes seldom."""
        left = x >> 2 << 2 if x > 0 else 0
        top = y >> 1 << 1 if y > 0 else 0
        width = ((x + width + 3) >> 2 << 2 if x + width < WIDTH else WIDTH) - left
        bottom = (y + height + 1) >> 1 << 1 if y + height < HEIGHT else HEIGHT
        if width <= 0 or top >= bottom or bool(self.stale):
            return
        patch = self._patch
        patch.left = left
        patch.width = width
        rows = WIDTH * _PATCH_ROWS // (width if width > 16 else 16) >> 1 << 1
        while top < bottom:
            if rows > bottom - top:
                rows = bottom - top
                if rows & 1:  # the screen's height is odd
                    top -= 1
                    rows += 1
            patch.top = top
            patch.height = rows
            patch.copy(self.canvas)
            for sprite in self.sprites:
                if sprite.opacity:
                    patch.draw(sprite)
            self.lcd.show(left, top, width, rows, self._slices[width * rows >> 3])
            top += rows
