"""The pictures of the small things on a board: the gem, checkpoints, bumpers and pins."""

from PIL import Image

from marble.journey.elements import barrier
from marblestick.assets.drawing import WHITE, Sketch
from marblestick.assets.journey_shapes import DARK, Frames, cut_gem, vanishing

_MIDDLE = 7.5
_SHADOW = 0x00000070


def gem() -> Frames:
    glint = Sketch(15, 15).star(12, 3, (3.2, 0.9), 4, WHITE).image()
    return vanishing(Image.alpha_composite(cut_gem(15, 15), glint), barrier.FRAMES)


def flag() -> Frames:
    """Draw a chequered flag on a pad. When the ball has passed, both turn green."""

    def draw(pad: int, checks: int) -> Image.Image:
        sketch = Sketch(17, 17).box((0, 11, 11, 17), 3, DARK).box((1, 12, 10, 16), 2, pad)
        sketch.box((3, 0, 7, 14), 1, DARK).box((4, 1, 6, 14), 0, 0xE8E0D0FF)
        for column in range(4):
            top = 1 + column // 2
            sketch.box((7 + 2 * column, top - 1, 10 + 2 * column, top + 7), 0, DARK)
            for row in range(3):
                left, ink = 7 + 2 * column, checks if (row + column) % 2 else WHITE
                sketch.box((left, top + 2 * row, left + 2, top + 2 * row + 2), 0, ink)
        return sketch.image()

    return [draw(0x9098A8FF, 0x384058FF), draw(0x58F890FF, 0x18C860FF)]


def bumper() -> Frames:
    def draw(ring: int, cap: int, radius: float) -> Image.Image:
        sketch = Sketch(15, 15).disc(8.3, 8.5, 6.3, _SHADOW).disc(_MIDDLE, _MIDDLE, 7, 0x200808C0)
        sketch.star(_MIDDLE, _MIDDLE, (radius, radius - 1.9), 10, ring)
        sketch.disc(_MIDDLE, _MIDDLE, 4.6, WHITE).disc(_MIDDLE, _MIDDLE, 3.1, cap)
        return sketch.disc(6.6, 6.5, 0.9, 0xFFE0D8FF).image()

    return [draw(0xFF4838FF, 0xE02820FF, 7.1), draw(0xFFF060FF, 0xFFC020FF, 7.9)]


def pin() -> Frames:
    stud = Sketch(8, 8).disc(4.8, 5, 2.9, _SHADOW).disc(4, 4, 3.1, DARK).disc(4, 4, 2.3, 0xD0A040FF)
    return [stud.disc(3.7, 3.6, 1.6, 0xFFF4C0FF).image()]


PICTURES = gem, flag, bumper, pin
