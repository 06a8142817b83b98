"""Tools for textures: squares of four by four cells that repeat without a seam.

They use no trigonometry and no numpy random numbers, so every machine gives the same pixels.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marble.rules.physics import PITCH_PX
from marblestick.assets.drawing import Sketch

Grid = NDArray[Any]  # a value for each pixel; a picture has an ink, 0xRRGGBBAA

CELLS = 4
SIZE = CELLS * PITCH_PX
Y, X = np.indices((SIZE, SIZE))
_RAMP_STEPS = 24


@dataclass(frozen=True)
class Pieces:
    """A texture that is cut into stones, bricks or planks, with these values for each pixel."""

    tone: Grid  # its piece's tone, from -1 to 1, by chance
    inside: Grid  # how many pixels it is from the joint

    def bevel(self, width: float = 1.5) -> Grid:
        return relief(np.minimum(self.inside, width) / width)


def _chances(seed: int, *shape: int) -> Grid:
    source = random.Random(seed)
    return np.array([2 * source.random() - 1 for _ in range(int(np.prod(shape)))]).reshape(shape)


def noise(seed: int, across: int = SIZE, down: int = SIZE) -> Grid:
    """Return values that run smoothly from -1 to 1, with so many bumps across and down."""
    values = _chances(seed, down, across)
    (column, right), (row, lower) = np.divmod(X * across / SIZE, 1), np.divmod(Y * down / SIZE, 1)
    total = np.zeros((SIZE, SIZE))
    for y, share_y in (row, 1 - lower), (row + 1, lower):
        for x, share_x in (column, 1 - right), (column + 1, right):
            total += values[y.astype(int) % down, x.astype(int) % across] * share_x * share_y
    return total


def offsets(x: float, y: float) -> tuple[Grid, Grid]:
    """Return how far east and south each pixel is of the nearest repeat of that point."""
    return (X - x + SIZE / 2) % SIZE - SIZE / 2, (Y - y + SIZE / 2) % SIZE - SIZE / 2


def distance(x: float, y: float) -> Grid:
    east, south = offsets(x, y)
    return np.asarray(np.sqrt(east * east + south * south))


def mask_at(sketch: Sketch, x: float, y: float) -> Grid:
    """Return which pixels a sketch of `SIZE` covers, once its middle is moved to that point."""
    covered = np.asarray(sketch.image())[..., 3] > 127
    return np.roll(covered, (int(y) - SIZE // 2, int(x) - SIZE // 2), (0, 1))


def spots(seed: int, across: int, stray: float = 0.45) -> list[tuple[float, float]]:
    """Return spots on a square grid. Each strays from it by up to that share of a step."""
    strays, step = _chances(seed, across, across, 2) * stray, SIZE / across
    return [
        ((x + 0.5 + strays[y, x, 0]) * step, (y + 0.5 + strays[y, x, 1]) * step)
        for y in range(across)
        for x in range(across)
    ]


def stones(seed: int, across: int) -> Pieces:
    """Give each pixel to the nearest of some spots."""
    distances = np.array([distance(*spot) for spot in spots(seed, across)])
    nearest, second = np.partition(distances, 1, axis=0)[:2]
    return Pieces(_chances(seed + 1, across * across)[distances.argmin(axis=0)], (second - nearest) / 2)


def bricks(seed: int, width: float, height: float, stagger: float = 0.5) -> Pieces:
    """Lay bricks, each row further along by that share of one. Both sizes must divide `SIZE`."""
    row, down = np.divmod(Y, height)
    column, along = np.divmod((X + np.floor(row * stagger * width)) % SIZE, width)
    inside = np.minimum(np.minimum(along // 1, down // 1), np.ceil(np.minimum(width - along, height - down)))
    return Pieces(_chances(seed, SIZE, SIZE)[row.astype(int), column.astype(int)], inside)


def relief(height: Grid) -> Grid:
    """Return the light on each slope. It comes from the top left."""
    return np.asarray(sum(np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (0, 1)) / 2)


def ramp(level: Grid, *colours: int) -> Grid:
    """Turn levels from -1 to 1 into a picture in the blend of these colours, each 0xRRGGBB."""
    place, stops = np.round(level * _RAMP_STEPS / 2) * 2 / _RAMP_STEPS, np.linspace(-1, 1, len(colours))
    picture = np.full(level.shape, 0xFF)
    for shift in 16, 8, 0:
        channel = np.interp(place, stops, [colour >> shift & 0xFF for colour in colours])
        picture |= np.round(channel + 0.01).astype(int) << shift + 8
    return picture


def scatter(
    picture: Grid, places: Sequence[tuple[float, float]], drawing: str, colours: Mapping[str, int]
) -> Grid:
    """Scatter a drawing, which has a word for each row and a letter for each pixel. A dot is clear."""
    for x, y in places:
        for down, row in enumerate(drawing.split()):
            for along, letter in enumerate(row):
                if letter != ".":
                    picture[(int(y) + down) % SIZE, (int(x) + along) % SIZE] = colours[letter] << 8 | 0xFF
    return picture
