"""The balls for `marble.display.ball_sprite`, the ghost and the logo.

All balls share one set of shapes. A pixel of a shape holds no colour, but the number of its kind: how much
of it the ball covers, how it is lit, and how deep the shadow is. Each material has a colour for every kind.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from marblestick.assets.drawing import ZOOM, Sketch, colour_picture, coverage, mask_picture, rgb565
from marblestick.building.constants import module_source

_RADIUS = 5.5
_SIZE = 14
_CENTRE = 6
_QUARTERS = [(_CENTRE + x / 4, _CENTRE + y / 4) for y in range(4) for x in range(4)]
_LEANS = [(right, down) for down in (-1, 0, 1) for right in (-1, 0, 1)]
_KINDS = 256
_MARK_STRENGTHS = 4
_MARKS_SIDE = 32  # The square of marks is wrapped round half of the ball.
_SHADOW = 0.5

# A light is how much a place faces the lamp, from 0 to 1. A material has a colour for each of these.
_LIGHTS = (0.0, 0.27, 0.53, 0.71, 0.83, 0.94, 1.0)


@dataclass(frozen=True)
class _Material:
    colours: tuple[int, ...]
    ink: int  # The marks that show the spin have this colour,
    marks: Callable[[Any, Any], Any]  # and this strength at two angles.
    opacity: float = 1


def _dots(across: Any, down: Any) -> Any:
    return np.clip((np.cos(2 * across + down) + np.cos(across - 2 * down) - 1.25) * 2, 0, 0.8)


def _grain(across: Any, down: Any) -> Any:
    return np.clip(np.sin(2 * across + down + 1.3 * np.sin(down - across)) * 1.1, 0, 0.9)


def _ribbon(across: Any, down: Any) -> Any:
    return np.clip((np.sin(across - down + 0.9 * np.sin(across + down)) - 0.45) * 3, 0, 1)


_MATERIALS = {
    # Polished metal shows the room: the wood below, a dark horizon, and the lamp.
    "steel": _Material(
        (0xECCCA4, 0xB0A092, 0x5C6478, 0x8894A8, 0xBAC8DA, 0xD0DCEC, 0xD8E4F0), 0x283048, _dots
    ),
    "wood": _Material(
        (0x885028, 0x985C30, 0xB87840, 0xD8A060, 0xF0C488, 0xF8D8A8, 0xF8E0B8), 0xB06428, _grain
    ),
    "glass": _Material(
        (0xD8FFFF, 0x90E8F0, 0x38A0D0, 0x48B8E0, 0x70D0F0, 0x98E4F8, 0xB0ECFF), 0xFF5030, _ribbon, 0.8
    ),
    "gold": _Material(
        (0xFFE090, 0xE8A828, 0xA86808, 0xE0A010, 0xFFCC28, 0xFFE468, 0xFFEC90), 0x883800, _dots
    ),
}


def _grid(size: int, x: float, y: float, radius: float) -> Any:
    """Return each sample's place, in radii from the centre."""
    places = (np.arange(size * ZOOM) + 0.5) / ZOOM
    return np.meshgrid((places - x) / radius, (places - y) / radius)


def _lighting(size: int, x: float, y: float, radius: float, lean: tuple[int, int] = (0, 0)) -> Any:
    """Return each pixel's cover, light, glint, steepness and shadow, from 0 to 1.

    The lamp stays where it is in the room, so the glint moves uphill and the shadow downhill.
    """
    across, down = _grid(size, x, y, radius)
    inside = across**2 + down**2 <= 1
    up = np.sqrt(np.clip(1 - across**2 - down**2, 0, 1))
    lamp = np.array([-0.36 - 0.42 * lean[0], -0.42 - 0.42 * lean[1], 0.83])
    facing = np.dstack([across, down, up]) @ (lamp / np.linalg.norm(lamp))
    light = np.clip((facing + 0.5) / 1.5, 0, 1)
    glint = np.clip((facing - 0.92) * 25, 0, 1)
    off_centre = np.hypot(across - 0.13 - 0.19 * lean[0], down - 0.16 - 0.18 * lean[1])
    shadow = np.clip((1.1 - off_centre) * 5, 0, 1)
    samples = np.dstack([inside, light * inside, glint * inside, np.clip(1 - 2 * up, 0, 1) * inside, shadow])
    pixels = samples.reshape(size, ZOOM, size, ZOOM, 5).mean(axis=(1, 3))
    pixels[..., 1:4] /= np.maximum(pixels[..., :1], 1e-9)
    return pixels


def _painted(lighting: Any, material: _Material, mark: Any = 0) -> Image.Image:
    cover, light, glint, steepness, shadow = np.split(lighting, 5, axis=2)
    colours = np.array([tuple(colour.to_bytes(3)) for colour in material.colours])
    colour = np.dstack([np.interp(light, _LIGHTS, channel) for channel in colours.T])
    colour += (tuple(material.ink.to_bytes(3)) - colour) * mark
    colour = colour * (1 - 0.38 * steepness) * (1 - glint) + 255 * glint
    cover = cover * (material.opacity + (1 - material.opacity) * np.maximum(glint, steepness))
    alpha = cover + (1 - cover) * shadow * _SHADOW
    layers = np.dstack([colour * cover / np.maximum(alpha, 1e-9), 255 * alpha])
    return Image.fromarray(layers.round().astype(np.uint8))


