"""The smiley, the rock and the rat, in the form that `screensaver_things.pyi` describes."""

from itertools import combinations

import numpy as np
from PIL import Image

from marblestick.assets.drawing import Sketch
from marblestick.assets.screensaver.light import Floats, indexed, palettes
from marblestick.assets.screensaver.rat import rat
from marblestick.assets.screensaver.spheres import LAMP, render

_ROCK_FRAMES = 12
_RAT_VIEWS = 12


def constants() -> dict[str, object]:
    rats = [rat(view / _RAT_VIEWS, stride) for view in range(_RAT_VIEWS) for stride in (-1, 1)]
    rocks = [rock(frame / _ROCK_FRAMES) for frame in range(_ROCK_FRAMES)]
    shaded, pictures = billboards({"SMILEY": ([smiley()], 4), "ROCK": (rocks, 3), "RAT": (rats, 3)}, 256)
    return {"PALETTES": shaded, "ROCK_FRAMES": _ROCK_FRAMES, "RAT_VIEWS": _RAT_VIEWS} | pictures


def billboards(
    drawn: dict[str, tuple[list[Image.Image], int]], colour_count: int
) -> tuple[bytes, dict[str, object]]:
    """Return shared palettes, and each picture's frames at so many sizes."""
    pictures = {name: _sizes(*frames_and_count) for name, frames_and_count in drawn.items()}
    sheets = [sheet for picture in pictures.values() for sheet in picture]
    pixels = np.concatenate([sheet.reshape(-1, 4) for sheet in sheets])
    is_solid = pixels[:, 3] >= 128
    solid, colours = indexed(pixels[is_solid, :3], colour_count - 1)
    indexes = np.zeros(len(pixels), np.uint8)
    indexes[is_solid] = solid + 1
    parts = iter(np.split(indexes, np.cumsum([sheet.size // 4 for sheet in sheets])))
    return np.insert(palettes(colours), 0, 0, 1).tobytes(), {
        name: tuple((*sheet.shape[1:3], next(parts).tobytes()) for sheet in picture)
        for name, picture in pictures.items()
    }


def smiley() -> Image.Image:
    ink = 0x301800FF
    face = Sketch(88, 88).disc(44, 45, 29, ink).disc(44, 39, 30.5, 0).box((0, 0, 88, 52), 0, 0)
    for x in 31, 57:
        face.box((x - 5, 23, x + 5, 44), 5, ink).disc(x - 1.4, 28.5, 1.9)
    face.line((13.5, 53.5, 21, 49.5), 3, ink).line((74.5, 53.5, 67, 49.5), 3, ink)
    ball = render((88, 88), [((0, 0, 0), 43.5, (255, 216, 24))], shine=0.55)
    return Image.alpha_composite(ball, face.image())


def rock(spin: float) -> Image.Image:
    """Draw a tilted icosahedron. It looks the same after a fifth of a turn, which is a `spin` of 1."""
    turns = (np.arange(10) / 10 + spin / 5) * 2 * np.pi
    belt = np.stack([2 * np.cos(turns), (-1.0) ** np.arange(10), 2 * np.sin(turns)], 1) / 5**0.5
    corners = np.array([(0, 1, 0), (0, -1, 0), *belt]) @ _tilt(1, 2, 0.35) @ _tilt(0, 1, 0.3)
    neighbours = corners @ corners.T > 0.4
    sketch = Sketch(56, 56)
    for a, b, c in combinations(range(len(corners)), 3):
        if neighbours[a, b] and neighbours[b, c] and neighbours[a, c]:
            face = corners[[a, b, c]]
            normal = face.sum(0) / np.linalg.norm(face.sum(0))
            if normal[2] > 0:
                grey = round(140 + 100 * float(normal @ LAMP) ** 3 + 45 * (float(normal @ LAMP) - 1))
                points = (face[:, :2] * (27.5, -27.5) + 28).round(3).tolist()
                sketch.polygon(points, int.from_bytes(bytes((grey, grey, grey + 6, 255))))
    return sketch.image()


def _tilt(first: int, second: int, angle: float) -> Floats:
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = np.cos(angle)
    matrix[first, second], matrix[second, first] = np.sin(angle), -np.sin(angle)
    return matrix


def _sizes(frames: list[Image.Image], count: int) -> list[Floats]:
    """Return sizes that double, each indexed by frame, column, row from the bottom, and RGBA."""
    return [
        np.array([np.asarray(frame.reduce(1 << halvings), float)[::-1].swapaxes(0, 1) for frame in frames])
        for halvings in reversed(range(count))
    ]
