"""The pictures of Journey's screens: medals, gems, cups and the sinking ball."""

from PIL import Image, ImageEnhance

from marble.rules.rewards import BALLS
from marblestick.assets import ball
from marblestick.assets.drawing import Sketch, colour_picture
from marblestick.assets.journey_shapes import corners, cut_gem, faded
from marblestick.building.constants import module_source

_SINKING_FRAMES = 8
# Each metal has a face and then an edge.
_METALS = ((0xD88448FF, 0x884820FF), (0xE4ECF4FF, 0x8894A4FF), (0xFFD840FF, 0xC08810FF))


def _sinking(material: str, depth: float) -> Image.Image:
    image = ball.picture(material, 15, 6.4, 6.4, 5.5 - 3.6 * depth)
    return faded(ImageEnhance.Brightness(image).enhance(1 - 0.85 * depth), min(1, 4 * (1 - depth)))


def _medals(size: int) -> list[Sketch]:
    """Draw the frames: nothing yet, a tick, a bronze coin, a silver diamond and a gold star."""
    middle, unit = size / 2, size / 18

    def blank() -> Sketch:
        return Sketch(size, size)

    bronze, silver, gold = _METALS
    tick = [value * unit for value in (3.5, 9.5, 7.5, 13.5, 14.5, 5)]
    coin = blank().disc(middle, middle, 7.4 * unit, bronze[0]).disc(middle, middle, 5.4 * unit, bronze[1])
    diamond = blank().polygon(corners(middle, middle, 9 * unit, 4), silver[0])
    diamond.polygon(corners(middle, middle, 6.2 * unit, 4), silver[1])
    star = blank().star(middle, 9.8 * unit, (9.6 * unit, 4.6 * unit), 5, gold[0])
    star.star(middle, 9.8 * unit, (5.6 * unit, 2.7 * unit), 5, gold[1])
    return [
        blank().disc(middle, middle, 5.5 * unit, 0xFFFFFF48).disc(middle, middle, 4.2 * unit, 0),
        blank().line(tick, 2.4 * unit, 0xF8F0E0FF),
        coin.disc(middle, middle, 4.2 * unit, bronze[0]),
        diamond.polygon(corners(middle, middle, 4.4 * unit, 4), silver[0]),
        star.star(middle, 9.8 * unit, (3.6 * unit, 1.7 * unit), 5, gold[0]),
    ]


def _missing_gem(size: int) -> Image.Image:
    return faded(cut_gem(size, size).convert("LA").convert("RGBA"), 0.3)


def _cup(size: int) -> Sketch:
    face, edge = _METALS[-1]
    cup, unit = Sketch(size, size), size / 18

    def scaled(*values: float) -> list[float]:
        return [value * unit for value in values]

    for x in 4, 14:
        cup.disc(x * unit, 5.5 * unit, 3.2 * unit, edge).disc(x * unit, 5.5 * unit, 1.9 * unit, 0)
    cup.box(scaled(8, 10, 10, 15), 0, edge).box(scaled(5, 14.4, 13, 17), unit, face)
    cup.disc(9 * unit, 6.6 * unit, 5 * unit, face).box(scaled(4, 1, 14, 6.6), 0, face)
    cup.star(9 * unit, 6.2 * unit, (2.9 * unit, 1.3 * unit), 5, edge)
    return cup.line(scaled(5.2, 2.6, 5.2, 6.4), 0.7 * unit, 0xFFF8C8FF)


def _badge() -> Image.Image:
    """Draw a cup on a dark disc, which can be seen on any floor."""
    image = Sketch(24, 24).disc(12, 12, 12, _METALS[-1][0]).disc(12, 12, 11, 0x181410FF).image()
    image.alpha_composite(_cup(16).image(), (4, 4))
    return image


def modules() -> dict[str, bytes]:
    depths = [frame / _SINKING_FRAMES for frame in range(_SINKING_FRAMES)]
    pictures = {
        "SINKING": {
            name: colour_picture(*(_sinking(name, depth) for depth in depths)) for name, _, _ in BALLS
        },
        "SINKING_FRAMES": _SINKING_FRAMES,
        "MEDALS": colour_picture(*_medals(18)),
        "LARGE_MEDALS": colour_picture(*_medals(34)),
        "GEMS": colour_picture(_missing_gem(18), cut_gem(18, 18)),
        "SMALL_GEM": colour_picture(cut_gem(10, 8)),
        "CUP": colour_picture(_cup(18)),
    }
    prizes = {
        "CUP": colour_picture(_cup(50)),
        "BADGE": colour_picture(_badge()),
        "BALLS": {name: colour_picture(ball.close_up(name, 50, 24, 24, 21)) for name, _, _ in BALLS[1:]},
    }
    return {
        "marble/assets/journey_pictures.py": module_source("Journey's pictures.", pictures),
        "marble/assets/journey_prizes.py": module_source("Journey's prizes.", prizes),
    }
