"""The art of Journey's boards: one module for what all worlds share, and one for each world."""

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

import numpy as np
from PIL import Image

from marble.journey.elements import FLOORS
from marble.rules.physics import PITCH_PX
from marblestick.assets.drawing import Picture, colour_picture, rgb565
from marblestick.assets.journey_art import locks, machines, pieces, worlds
from marblestick.assets.journey_art.grounds import GROUNDS
from marblestick.assets.journey_art.texture import CELLS, Grid
from marblestick.assets.journey_art.walls import SHAPES, Walls
from marblestick.building.constants import Expression, module_source

PICTURES = locks.PICTURES + machines.PICTURES + pieces.PICTURES
_MOST_INKS = 128
_GATE = 0xFFD030
_DOTS = {"S": 0xFFFFFF, "G": 0x50F890, "O": 0, "123456": _GATE, "BM": 0xFF4838, "WXY": 0xD8DCE8}


def _channels(picture: Grid) -> Grid:
    return np.asarray(picture[..., None] >> np.array([24, 16, 8, 0]) & 0xFF, np.uint8)


def _indexed(picture: Grid, first: int = 0) -> tuple[bytes, Grid]:
    """Return the number of each pixel's ink, counted from `first`, and those inks."""
    inks, numbers = np.unique(picture & 0xF8FCF8F8 | (picture & 0xFF) >> 5, return_inverse=True)
    if first + len(inks) > _MOST_INKS:
        raise ValueError(f"a picture has {first + len(inks)} inks, and {_MOST_INKS} is the most")
    return (first + numbers).astype(np.uint8).tobytes(), inks


def _cells(textures: Sequence[Grid]) -> Grid:
    """Cut each texture into its cells."""
    return np.array(textures).reshape(-1, CELLS, PITCH_PX, CELLS, PITCH_PX).swapaxes(2, 3)


def _mixes(wall_inks: Grid, ground_inks: Grid) -> bytes:
    """Return the colour of each wall's ink over each ground's ink, as the LCD takes it."""
    walls, grounds = (
        Image.fromarray(_channels(inks | 0x04020400))  # the middle of what the LCD shows as one colour
        for inks in np.broadcast_arrays(wall_inks[:, None], np.resize(ground_inks | 0xFF, _MOST_INKS))
    )
    return rgb565(Image.alpha_composite(grounds, walls)).astype(">u2").tobytes()


def _both_ways(fringe: Image.Image) -> tuple[Picture, Picture]:
    return colour_picture(fringe), colour_picture(fringe.transpose(Image.Transpose.TRANSPOSE))


def _mean_colour(texture: Grid, share: float = 1) -> int:
    return int.from_bytes((share * _channels(texture).mean(axis=(0, 1))[:3]).astype(np.uint8).tobytes())


def modules() -> dict[str, bytes]:
    files, plans = {}, {}
    patches = {kind.symbols: GROUNDS[kind.ground][0]() for kind in FLOORS}
    patch_pixels, patch_inks = _indexed(_cells(list(patches.values())))
    for found in iter_modules(worlds.__path__):
        world, walls = import_module(f"{worlds.__name__}.{found.name}"), Walls()
        floor = world.floor()
        world.walls(walls)
        textures, own_inks = _indexed(_cells([floor, world.block()]), first=len(patch_inks))
        wall_pixels, wall_inks = _indexed(np.insert(walls.pictures(), 0, 0, axis=0))
        art = {
            "TEXTURES": textures,
            "WALLS": wall_pixels,
            "MIXES": _mixes(wall_inks, np.concatenate([patch_inks, own_inks])),
            "EDGE": world.WALL,
            "HOLE": colour_picture(world.hole()),
        }
        files[f"marble/assets/journey_art_{found.name}.py"] = module_source(str(world.__doc__), art)
        plans[found.name] = _mean_colour(floor, 0.75), _mean_colour(floor), world.WALL, _GATE
    floors = {symbols: _mean_colour(texture) for symbols, texture in patches.items()}
    dots = {symbol: ink for symbols, ink in _DOTS.items() for symbol in symbols}
    colours = {"PLANS": plans, "FLOORS": floors, "DOTS": dots}
    shared = {
        "PATCHES": patch_pixels,
        "FRINGES": {name: _both_ways(fringe()) for name, (_, fringe) in GROUNDS.items()},
        "WALL_FRAMES": bytes(1 + SHAPES.index(shape) if shape in SHAPES[:-1] else 0 for shape in range(256)),
        "ELEMENTS": {draw.__name__: Expression(f"lambda: {colour_picture(*draw())}") for draw in PICTURES},
    }
    return files | {
        "marble/assets/journey_colours.py": module_source("The colours of Journey's picker.", colours),
        "marble/assets/journey_art.py": module_source("The art that all worlds share.", shared),
    }
