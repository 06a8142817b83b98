"""What Journey's boards are painted with: each world's colours, and a function for each element's picture."""

import random
from collections.abc import Callable

from PIL import Image

from marble.journey.elements import FLOORS, barrier
from marble.journey.elements import fan as fan_rules
from marble.journey.elements import turnstile as turnstile_rules
from marble.rules.physics import CELL_PX, PITCH_PX, WALL_PX
from marblestick.assets import module_source
from marblestick.assets.drawing import Sketch, colour_picture
from marblestick.assets.journey_shapes import corners, cut_gem, faded

# The two ends of the floor's grain, and a wall's top and side.
PALETTES = {
    "meadow": (0x40601C, 0x5C8028, 0xE8D8A0, 0x948448),
    "castle": (0x444858, 0x5C6474, 0xB8B0A8, 0x706864),
    "coast": (0x145C5C, 0x207C78, 0xF0DCC8, 0x987C68),
    "arcade": (0x402878, 0x583CA0, 0xE898C8, 0x98508C),
    "foundry": (0x284468, 0x385C88, 0xD08C58, 0x904C28),
    "summit": (0x642030, 0x883444, 0xD8DCE8, 0x80849C),
    "clockwork": (0x504430, 0x6C5C40, 0xE8C060, 0x987028),
    "expedition": (0x285838, 0x3C7448, 0xC8B090, 0x80684C),
    "own": (0x5C4430, 0x806044, 0xF0E0C0, 0xA08C6C),
}

Frames = list[Image.Image]

_MIDDLE = 7.5
_SHADOW = 0x00000070
_DARK = 0x181010FF
_WHITE = 0xFFFFFFFF
_LOCK_INKS = (0xFFD030FF, 0x48D8FFFF, 0xFF78C8FF)
_BLADE = ((0, 0), (3, -0.09), (5.2, -0.05), (6.4, 0.02), (6.6, 0.1), (4, 0.06))  # radius, and part of a turn
_SWITCH_INKS = (0x70F090FF, 0xFFA048FF, 0xC8A8FFFF)
_DOTS = {"S": 0xFFFFFF, "G": 0x50F890, "O": 0, "123456": 0xFFD030, "BM": 0xFF4838, "WXY": 0xD8DCE8}
_STEEL = 0xD8E0F0FF
# Digits of 3 by 5 pixels, row by row, from 1 to 8.
_DIGITS = ("26227", "61247", "61216", "55711", "74616", "34757", "71222", "75757")


def _cell() -> Sketch:
    return Sketch(15, 15)


def _turned(image: Image.Image, quarters: int) -> Image.Image:
    return image.rotate(-90 * quarters)


def _emblem(sketch: Sketch, variant: int, x: float, y: float, radius: float, ink: int) -> Sketch:
    """A ring, a square or a triangle: what tells one key and its gate from another without colour."""
    if variant == 0:
        return sketch.disc(x, y, radius, ink)
    if variant == 1:
        half = radius * 0.88
        return sketch.box((x - half, y - half, x + half, y + half), 0, ink)
    return sketch.polygon(corners(x, y + radius / 4, radius * 1.3, 3), ink)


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
        return faded(_emblem(sketch, variant, 4.8, y, 1.5, _DARK).image(), 1 - gone)

    return [
        draw(variant, frame / (barrier.FRAMES - 1)) for variant in range(3) for frame in range(barrier.FRAMES)
    ]


def _barrier(inks: tuple[int, ...], badge: Callable[[Sketch, int, float], object]) -> Frames:
    """Two bolts slide back into the posts and leave their ends showing. A badge sits where they meet."""

    def draw(variant: int, upright: bool, opened: float) -> Image.Image:
        sketch, ink, bolt = _cell(), inks[variant], _MIDDLE - 6.5 * opened
        for left, right in (0, bolt), (15 - bolt, 15):
            for box, colour in ((left, 5, right, 9), _DARK), ((left, 6, right, 8), ink):
                sketch.box((box[1], box[0], box[3], box[2]) if upright else box, 0, colour)
        badge(sketch, variant, opened)
        return sketch.image()

    return [
        draw(variant, upright, frame / (barrier.FRAMES - 1))
        for variant in range(len(inks))
        for upright in (False, True)
        for frame in range(barrier.FRAMES)
    ]


def gate() -> Frames:
    def badge(sketch: Sketch, variant: int, opened: float) -> None:
        for radius, ink in ((6, _DARK), (5, _LOCK_INKS[variant])) * (opened < 0.5):
            _emblem(sketch, variant, _MIDDLE, _MIDDLE - (variant == 2), radius * (1 - opened), ink)

    return _barrier(_LOCK_INKS, badge)


