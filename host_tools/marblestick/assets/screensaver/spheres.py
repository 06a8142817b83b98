"""Pictures of things that are modelled from spheres."""

from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image

# The middle (right, up, towards the eye), the radius and the colour. Lengths are pixels.
Sphere = tuple[Sequence[float], float, Sequence[int]]

LAMP = np.array((-0.4, 0.6, 0.69))
_SHADOW = np.array((0.72, 0.56, 0.56))  # warm, from the bricks


def render(size: tuple[int, int], spheres: Iterable[Sphere], shine: float = 0) -> Image.Image:
    """Draw them as RGBA, with the origin in the middle."""
    width, height = size
    nearest = np.full((height, width), -np.inf)
    owners = np.zeros((height, width), int)
    x, y = np.arange(width) + 0.5 - width / 2, height / 2 - 0.5 - np.arange(height)[:, None]
    middles, radii, colours = (np.array(part, float) for part in zip(*spheres, strict=True))
    for index, ((right, up, towards), radius) in enumerate(zip(middles, radii, strict=True)):
        inside = radius**2 - (x - right) ** 2 - (y - up) ** 2
        surface = towards + np.sqrt(abs(inside))
        wins = (inside > 0) & (surface > nearest)
        nearest[wins], owners[wins] = surface[wins], index
    is_solid = nearest > -np.inf
    points = np.stack(np.broadcast_arrays(x, y, np.where(is_solid, nearest, 0)), 2)
    lit = np.clip((points - middles[owners]) @ LAMP / radii[owners], 0, 1)[..., None]
    shaded = colours[owners] * (_SHADOW + (1.02 - _SHADOW) * lit) + 255 * shine * lit**28
    return Image.fromarray(np.dstack([shaded.clip(0, 255), 255 * is_solid]).astype(np.uint8))
