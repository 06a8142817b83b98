"""Clear coloured plastic with centimetre marks, for `marble.calm.screens.ruler`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from marble.rules.physics import PITCH_PX, WALL_PX
from marblestick.building.constants import module_source
from marblestick.text.roboto import roboto

Shades = NDArray[Any]

_HUES, _SHADES = 160, 80
_FIRST_HUE = 0.5  # of a turn: a sea green
_YELLOW = 1.75  # its angle in Oklab
_LIGHT_PX, _HEIGHT = 384, 135
_EDGE_PX, _CENTIMETRE_PX, _DIGIT_PX = 14, 96, 7
_LONE_POST = 16

# Shades, before the light adds up to 20.
_INK, _WALL, _FLOOR, _EDGE, _GLINT = 2, 4, 38, 42, 59

# From the Oklab colour space to the cones' responses, and from those to linear sRGB.
_TO_CONES = np.array([[1, 0.39634, 0.21580], [1, -0.10556, -0.06385], [1, -0.08948, -1.29149]])
_TO_RGB = np.array(
    [[4.07674, -3.30771, 0.23097], [-1.26844, 2.60976, -0.34132], [-0.00420, -0.70342, 1.70761]]
)


def _colours() -> bytes:
    """Return every hue in every shade. In Oklab a shade looks as light in one hue as in the next."""
    shade = np.linspace(0, 1, _SHADES)
    angle = 2 * np.pi * (_FIRST_HUE + np.arange(_HUES) / _HUES)[:, None]
    yellowness = np.maximum(0, np.cos(angle - _YELLOW)) ** 4  # A yellow must be light, or it looks brown.
    lightness = np.interp(shade, (0, 0.5, 1), (0.3, 0.745, 1)) + shade * (1 - shade) * 0.3 * yellowness
    chroma = np.interp(shade, (0, 0.3, 0.55, 1), (0.075, 0.125, 0.115, 0.005))
    oklab = np.stack([lightness, chroma * np.cos(angle), chroma * np.sin(angle)], -1)
    linear = np.clip((oklab @ _TO_CONES.T) ** 3 @ _TO_RGB.T, 0, 1)
    red, green, blue = np.moveaxis(np.rint(linear ** (1 / 2.2) * (31, 63, 31)).astype(int), -1, 0)
    return bytes((red << 11 | green << 5 | blue).astype(">u2").tobytes())


def _light() -> Shades:
    """Return a window's slanted reflection, over plastic that is deeper towards its lower edge."""
    y, x = np.mgrid[:_HEIGHT, :_LIGHT_PX]
    along = (x + 0.55 * y) % _LIGHT_PX

    def pane(start: int, width: int, blur: float) -> Shades:
        return np.asarray(np.clip(np.minimum(along - start, start + width - along) / blur, 0, 1))

    gloss = 6.5 * pane(58, 46, 3) + 5 * pane(110, 11, 2) + 4 * pane(215, 120, 55) + 3 * pane(290, 16, 3)
    depth = 7 * (1 - y / _HEIGHT) ** 1.3
    dither = np.array([[0, 2], [3, 1]])[y % 2, x % 2] * 0.6  # It hides the steps of 16-bit colour.
    return np.asarray(gloss * (1.1 - 0.5 * y / _HEIGHT) + depth + dither + 2)


def _block(number: int) -> Shades:
    """Return a post and its walls, lit from the top left. Thick plastic is deep, and its edges glint."""
    middle = PITCH_PX + (PITCH_PX - 1) // 2
    post, before, after = slice(middle, middle + WALL_PX), slice(0, middle), slice(middle, None)
    wall = np.zeros((3 * PITCH_PX,) * 2)
    wall[post, post] = number > 0
    for bit, area in enumerate([(post, after), (after, post), (post, before), (before, post)]):
        wall[area] += number >> bit & 1
    wall = np.minimum(wall, 1)

    def moved(*steps: tuple[int, int]) -> Shades:
        return np.asarray(np.max([np.roll(wall, (down, right), (0, 1)) for right, down in steps], 0))

    shades = _FLOOR - 9 * _blurred(moved((1, 1), (2, 2), (2, 3))) + 5 * _blurred(moved((-2, -2), (4, 5)))
    shades += (_GLINT - shades) * 0.6 * moved((-1, 0), (0, -1))
    inner = np.minimum(moved((1, 0)), moved((0, 1)))
    shades = np.where(wall, _WALL + 5 * (1 - inner), shades)
    return np.asarray(shades[PITCH_PX:-PITCH_PX, PITCH_PX:-PITCH_PX])


def _blurred(picture: Shades) -> Shades:
    for axis in 0, 1:
        picture = (np.roll(picture, 1, axis) + picture + np.roll(picture, -1, axis)) / 3
    return picture


def _marks() -> Shades:
    """Return a centimetre of the bevelled edge."""
    edge = np.linspace(_EDGE + 5, _EDGE - 1, _EDGE_PX)[:, None] + np.zeros(_CENTIMETRE_PX)
    edge[-1] = _GLINT - 3
    for millimetre in range(1, 10):
        edge[: 6 if millimetre == 5 else 3, round(millimetre * _CENTIMETRE_PX / 10)] = _INK + 5
    edge[:11, :2] = _INK
    return edge


def _digits() -> Shades:
    sheet = Image.new("L", (10 * _DIGIT_PX + 1, _EDGE_PX))
    for digit in range(10):
        ImageDraw.Draw(sheet).text((digit * _DIGIT_PX, 13), str(digit), 255, roboto(12), anchor="ls")
    return np.asarray(np.asarray(sheet) / 255 * (_EDGE - 1 - _INK))


def _columns(*pictures: Shades) -> bytes:
    return b"".join(np.rint(picture).astype(np.uint8).T.tobytes() for picture in pictures)


def modules() -> dict[str, bytes]:
    data = {
        "COLOURS": _colours(),
        "LIGHT": _columns(_light()),
        "BLOCKS": _columns(*map(_block, range(_LONE_POST + 1))),
        "MARKS": _columns(_marks()),
        "DIGITS": _columns(_digits()),
    }
    return {"marble/assets/calm.py": module_source("The ruler's plastic.", data)}
