"""Journey's pictures: a function for each `Element.picture` and trace, and the medals."""

import math
import random
from collections.abc import Callable

from PIL import Image, ImageEnhance

from marble.journey.elements import fan as fan_rules
from marble.journey.elements import lock
from marble.rules.physics import CELL_PX, PITCH_PX, WALL_PX
from marblestick.assets import ball, module_source
from marblestick.assets.drawing import Sketch, colour_picture

Frames = list[Image.Image]

_MIDDLE = 7.5
_SINKING_FRAMES = 10
_SHADOW = 0x00000070
_DARK = 0x181010FF
_WHITE = 0xFFFFFFFF
_LOCK_INKS = (0xFFD030FF, 0x48D8FFFF, 0xFF78C8FF)
_BLADE = ((0, 0), (3, -0.09), (5.2, -0.05), (6.4, 0.02), (6.6, 0.1), (4, 0.06))  # radius, and part of a turn
# Face, then edge.
_METALS = ((0xD88448FF, 0x884820FF), (0xE4ECF4FF, 0x8894A4FF), (0xFFD840FF, 0xC08810FF))


def _cell() -> Sketch:
    return Sketch(15, 15)


def _corners(x: float, y: float, radius: float, count: int, turn: float = 0) -> list[float]:
    angles = [2 * math.pi * (index + turn) / count for index in range(count)]
    return [round(part, 3) for a in angles for part in (x + radius * math.sin(a), y - radius * math.cos(a))]


def _turned(image: Image.Image, quarters: int) -> Image.Image:
    return image.rotate(-90 * quarters)


def _faded(image: Image.Image, share: float) -> Image.Image:
    image.putalpha(image.getchannel("A").point(lambda value: round(value * share)))
    return image


def _emblem(sketch: Sketch, variant: int, x: float, y: float, radius: float, ink: int) -> Sketch:
    """A ring, a square or a triangle: what tells one key and its gate from another without colour."""
    if variant == 0:
        return sketch.disc(x, y, radius, ink)
    if variant == 1:
        half = radius * 0.88
        return sketch.box((x - half, y - half, x + half, y + half), 0, ink)
    return sketch.polygon(_corners(x, y + radius / 4, radius * 1.3, 3), ink)


def hole() -> Frames:
    pit = _cell().disc(_MIDDLE, _MIDDLE, 7.5, 0xFFFFFF90).disc(7.2, 7.1, 7.1, 0x00000090)
    return [pit.disc(7.4, 7.4, 6.5, 0x584028FF).disc(7.1, 6.8, 6, 0x020204FF).image()]


def flag() -> Frames:
    def pole(top: float, cloth: int, base: int) -> Image.Image:
        sketch = _cell().box((1.5, 11.5, 8.5, 14.5), 1.5, base).box((4, 0.5, 5.6, 13), 0.6, 0xF0F0E8FF)
        return sketch.polygon((5.6, top, 14.5, top + 3.6, 5.6, top + 7.2), cloth).image()

    return [pole(4.4, 0xF8F8F0FF, 0x20202080), pole(0.5, 0x50F890FF, 0x50F890FF)]


def key() -> Frames:
    def draw(variant: int, gone: float) -> Image.Image:
        sketch = _cell()
        y = 7 - 2 * gone
        for edge, ink in (0.9, _DARK), (0, _LOCK_INKS[variant]):
            for left, top, right, bottom in (6, -1, 14, 1), (9.5, 0, 11, 3.4), (12.2, 0, 14, 4):
                sketch.box((left - edge, y + top - edge, right + edge, y + bottom + edge), 0, ink)
            _emblem(sketch, variant, 4.8, y, 3.8 + edge, ink)
        return _faded(_emblem(sketch, variant, 4.8, y, 1.5, _DARK).image(), 1 - gone)

    return [draw(variant, frame / (lock.FRAMES - 1)) for variant in range(3) for frame in range(lock.FRAMES)]


def gate() -> Frames:
    """Two bolts, which slide back into the posts and leave their ends showing."""

    def draw(variant: int, upright: bool, opened: float) -> Image.Image:
        sketch, ink, bolt = _cell(), _LOCK_INKS[variant], _MIDDLE - 6.5 * opened
        for left, right in (0, bolt), (15 - bolt, 15):
            for box, colour in ((left, 5, right, 9), _DARK), ((left, 6, right, 8), ink):
                sketch.box((box[1], box[0], box[3], box[2]) if upright else box, 0, colour)
        if opened < 0.5:
            x, y = (7, _MIDDLE) if upright else (_MIDDLE, 7)
            for radius, colour in (4.8, _DARK), (3.8, ink), (1.4, _DARK):
                _emblem(sketch, variant, x, y, radius * (1 - opened), colour)
        return sketch.image()

    return [
        draw(variant, upright, frame / (lock.FRAMES - 1))
        for variant in range(3)
        for upright in (False, True)
        for frame in range(lock.FRAMES)
    ]


def ice() -> Frames:
    return [_cell().line((3, 8, 8, 3), 1.1, 0xFFFFFF90).line((7, 12, 11.5, 7.5), 0.9, 0xFFFFFF58).image()]


