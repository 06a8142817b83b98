"""What the holes of all worlds share: a bright rim round a dark pit."""

from marble.rules.physics import PITCH_PX
from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_shapes import corners

MIDDLE = PITCH_PX / 2


def rim(light: int, dark: int) -> Sketch:
    sketch = Sketch(PITCH_PX, PITCH_PX).disc(MIDDLE, MIDDLE, 8.5, 0x08041070)
    return sketch.disc(MIDDLE, MIDDLE, 7.9, dark).disc(MIDDLE - 0.2, MIDDLE - 0.3, 7.6, light)


def studs(sketch: Sketch, count: int, size: float, *inks: int, radius: float = 7.1) -> Sketch:
    """Draw discs round the rim, with the inks in turn."""
    points = corners(MIDDLE, MIDDLE, radius, count, 0.5)
    for index in range(count):
        sketch.disc(points[2 * index], points[2 * index + 1], size, inks[index % len(inks)])
    return sketch


def joints(sketch: Sketch, count: int, width: float, ink: int) -> Sketch:
    """Draw lines that cut the rim into pieces."""
    points = corners(MIDDLE, MIDDLE, 8 - width / 2, count, 0.5)
    for index in range(count):
        sketch.line((MIDDLE, MIDDLE, *points[2 * index : 2 * index + 2]), width, ink)
    return sketch


def pit(sketch: Sketch, side: int, depths: int) -> Sketch:
    """Draw the pit, with the light on its far side."""
    return sketch.disc(MIDDLE, MIDDLE, 6.3, side).disc(MIDDLE - 0.4, MIDDLE - 0.7, 5.5, depths)
