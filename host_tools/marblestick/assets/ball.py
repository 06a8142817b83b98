"""The steel ball and its ghost, at each quarter of a pixel, and the logo."""

from typing import Any

import numpy as np
from PIL import Image

from marblestick.assets import module_source
from marblestick.assets.drawing import ZOOM, Sketch, colour_picture, mask_picture

_RADIUS = 5.5
_CENTRE = 6
_QUARTERS = [(_CENTRE + x / 4, _CENTRE + y / 4) for y in range(4) for x in range(4)]

# Polished steel shows the room: a lamp up and to the left, a dark horizon, and the wood below.
_TOWARDS_LAMP = (-0.44, -0.52, 0.73)
_FACING = (-0.5, -0.1, 0.3, 0.56, 0.74, 0.91, 0.96)
_MIRRORED = np.array(
    [
        (236, 204, 164),
        (176, 160, 146),
        (78, 86, 102),
        (128, 140, 160),
        (186, 200, 218),
        (208, 220, 236),
        (255, 255, 255),
    ]
)


def _grid(size: int, x: float, y: float, radius: float) -> Any:
    """Each sample's place, in radii from the centre."""
    places = (np.arange(size * ZOOM) + 0.5) / ZOOM
    return np.meshgrid((places - x) / radius, (places - y) / radius)


def steel(size: int, x: float, y: float, radius: float = _RADIUS) -> Image.Image:
    across, down = _grid(size, x, y, radius)
    inside = across**2 + down**2 <= 1
    up = np.sqrt(np.clip(1 - across**2 - down**2, 0, 1))
    facing = across * _TOWARDS_LAMP[0] + down * _TOWARDS_LAMP[1] + up * _TOWARDS_LAMP[2]
    rim = 0.62 + 0.38 * np.clip(up * 2, 0, 1)
    channels = [np.interp(facing, _FACING, _MIRRORED[:, channel]) * rim * inside for channel in range(3)]
    shadow = np.clip((1.06 - np.sqrt((across - 0.2) ** 2 + (down - 0.26) ** 2)) * 5, 0, 1) * 130
    large = np.dstack([*channels, np.where(inside, 255, shadow)])
    image = Image.fromarray(large.round().astype(np.uint8)).reduce(ZOOM)
    # Blending is slow, so a pixel that is nearly clear or nearly opaque is made wholly so.
    image.putalpha(image.getchannel("A").point([0] * 24 + list(range(24, 229)) + [255] * 27))
    return image


def _ghost(x: float, y: float) -> Image.Image:
    """A bubble: a rim and a glint. Its empty middle takes no time to draw."""
    across, down = _grid(12, x, y, _RADIUS)
    square = across**2 + down**2
    shown = (square <= 1) & ((square > 0.6) | ((across + 0.3) ** 2 + (down + 0.35) ** 2 < 0.05))
    return Image.fromarray(shown.astype(np.uint8) * 255).reduce(ZOOM)


def _logo() -> Image.Image:
    image = Sketch(188, 34).text(111, 26, "Marblestick", 28, 0xF8F0E0FF).image()
    image.alpha_composite(steel(34, 14, 16, 13))
    return image


def modules() -> dict[str, bytes]:
    balls = {
        "STEEL": colour_picture(*(steel(14, x, y) for x, y in _QUARTERS)),
        "GHOST": mask_picture(*(_ghost(x, y) for x, y in _QUARTERS)),
    }
    return {
        "marble/assets/ball.py": module_source("The ball.", balls),
        "marble/assets/logo.py": module_source("The logo.", {"LOGO": colour_picture(_logo())}),
    }