def picture(material: str, size: int, x: float, y: float, radius: float = _RADIUS) -> Image.Image:
    """Return a ball of any size on a board with no tilt, without its marks."""
    return _painted(_lighting(size, x, y, radius), _MATERIALS[material])


def close_up(material: str, size: int, x: float, y: float, radius: float) -> Image.Image:
    """Return a large ball with finer marks: the rings of wood, or a twist of colour in glass."""
    across, down = _grid(size, x, y, radius)
    along, aside = (across - down) / np.sqrt(2), (across + down) / np.sqrt(2)
    rings = np.hypot(0.55 * np.arcsin(np.clip(along, -1, 1)) - 0.2, np.arcsin(np.clip(aside, -1, 1)) - 0.35)
    twist = 0.3 * (1 - (along / 0.88) ** 2) - abs(aside - 0.1 - 0.2 * np.sin(4 * along))
    fine = {"wood": np.sin(21 * rings + np.sin(5 * along)) * 0.7, "glass": 9 * twist}.get(material, 0 * along)
    marks = np.clip(fine, 0, 0.9).reshape(size, ZOOM, size, ZOOM).mean(axis=(1, 3))
    return _painted(_lighting(size, x, y, radius), _MATERIALS[material], marks[..., None])


def _rounded(lighting: Any) -> Any:
    """Round the pixels to few kinds. Blending is slow, so a nearly clear or opaque one becomes wholly so."""
    cover, light, glint, steepness, shadow = np.moveaxis(lighting, -1, 0)
    cover = np.round(cover * 4) / 4
    is_edge = (cover > 0) & (cover < 1)
    lights = np.where(is_edge, 6, 20)
    return np.stack(
        [
            cover,
            np.round(light * lights) / lights * (cover > 0),
            np.round(glint * 3) / 3 * (cover == 1),
            np.where(is_edge, 0.5, np.round(steepness * 4) / 4 * (cover == 1)),
            np.round(shadow * 3) / 3 * (cover < 1),
        ],
        axis=-1,
    )


def _sphere() -> bytes:
    """Return for each pixel the place in the square of marks that it shows."""
    places = (np.arange(_SIZE) + 0.5 - np.mean(_QUARTERS)) / (_RADIUS + 0.5)
    turns = np.round(np.arcsin(np.clip(places, -1, 1)) / np.pi * _MARKS_SIDE).astype(int)
    return bytes(((turns[:, None] * _MARKS_SIDE + turns) % _MARKS_SIDE**2).astype("<u2").tobytes())


def _tables(material: _Material, kinds: Any) -> dict[str, bytes]:
    lighting = np.pad(kinds, ((0, _KINDS - len(kinds)), (0, 0)))[None]
    rows = [_painted(lighting, material, mark) for mark in np.linspace(0, 1, _MARK_STRENGTHS)]
    angles = np.arange(_MARKS_SIDE) * 2 * np.pi / _MARKS_SIDE
    marks = material.marks(*np.meshgrid(angles, angles)) * (_MARK_STRENGTHS - 1)
    return {
        "COVERS": coverage(rows[0]),
        "COLOURS": b"".join(rgb565(row).astype(">u2").tobytes() for row in rows),
        "MARKS": marks.round().astype(np.uint8).tobytes(),
    }


def _ghost(x: float, y: float) -> Image.Image:
    """Draw the ghost as a bubble: a rim and a glint. Its empty middle takes no time to draw."""
    across, down = _grid(12, x, y, _RADIUS)
    square = across**2 + down**2
    shown = (square <= 1) & ((square > 0.6) | ((across + 0.3) ** 2 + (down + 0.35) ** 2 < 0.05))
    return Image.fromarray(shown.astype(np.uint8) * 255).reduce(ZOOM)


def _logo() -> Image.Image:
    image = Sketch(188, 34).text(111, 26, "Marblestick", 28, 0xF8F0E0FF).image()
    image.alpha_composite(picture("steel", 34, 14, 16, 13))
    return image


def modules() -> dict[str, bytes]:
    frames = np.array([_lighting(_SIZE, x, y, _RADIUS, lean) for lean in _LEANS for x, y in _QUARTERS])
    kinds, shapes = np.unique(_rounded(frames).reshape(-1, 5), axis=0, return_inverse=True)
    shared = {
        "SHAPES": (_SIZE, _SIZE, shapes.astype(np.uint8).tobytes()),
        "SPHERE": _sphere(),
        "STEEL": colour_picture(picture("steel", _SIZE, _CENTRE, _CENTRE)),
        "GHOST": mask_picture(*(_ghost(x, y) for x, y in _QUARTERS)),
    }
    return {
        "marble/assets/ball.py": module_source("The ball.", shared),
        "marble/assets/logo.py": module_source("The logo.", {"LOGO": colour_picture(_logo())}),
        **{
            f"marble/assets/ball_{name}.py": module_source("A ball's material.", _tables(material, kinds))
            for name, material in _MATERIALS.items()
        },
    }
