"""How distance darkens colours."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from marble.screensaver.raycaster.lens import LIGHTS, WALL_PX
from marblestick.assets.drawing import rgb565

Floats = NDArray[np.floating]

_HALF_LIGHT_CELLS = 3.4


def brightness(reach_px: Floats) -> Floats:
    """Return the light, from 0 to 1, at the distance of a wall of this reach."""
    half_light_px = WALL_PX / 2 / _HALF_LIGHT_CELLS
    return np.asarray(0.1 + 0.9 * reach_px**2 / (reach_px**2 + half_light_px**2))


def packed(colours: Floats) -> NDArray[np.uint16]:
    """Turn rows of RGB, from 0 to 255, into rows of the nearest RGB565."""
    image = Image.fromarray(np.clip(colours + np.array([4, 2, 4]), 0, 255).astype(np.uint8))
    return rgb565(image).astype(">u2")


def palettes(colours: Floats) -> NDArray[np.uint16]:
    """Return the colours at each level of light."""
    return packed(np.linspace(0, 1, LIGHTS)[:, None, None] * colours)


def indexed(colours: Floats, count: int) -> tuple[NDArray[np.uint8], Floats]:
    """Return an index for each colour in the array, and the `count` colours that they stand for."""
    image = Image.fromarray(np.clip(colours, 0, 255).round().astype(np.uint8).reshape(1, -1, 3))
    image = image.quantize(count, Image.Quantize.MAXCOVERAGE)
    palette = np.resize(np.array(image.getpalette(), float), (count, 3))
    return np.asarray(image).reshape(colours.shape[:-1]), palette
