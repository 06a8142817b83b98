"""Shapes that Journey's boards and its screens share."""

import math

from PIL import Image

from marblestick.assets.drawing import Point, Sketch

Frames = list[Image.Image]

DARK = 0x181010FF

# A cut gem, in a square of side 1: its outline, and then each facet with its ink.
_OUTLINE = ((0.24, 0.12), (0.76, 0.12), (0.98, 0.4), (0.5, 0.96), (0.02, 0.4))
_FACETS = (
    (((0.28, 0.19), (0.72, 0.19), (0.89, 0.4), (0.5, 0.86), (0.11, 0.4)), 0xF04890FF),
    (((0.28, 0.19), (0.72, 0.19), (0.89, 0.4), (0.11, 0.4)), 0xFFA0C8FF),
    (((0.33, 0.4), (0.67, 0.4), (0.5, 0.86)), 0xFF80B8FF),
    (((0.28, 0.19), (0.5, 0.19), (0.33, 0.4), (0.11, 0.4)), 0xFFF0F8FF),
)


def around(x: float, y: float, radius: float, turn: float) -> Point:
    """Return the point on a circle that is this share of a turn clockwise from the top."""
    angle = math.tau * turn
    return round(x + radius * math.sin(angle), 3), round(y - radius * math.cos(angle), 3)


def corners(x: float, y: float, radius: float, count: int, steps: float = 0) -> list[Point]:
    """Return the corners of a regular polygon, clockwise. The first is so many steps past the top."""
    return [around(x, y, radius, (index + steps) / count) for index in range(count)]


def faded(image: Image.Image, share: float) -> Image.Image:
    image.putalpha(image.getchannel("A").point(lambda value: round(value * share)))
    return image


def turned(image: Image.Image, quarters: int) -> Image.Image:
    return image.rotate(-90 * quarters)


def vanishing(image: Image.Image, count: int) -> Frames:
    """Return frames in which the picture fades in a burst of sparks. The last is empty."""
    frames, middle = [image], image.width / 2
    for frame in range(1, count - 1):
        gone, sparks = frame / (count - 1), Sketch(*image.size)
        for x, y in corners(middle, middle, (middle - 2) * (0.4 + 0.9 * gone), 5):
            sparks.star(x, y, (3.6 - 2 * gone, 0.9), 4)
        frames.append(Image.alpha_composite(faded(image.copy(), (1 - gone) ** 2), sparks.image()))
    return [*frames, Image.new("RGBA", image.size)]


def cut_gem(width: int, height: int) -> Image.Image:
    sketch = Sketch(width, height)
    for points, ink in (_OUTLINE, 0x400820FF), *_FACETS:
        sketch.polygon([(x * width, y * height) for x, y in points], ink)
    return sketch.image()
