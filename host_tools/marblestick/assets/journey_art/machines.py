"""The pictures of what moves by itself, blows or pulls."""

from PIL import Image

from marble.journey.elements import fan as fan_rules
from marble.journey.elements import turnstile as turnstile_rules
from marble.rules.physics import CELL_PX, PITCH_PX, WALL_PX
from marblestick.assets.drawing import WHITE, Sketch
from marblestick.assets.journey_shapes import DARK, Frames, around, corners, turned

_MIDDLE = 7.5
_STEEL = 0xC8D8F0FF
_DULL_STEEL = 0x7888A8FF
_BLADE = ((0, 0), (3, -0.09), (5.2, -0.05), (6.4, 0.02), (6.6, 0.1), (4, 0.06))  # radius, and part of a turn
_ARROWHEAD = ((7.3, 0.5), (13.6, 0.5), (10.2, 0.8))  # radius, and part of a quarter turn


def rail() -> Frames:
    """Draw a toothed rack in a groove, which joins the next one."""
    sketch = Sketch(17, 17).box((0, 6, 17, 11), 0, 0x10081080).box((0, 11, 17, 12), 0, 0xFFFFFF38)
    for x in range(0, 17, 3):
        sketch.box((x, 7, x + 1.4, 10), 0, 0xA8B0C8FF)
    return [sketch.image(), sketch.image().transpose(Image.Transpose.TRANSPOSE)]


def slider() -> Frames:
    block = Sketch(15, 15).box((0, 0, 15, 15), 2, DARK).box((1, 1, 14, 14), 1.2, _DULL_STEEL)
    block.box((1, 1, 13, 12), 1.2, WHITE).box((2, 2, 13, 12), 0.6, _STEEL)
    for x, y in (3, 3), (11, 3), (3, 10), (11, 10):
        block.box((x, y, x + 1, y + 1), 0, 0x485070FF)
    block.polygon(corners(7.5, 7, 4, 4), 0x485878FF).polygon(corners(7.5, 7, 2.6, 4), 0x48A8F8FF)
    return [block.image()]


def turnstile() -> Frames:
    def draw(turn: float) -> Image.Image:
        sketch, tips = Sketch(32, 32), corners(16, 16, 14.3, 4, turn)
        for width, ink in (3.25, DARK), (2, 0xE8F0FFFF):
            sketch.line(tips[::2], width, ink).line(tips[1::2], width, ink)
        sketch.disc(16, 16, 3.9, DARK).disc(16, 16, 3, _STEEL)
        return sketch.polygon(corners(16, 16, 2.4, 4, turn), 0x2880E0FF).image()

    return [draw(frame / turnstile_rules.FRAMES) for frame in range(turnstile_rules.FRAMES)]


def turntable() -> Frames:
    """Draw arrows on the floor, between the arms at rest, to show which way a turnstile goes."""
    sketch = Sketch(32, 32).disc(16, 16, 16, 0xFFFFFF48).disc(16, 16, 15, 0x10081048)
    for quarter in range(4):
        bend = [around(16, 16, 10.5, (quarter + turn) / 4) for turn in (0.2, 0.35, 0.5)]
        head = [around(16, 16, radius, (quarter + turn) / 4) for radius, turn in _ARROWHEAD]
        sketch.line(bend, 1.8, 0xFFE8C0C0).polygon(head, 0xFFE8C0C0)
    return [sketch.image(), sketch.image().transpose(Image.Transpose.FLIP_LEFT_RIGHT)]


def fan() -> Frames:
    def draw(frame: int) -> Image.Image:
        sketch = Sketch(15, 15).disc(_MIDDLE, _MIDDLE, 7.3, 0x182028FF)
        sketch.polygon((8, 1.6, 15, 0.5, 15, 14.5, 8, 13.4), 0x182028FF)
        for blade in range(4):
            turn = (blade + frame / fan_rules.FRAMES) / 4
            outline = [around(_MIDDLE, _MIDDLE, radius, turn + lead) for radius, lead in _BLADE]
            sketch.polygon(outline, 0xD8F0FFFF)
        return sketch.disc(_MIDDLE, _MIDDLE, 1.4, 0xF8C860FF).image()

    frames = [draw(frame) for frame in range(fan_rules.FRAMES)]
    return [turned(frame, quarters) for quarters in range(4) for frame in frames]


def wind() -> Frames:
    points = (5.5, 3.5, 10, 7.5, 5.5, 11.5)
    image = Sketch(15, 15).line(points, 3.4, 0x08142C90).line(points, 1.6, 0xE8F8FFC8).image()
    return [turned(image, quarters) for quarters in range(4)] + [Sketch(15, 15).image()]


def magnet() -> Frames:
    sketch = Sketch(15, 15)
    for edge, body, poles in (1, DARK, DARK), (0, 0xF84840FF, 0xF0F4F8FF):
        sketch.disc(_MIDDLE, 7, 6 + edge, body).box((1.5 - edge, 7, 13.5 + edge, 11), 0, body)
        sketch.box((1.5 - edge, 11, 13.5 + edge, 14 + edge), 0, poles)
    for half, ink in (2.3, DARK), (1.4, 0):
        sketch.disc(_MIDDLE, 7, half, ink).box((_MIDDLE - half, 7, _MIDDLE + half, 15), 0, ink)
    return [sketch.line((3.4, 6, 4.2, 4, 6, 2.9), 1, 0xFFB8A8FF).image()]


def field() -> Frames:
    size = 3 * PITCH_PX - WALL_PX
    rings, middle = Sketch(size, size), size / 2
    for radius, strength in (23.5, 0x40), (18.3, 0x60), (13, 0x88):
        rings.disc(middle, middle, radius + 1, 0x60101000 | strength)
        rings.disc(middle, middle, radius, 0xFFC8B800 | strength).disc(middle, middle, radius - 1.1, 0)
    image, edges = rings.image(), range(0, size, PITCH_PX)
    return [image.crop((x, y, x + CELL_PX, y + CELL_PX)) for y in edges for x in edges]


PICTURES = rail, slider, turnstile, turntable, fan, wind, magnet, field