def sand() -> Frames:
    source = random.Random(3)
    image = Image.new("RGBA", (15, 15))
    for index in range(25):
        place = (index % 5 * 3 + int(source.random() * 3), index // 5 * 3 + int(source.random() * 3))
        image.putpixel(place, (112, 72, 24, 170) if index % 3 else (255, 244, 200, 200))
    return [image]


def bumper() -> Frames:
    def draw(ring: int, cap: int, radius: float) -> Image.Image:
        sketch = _cell().disc(8.3, 8.5, 6.3, _SHADOW).star(_MIDDLE, _MIDDLE, (radius, radius - 1.9), 10, ring)
        sketch.disc(_MIDDLE, _MIDDLE, 4.6, _WHITE).disc(_MIDDLE, _MIDDLE, 3.1, cap)
        return sketch.disc(6.6, 6.5, 0.9, 0xFFE0D8FF).image()

    return [draw(0xFF4838FF, 0xE02820FF, 7.1), draw(0xFFF060FF, 0xFFC020FF, 7.9)]


def pin() -> Frames:
    stud = Sketch(8, 8).disc(4.9, 5.1, 2.6, _SHADOW).disc(4, 4, 2.5, 0xA87820FF)
    return [stud.disc(3.7, 3.7, 1.8, 0xFFE898FF).image()]


def fan() -> Frames:
    def draw(frame: int) -> Image.Image:
        sketch = (
            _cell()
            .disc(_MIDDLE, _MIDDLE, 7.3, 0x182028FF)
            .polygon((8, 1.6, 15, 0.5, 15, 14.5, 8, 13.4), 0x182028FF)
        )
        for blade in range(4):
            turn = (blade + frame / fan_rules.FRAMES) / 4
            outline = [_corners(_MIDDLE, _MIDDLE, radius, 1, turn + lead) for radius, lead in _BLADE]
            sketch.polygon([part for corner in outline for part in corner], 0xD8F0FFFF)
        return sketch.disc(_MIDDLE, _MIDDLE, 1.4, 0xF8C860FF).image()

    frames = [draw(frame) for frame in range(fan_rules.FRAMES)]
    return [_turned(frame, quarters) for quarters in range(4) for frame in frames]


def wind() -> Frames:
    points = (5.5, 3.5, 10, 7.5, 5.5, 11.5)
    image = _cell().line(points, 3.4, 0x08142C60).line(points, 1.6, 0xE8F8FFC8).image()
    return [_turned(image, quarters) for quarters in range(4)]


def magnet() -> Frames:
    sketch = _cell().disc(_MIDDLE, 7, 6.5, 0xF03838FF).box((1, 7, 14, 14), 0, 0xF03838FF)
    sketch.box((1, 10.6, 14, 14), 0, 0xF0F4F8FF).disc(_MIDDLE, 7, 2.5, 0).box((5, 7, 10, 15), 0, 0)
    return [sketch.image()]


def field() -> Frames:
    size = 3 * PITCH_PX - WALL_PX
    rings, middle = Sketch(size, size), size / 2
    for radius, strength in (24.4, 0x40), (19, 0x60), (13.6, 0x88):
        rings.disc(middle, middle, radius, 0xFFC8B800 | strength).disc(middle, middle, radius - 1.1, 0)
    image, edges = rings.image(), range(0, size, PITCH_PX)
    return [image.crop((x, y, x + CELL_PX, y + CELL_PX)) for y in edges for x in edges]


PICTURES: tuple[Callable[[], Frames], ...] = (
    hole,
    flag,
    key,
    gate,
    ice,
    sand,
    bumper,
    pin,
    fan,
    wind,
    magnet,
    field,
)


def _sinking(depth: float) -> Image.Image:
    steel = ball.steel(15, 6.4, 6.4, 5.5 - 3.6 * depth)
    return _faded(ImageEnhance.Brightness(steel).enhance(1 - 0.85 * depth), min(1, 4 * (1 - depth)))


def _medals(size: int) -> list[Sketch]:
    """Nothing yet, a tick, a bronze coin, a silver diamond and a gold star."""
    middle, unit = size / 2, size / 18

    def blank() -> Sketch:
        return Sketch(size, size)

    bronze, silver, gold = _METALS
    tick = [value * unit for value in (3.5, 9.5, 7.5, 13.5, 14.5, 5)]
    coin = blank().disc(middle, middle, 7.4 * unit, bronze[0]).disc(middle, middle, 5.4 * unit, bronze[1])
    diamond = blank().polygon(_corners(middle, middle, 9 * unit, 4), silver[0])
    diamond.polygon(_corners(middle, middle, 6.2 * unit, 4), silver[1])
    star = blank().star(middle, 9.8 * unit, (9.6 * unit, 4.6 * unit), 5, gold[0])
    star.star(middle, 9.8 * unit, (5.6 * unit, 2.7 * unit), 5, gold[1])
    return [
        blank().disc(middle, middle, 5.5 * unit, 0xFFFFFF48).disc(middle, middle, 4.2 * unit, 0),
        blank().line(tick, 2.4 * unit, 0xF8F0E0FF),
        coin.disc(middle, middle, 4.2 * unit, bronze[0]),
        diamond.polygon(_corners(middle, middle, 4.4 * unit, 4), silver[0]),
        star.star(middle, 9.8 * unit, (3.6 * unit, 1.7 * unit), 5, gold[0]),
    ]


def modules() -> dict[str, bytes]:
    pictures = {
        "ELEMENTS": {draw.__name__: colour_picture(*draw()) for draw in PICTURES},
        "SINKING": colour_picture(*(_sinking(frame / _SINKING_FRAMES) for frame in range(_SINKING_FRAMES))),
        "SINKING_FRAMES": _SINKING_FRAMES,
        "MEDALS": colour_picture(*_medals(18)),
        "LARGE_MEDALS": colour_picture(*_medals(34)),
    }
    return {"marble/assets/journey_pictures.py": module_source("Journey's pictures.", pictures)}
