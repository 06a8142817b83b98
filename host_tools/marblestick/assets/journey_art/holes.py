"""What the holes of all worlds share: a bright rim round a dark pit."""

from itertools import cycle

from marble.rules.physics import PITCH_PX
from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_shapes import corners

MIDDLE = PITCH_PX / 2


def rim(light: int, dark: int) -> Sketch:
    sketch = Sketch(PITCH_PX, PITCH_PX).disc(MIDDLE, MIDDLE, 8.5, 0x08041070)
    return sketch.disc(MIDDLE, MIDDLE, 7.9, dark).disc(MIDDLE - 0.2, MIDDLE - 0.3, 7.6, light)


def studs(sketch: Sketch, count: int, size: float, *inks: int, radius: float = 7.1) -> Sketch:
    """Draw discs round the rim, with the inks in turn."""
    for (x, y), ink in zip(corners(MIDDLE, MIDDLE, radius, count, 0.5), cycle(inks)):
        sketch.disc(x, y, size, ink)
    return sketch


def joints(sketch: Sketch, count: int, width: float, ink: int) -> Sketch:
    """Draw lines that cut the rim into pieces."""
    for x, y in corners(MIDDLE, MIDDLE, 8 - width / 2, count, 0.5):
        sketch.line((MIDDLE, MIDDLE, x, y), width, ink)
    return sketch


def pit(sketch: Sketch, side: int, depths: int) -> Sketch:
    """Draw the pit, with the light on its far side."""
    return sketch.disc(MIDDLE, MIDDLE, 6.3, side).disc(MIDDLE - 0.4, MIDDLE - 0.7, 5.5, depths)
