"""Shapes that Journey's boards and its screens share."""

import math

from PIL import Image

from marblestick.assets.drawing import Sketch

# A cut gem, in a square of side 1: its outline, and then each facet with its ink.
_OUTLINE = (0.24, 0.12, 0.76, 0.12, 0.98, 0.4, 0.5, 0.96, 0.02, 0.4)
_FACETS = (
    ((0.28, 0.19, 0.72, 0.19, 0.89, 0.4, 0.5, 0.86, 0.11, 0.4), 0xE02878FF),
    ((0.28, 0.19, 0.72, 0.19, 0.89, 0.4, 0.11, 0.4), 0xFF78B0FF),
    ((0.33, 0.4, 0.67, 0.4, 0.5, 0.86), 0xFF5098FF),
    ((0.28, 0.19, 0.5, 0.19, 0.33, 0.4, 0.11, 0.4), 0xFFE0F0FF),
)


def corners(x: float, y: float, radius: float, count: int, turn: float = 0) -> list[float]:
    """The result is the corners of a regular polygon, clockwise from the top."""
    angles = [2 * math.pi * (index + turn) / count for index in range(count)]
    return [round(part, 3) for a in angles for part in (x + radius * math.sin(a), y - radius * math.cos(a))]


def faded(image: Image.Image, share: float) -> Image.Image:
    image.putalpha(image.getchannel("A").point(lambda value: round(value * share)))
    return image


def cut_gem(width: int, height: int) -> Image.Image:
    sketch = Sketch(width, height)
    for points, ink in (_OUTLINE, 0x400820FF), *_FACETS:
        sketch.polygon([value * (width, height)[index % 2] for index, value in enumerate(points)], ink)
    return sketch.image()