def door() -> Frames:
    def badge(sketch: Sketch, variant: int, opened: float) -> None:
        ink = _SWITCH_INKS[variant] if opened < 0.5 else _SWITCH_INKS[variant] & ~0x60
        sketch.polygon(corners(_MIDDLE, _MIDDLE, 5.4, 6), ink)

    return _barrier(_SWITCH_INKS, badge)


def timed_gate() -> Frames:
    return _barrier((_WHITE, 0xFF8870FF), lambda *_: None)


def number() -> Frames:
    """Frame 0 is empty."""
    frames = [Image.new("RGBA", (3, 5)) for _ in range(len(_DIGITS) + 1)]
    for image, rows in zip(frames[1:], _DIGITS, strict=True):
        image.putdata([(16, 12, 12, 255 * (int(row) >> bit & 1)) for row in rows for bit in (2, 1, 0)])
    return frames


def switch() -> Frames:
    def draw(ink: int, is_on: bool) -> Image.Image:
        sketch = _cell().polygon(corners(_MIDDLE, _MIDDLE, 7.5, 6), _WHITE if is_on else _DARK)
        return sketch.polygon(corners(_MIDDLE, _MIDDLE, 5.4 if is_on else 6.4, 6), ink).image()

    return [draw(ink, is_on) for ink in _SWITCH_INKS for is_on in (False, True)]


def gem() -> Frames:
    return [faded(cut_gem(15, 15), 1 - frame / (barrier.FRAMES - 1)) for frame in range(barrier.FRAMES)]


def rail() -> Frames:
    image = _cell().box((0, 4, 15, 6), 0, 0x00000070).box((0, 9, 15, 11), 0, 0x00000070).image()
    return [image, _turned(image, 1)]


def slider() -> Frames:
    block = _cell().box((0, 0, 15, 15), 2, 0x384050FF).box((0.6, 0.6, 14, 13.6), 1.6, _STEEL)
    return [block.line((4, 4, 10.6, 10.2), 1.2, 0x8894A8FF).line((4, 10.2, 10.6, 4), 1.2, 0x8894A8FF).image()]


def turnstile() -> Frames:
    def draw(turn: float) -> Image.Image:
        sketch, tips = Sketch(32, 32), corners(16, 16, 14.4, 4, turn)
        for width, ink in (3.2, _DARK), (2, _STEEL):
            sketch.line(tips[0:2] + tips[4:6], width, ink).line(tips[2:4] + tips[6:8], width, ink)
        return sketch.disc(16, 16, 3, _DARK).disc(16, 16, 2.2, 0xFFD030FF).image()

    return [draw(frame / turnstile_rules.FRAMES) for frame in range(turnstile_rules.FRAMES)]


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
            outline = [corners(_MIDDLE, _MIDDLE, radius, 1, turn + lead) for radius, lead in _BLADE]
            sketch.polygon([part for corner in outline for part in corner], 0xD8F0FFFF)
        return sketch.disc(_MIDDLE, _MIDDLE, 1.4, 0xF8C860FF).image()

    frames = [draw(frame) for frame in range(fan_rules.FRAMES)]
    return [_turned(frame, quarters) for quarters in range(4) for frame in frames]


def wind() -> Frames:
    points = (5.5, 3.5, 10, 7.5, 5.5, 11.5)
    image = _cell().line(points, 3.4, 0x08142C60).line(points, 1.6, 0xE8F8FFC8).image()
    return [_turned(image, quarters) for quarters in range(4)] + [_cell().image()]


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
    gem,
    switch,
    door,
    timed_gate,
    rail,
    slider,
    turnstile,
    number,
)


def modules() -> dict[str, bytes]:
    art = {"PALETTES": PALETTES, "ELEMENTS": {draw.__name__: colour_picture(*draw()) for draw in PICTURES}}
    colours = {
        "PLANS": {name: (dark, light, wall, 0xFFD030) for name, (dark, light, wall, _) in PALETTES.items()},
        "FLOORS": {kind.symbols: kind.colours[1] for kind in FLOORS},
        "DOTS": {symbol: ink for symbols, ink in _DOTS.items() for symbol in symbols},
    }
    return {
        "marble/assets/journey_art.py": module_source("The art of Journey's boards.", art),
        "marble/assets/journey_colours.py": module_source("The colours of Journey's picker.", colours),
    }
