"""Wood grain, and the light and shadow round each kind of wall corner, for `marble.display.woodwork`."""

import random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from marble.display.colours import rgb
from marble.rules.physics import PITCH_PX, WALL_PX
from marblestick.building.constants import module_source

_GRAIN_SIZE = (128, 64)
_GRAINS = 8
_SIDE, _TOP, _LIT_EDGE = 8, 9, 10
_FLOOR_DARK, _FLOOR_LIGHT, _SHADOW = 0x684020, 0x8C5C30, 0x080410
_WALL_TOP, _WALL_SIDE = 0xE0B878, 0x986C38
_LONE_POST, _FILLED = 16, 17


def _block(number: int) -> bytes:
    """Return one block, lit from the top left. It is cut from a sheet that has the post in its middle."""
    post = slice(PITCH_PX, PITCH_PX + WALL_PX)
    before, after = slice(0, PITCH_PX), slice(PITCH_PX, None)
    wall = np.zeros((2 * PITCH_PX + 8,) * 2, bool)
    wall[post, post] = number > 0
    if number == _FILLED:
        wall[:] = True
    elif number != _LONE_POST:
        for bit, area in enumerate([(post, after), (after, post), (post, before), (before, post)]):
            wall[area] |= bool(number >> bit & 1)

    def moved(right: int, down: int) -> NDArray[np.bool]:
        return np.roll(wall, (down, right), (0, 1))

    cast = Image.fromarray((moved(1, 1) | moved(2, 2) | moved(2, 3)).astype(np.uint8) * 255)
    shades = np.asarray(cast.filter(ImageFilter.BoxBlur(1))) // 42
    shades = np.where(moved(0, 1), _SIDE, shades)
    shades = np.where(wall, np.where(moved(0, 1) & moved(1, 0), _TOP, _LIT_EDGE), shades)
    block = slice(PITCH_PX, 2 * PITCH_PX)
    return bytes((shades[block, block] * _GRAINS).astype(np.uint8).tobytes())


def _noise(source: random.Random, across: int, down: int) -> NDArray[np.float64]:
    """Return smooth noise that tiles: the middle of three by three copies."""
    coarse = np.frombuffer(source.randbytes(across * down), np.uint8).reshape(down, across)
    width, height = _GRAIN_SIZE
    sheet = Image.fromarray(np.tile(coarse, (3, 3))).resize((3 * width, 3 * height), Image.Resampling.BICUBIC)
    return np.asarray(sheet.crop((width, height, 2 * width, 2 * height)), np.float64) / 255


def _grain() -> bytes:
    source = random.Random(4)
    streaks = 0.3 * _noise(source, 2, 9) + 0.4 * _noise(source, 3, 32) + 0.3 * _noise(source, 8, 64)
    levels = np.clip((streaks - 0.5) * 1.7 + 0.5, 0, 0.999) * _GRAINS
    return np.hstack([levels, levels[:, :PITCH_PX]]).astype(np.uint8).tobytes()


def _mix(first: int, second: int, part: int) -> int:
    """Mix two colours. `part` runs from 0, which gives `first`, to 32."""
    pairs = zip(first.to_bytes(3), second.to_bytes(3), strict=True)
    return int.from_bytes(bytes((one * (32 - part) + other * part) // 32 for one, other in pairs))


def _colours() -> bytes:
    floor = [_mix(_FLOOR_DARK, _FLOOR_LIGHT, 32 * grain // (_GRAINS - 1)) for grain in range(_GRAINS)]
    codes = [_mix(code, _SHADOW, 3 * shade) for shade in range(_SIDE) for code in floor]
    for code in _WALL_SIDE, _WALL_TOP, _mix(_WALL_TOP, 0xFFFFFF, 14):
        codes += [code] * _GRAINS
    return b"".join(rgb(code).to_bytes(2, "little") for code in codes)


def modules() -> dict[str, bytes]:
    data = {"BLOCKS": b"".join(map(_block, range(_FILLED + 1))), "GRAIN": _grain(), "COLOURS": _colours()}
    return {"marble/assets/wood.py": module_source("Wood.", data)}
