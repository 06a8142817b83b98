"""The art of Journey's boards: one module for what all worlds share, and one for each world."""

from importlib import import_module
from pkgutil import iter_modules

import numpy as np
from PIL import Image

from marble.journey.elements import FLOORS
from marble.rules.physics import PITCH_PX
from marblestick.assets import module_source
from marblestick.assets.drawing import colour_picture
from marblestick.assets.journey_art import locks, machines, pieces, worlds
from marblestick.assets.journey_art.grounds import GROUNDS
from marblestick.assets.journey_art.texture import CELLS, Grid
from marblestick.assets.journey_art.walls import SHAPES, Walls

PICTURES = locks.PICTURES + machines.PICTURES + pieces.PICTURES
_MOST_COLOURS = 256
_GATE = 0xFFD030
_DOTS = {"S": 0xFFFFFF, "G": 0x50F890, "O": 0, "123456": _GATE, "BM": 0xFF4838, "WXY": 0xD8DCE8}


def _channels(picture: Grid) -> Grid:
    return np.asarray(picture[..., None] >> np.array([24, 16, 8, 0]) & 0xFF, np.uint8)


def _indexed(picture: Grid) -> tuple[bytes, bytes]:
    """The result is a byte for each pixel, and those bytes' colours as a sprite's three planes."""
    inks, indices = np.unique(picture & 0xF8FCF8F8 | (picture & 0xFF) >> 5, return_inverse=True)
    if len(inks) > _MOST_COLOURS:
        raise ValueError(f"a picture has {len(inks)} colours, and {_MOST_COLOURS} is the most")
    return indices.astype(np.uint8).tobytes(), colour_picture(Image.fromarray(_channels(inks[None])))[2]


def _ground(texture: Grid) -> tuple[bytes, bytes]:
    """The texture is cut into its cells, and each colour is two bytes, as the LCD takes it."""
    indices, planes = _indexed(texture.reshape(CELLS, PITCH_PX, CELLS, PITCH_PX).swapaxes(1, 2))
    return indices, np.frombuffer(planes, np.uint8).reshape(3, -1)[1:].T.tobytes()


def _mean_colour(texture: Grid, share: float = 1) -> int:
    return int.from_bytes((share * _channels(texture).mean(axis=(0, 1))[:3]).astype(np.uint8).tobytes())


def modules() -> dict[str, bytes]:
    files, plans, floors, grounds = {}, {}, {}, {}
    for found in iter_modules(worlds.__path__):
        world, walls = import_module(f"{worlds.__name__}.{found.name}"), Walls()
        floor = world.floor()
        world.walls(walls)
        art = {
            "FLOOR": _ground(floor),
            "BLOCK": _ground(world.block()),
            "WALLS": _indexed(walls.pictures()),
            "EDGE": world.WALL,
            "HOLE": colour_picture(world.hole()),
        }
        files[f"marble/assets/journey_art_{found.name}.py"] = module_source(str(world.__doc__), art)
        plans[found.name] = _mean_colour(floor, 0.75), _mean_colour(floor), world.WALL, _GATE
    for kind in FLOORS:
        draw, draw_fringe = GROUNDS[kind.ground]
        texture, fringe = draw(), draw_fringe()
        fringes = colour_picture(fringe), colour_picture(fringe.transpose(Image.Transpose.TRANSPOSE))
        grounds[kind.ground] = _ground(texture), fringes
        floors[kind.symbols] = _mean_colour(texture)
    dots = {symbol: ink for symbols, ink in _DOTS.items() for symbol in symbols}
    colours = {"PLANS": plans, "FLOORS": floors, "DOTS": dots}
    shared = {
        "GROUNDS": grounds,
        "WALL_FRAMES": bytes(SHAPES.index(shape) if shape in SHAPES else 0 for shape in range(256)),
        "ELEMENTS": {draw.__name__: colour_picture(*draw()) for draw in PICTURES},
    }
    return files | {
        "marble/assets/journey_colours.py": module_source("The colours of Journey's picker.", colours),
        "marble/assets/journey_art.py": module_source("The art that all worlds share.", shared),
    }
