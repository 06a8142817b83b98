"""The pictures of keys, switches, and all that opens and shuts. Variants differ in shape or digit."""

from collections.abc import Callable

from PIL import Image

from marble.journey.elements import barrier
from marble.journey.elements.lock import ASIDE_PX
from marblestick.assets.drawing import WHITE, Sketch
from marblestick.assets.journey_shapes import DARK, Frames, corners, vanishing

_Layer = Callable[[Sketch, int, float], None]  # It takes the variant, and how far it is open, from 0 to 1.

_FAINT = 0xFFFFFF9F
_LOCK_INKS = (0xFFD838FF, 0x80E8FFFF, 0xFFB0E0FF)
_SWITCH_INKS = (0x88F8A0FF, 0xFFB868FF, 0xD8C0FFFF)
_TIMED_INKS = (0xB8E4FFFF, 0xFFA890FF)
# The digits from 1 to 8 have five columns, and each letter is a row of them, in base 32.
_DIGITS = ("6eu666f", "er36cov", "u33e33u", "rrrv333", "vou33re", "eourrre", "v366ccc", "errerre")
# Its corners are blunt, so that it holds a digit.
_TRIANGLE = ((-1.2, 0.95), (1.2, 0.95), (1.2, 0.65), (0.2, -1.3), (-0.2, -1.3), (-1.2, 0.65))


def _emblem(sketch: Sketch, variant: int, x: float, y: float, radius: float, ink: int) -> Sketch:
    """Draw the circle, square or triangle that pairs a key with its gate."""
    if variant == 0:
        return sketch.disc(x, y, radius, ink)
    if variant == 1:
        half = round(radius * 0.9 - 0.5) + 0.5
        return sketch.box((x - half, y - half, x + half, y + half), 0, ink)
    return sketch.polygon([(x + radius * east, y + radius * south) for east, south in _TRIANGLE], ink)


def key() -> Frames:
    def draw(variant: int) -> Image.Image:
        sketch, (x, radius) = Sketch(17, 17), ((5.5, 4.6), (5.5, 4.2), (5.7, 3.6))[variant]
        for edge, ink in (1.1, DARK), (0, _LOCK_INKS[variant]):
            sketch.line((7, 7, 14.4, 14.4), 3 + 2 * edge, ink)
            sketch.line((13.6, 13.6, 11.6, 15.2), 2 + 2 * edge, ink)
            sketch.line((10.8, 10.8, 8.2, 13.4), 2.2 + 2 * edge, ink)
            _emblem(sketch, variant, x, 5.5, radius + edge, ink)
        return sketch.disc(x, 5.5 + 0.6 * (variant == 2), 1.5, DARK).image()

    return [frame for variant in range(len(_LOCK_INKS)) for frame in vanishing(draw(variant), barrier.FRAMES)]


def _barrier(size: int, variants: int, bars: _Layer, plate: _Layer) -> Frames:
    """Return a barrier's frames. For an upright barrier the bars are turned, and the plate is not."""

    def draw(variant: int, upright: bool, opened: float) -> Image.Image:
        under, over = Sketch(size, size), Sketch(size, size)
        bars(under, variant, opened)
        plate(over, variant, opened)
        image = under.image().transpose(Image.Transpose.TRANSPOSE) if upright else under.image()
        return Image.alpha_composite(image, over.image())

    return [
        draw(variant, upright, frame / (barrier.FRAMES - 1))
        for variant in range(variants)
        for upright in (False, True)
        for frame in range(barrier.FRAMES)
    ]


def _bolts(size: int, inks: tuple[int, ...]) -> _Layer:
    """Draw two bolts that slide back into the posts, and leave their ends showing."""

    def draw(sketch: Sketch, variant: int, opened: float) -> None:
        middle, length = size // 2, round(size / 2 - (size / 2 - 2) * opened + 0.01)
        for left, right in (0, length), (size - length, size):
            for top, bottom, ink in (-3, 3, DARK), (-2, 2, inks[variant]), (-2, -1, WHITE):
                sketch.box((left, middle + top, right, middle + bottom), 0, ink)

    return draw


def gate() -> Frames:
    def plate(sketch: Sketch, variant: int, opened: float) -> None:
        if not opened:
            for radius, ink in (6.9, DARK), (5.8, _LOCK_INKS[variant]):
                _emblem(sketch, variant, 8.5, 8.5, radius, ink)

    def aside(variant: int, east: int, south: int) -> Image.Image:
        """Draw a gate whose plate hangs aside: the plate stays in the middle, and the bolts move."""
        under, over = Sketch(17, 17), Sketch(17, 17)
        bolts(under, variant, 0)
        plate(over, variant, 0)
        image = under.image().transpose(Image.Transpose.TRANSPOSE) if east else under.image()
        return Image.alpha_composite(
            image.rotate(0, translate=(-east * ASIDE_PX, -south * ASIDE_PX)), over.image()
        )

    bolts, sides = _bolts(17, _LOCK_INKS), ((1, 0), (0, 1), (-1, 0), (0, -1))
    frames = _barrier(17, len(_LOCK_INKS), bolts, plate)
    return frames + [aside(variant, *side) for variant in range(len(_LOCK_INKS)) for side in sides]


def door() -> Frames:
    """Draw a door. An open one keeps a faint plate, for the seconds that are left."""

    def plate(sketch: Sketch, variant: int, opened: float) -> None:
        ink = _SWITCH_INKS[variant]
        if opened < 0.5:
            sketch.polygon(corners(7.5, 7.5, 6.6, 6), DARK)
        sketch.polygon(corners(7.5, 7.5, 5.4, 6), ink if opened < 0.5 else ink & _FAINT)

    return _barrier(15, len(_SWITCH_INKS), _bolts(15, _SWITCH_INKS), plate)


def timed_gate() -> Frames:
    """Draw a gate with one seam and a striped one. A dark slot shows where either shuts."""

    def bars(sketch: Sketch, variant: int, opened: float) -> None:
        sketch.box((0, 6, 15, 8), 0, 0x10081070)
        _bolts(15, _TIMED_INKS)(sketch, variant, opened)
        for x in (2, 5, 9, 12) if variant else (7,):
            if abs(x - 7) >= 5.5 * opened:
                sketch.box((x, 5, x + 1, 9), 0, DARK)

    return _barrier(15, len(_TIMED_INKS), bars, lambda *_: None)


def switch() -> Frames:
    """Draw a button that stands above its socket until it is pressed. Then the socket lights up."""

    def draw(ink: int, is_on: bool) -> Image.Image:
        sketch = Sketch(17, 17).polygon(corners(8.5, 8.5, 8.8, 6), DARK)
        sketch.polygon(corners(8.5, 8.5, 7.8, 6), WHITE if is_on else 0x788098FF)
        sketch.polygon(corners(8.5, 8.5 if is_on else 9.3, 6.5, 6), 0x788098FF if is_on else DARK)
        return sketch.polygon(corners(8.5, 8.5, 5.9, 6), ink).image()

    return [draw(ink, is_on) for ink in _SWITCH_INKS for is_on in (False, True)]


def number() -> Frames:
    """Draw the digits. Frame 0 is empty."""
    frames = [Image.new("RGBA", (5, 7)) for _ in range(len(_DIGITS) + 1)]
    for image, rows in zip(frames[1:], _DIGITS, strict=True):
        image.putdata([(16, 12, 12, 255 * (int(row, 32) >> 4 - x & 1)) for row in rows for x in range(5)])
    return frames


PICTURES = key, gate, door, timed_gate, switch, number
