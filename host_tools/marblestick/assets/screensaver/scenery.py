"""Red brick, a parquet floor and a tiled ceiling, in the forms that `screensaver_scenery.pyi` describes."""

import random

import numpy as np

from marble.screensaver.raycaster.lens import HORIZON, LIGHTS, LONGEST_REACH, PER_REACH
from marblestick.assets.screensaver.light import Floats, brightness, indexed, packed, palettes

_COURSES = 7
_COURSE_TEXELS = 32
_TEXELS = _COURSES * _COURSE_TEXELS
_BLURS = (1, 2, 3, 5, 8, 14, 32)  # in texels

# Along the wall, two bricks are 128 places. A quarter of them is half a brick, and begins with a joint in
# every other course. Each quarter has four kinds of column.
_QUARTERS = 4
_QUARTER_PLACES = 32
_JOINT_PLACES = 4
_FAINT_PLACES = 10
_FACE, _OTHER_FACE, _JOINT, _FAINT_JOINT = range(4)

_CLAYS = np.array([(186, 62, 40), (164, 48, 34), (200, 84, 52), (146, 44, 36), (178, 70, 50)], float)
_MORTAR = np.array((200, 190, 172), float)
_WOODS = np.linspace((150, 96, 40), (236, 180, 92), 16)
_CEILINGS = np.array([(150, 164, 184), (186, 198, 214), (222, 228, 228), (255, 255, 236)], float)
_GLOW, _LAMP = 2, 3


def constants() -> dict[str, object]:
    reaches = np.arange(LONGEST_REACH + 1.0)
    indexes, colours = indexed(_with_margins(_blurred(_brick_columns())), 128)
    assert 2 * indexes.shape[1] == PER_REACH
    footprints = _TEXELS / (2 * reaches + 1)
    return {
        "LIGHT": (brightness(reaches) * (LIGHTS - 1)).round().astype(np.uint8).tobytes(),
        "BRICK_KINDS": indexes.shape[1],
        "BRICK_TEXELS": indexes.shape[2],
        "BRICKS": indexes.tobytes(),
        "BRICK_BLUR": bytes(abs(footprints[:, None] - _BLURS).argmin(1).tolist()),
        "BRICK_KIND_AT": _kinds_along_wall(),
        "BRICK_PALETTES": palettes(colours).tobytes(),
        "FLOOR_AND_CEILING": _floor_and_ceiling(),
        "FLOOR_PALETTES": _row_palettes(np.tile(_WOODS, (len(_CEILINGS), 1))),
        "CEILING_PALETTES": _row_palettes(np.repeat(_CEILINGS, len(_WOODS), 0)),
    }


def _brick_columns() -> Floats:
    chance = random.Random(95).random
    clays = [[_CLAYS[int(chance() * len(_CLAYS))] for _ in range(2)] for _ in range(_COURSES)]
    # Up a course: half a bed of mortar, the brick with a shaded foot and a lit top, and the other half.
    relief = np.array([1, 1, 0.62, 0.8, *[1] * 23, 1.12, 1.22, 1.1, 1, 1])
    is_bed = np.isin(np.arange(_COURSE_TEXELS), (0, 1, 30, 31))[:, None]
    columns = np.zeros((_QUARTERS, 4, _COURSES, _COURSE_TEXELS, 3))
    for quarter, course in np.ndindex(_QUARTERS, _COURSES):
        clay = clays[course][(quarter + course % 2) // 2 % 2]
        kinds = columns[quarter, :, course]
        for face in _FACE, _OTHER_FACE:
            grain = np.repeat([0.95 + 0.1 * chance() for _ in range(_COURSE_TEXELS // 2)], 2)[:, None]
            kinds[face] = np.where(is_bed, _MORTAR, clay * relief[:, None]) * grain
        kinds[_JOINT] = _MORTAR * 0.9 if (quarter + course) % 2 == 0 else kinds[_FACE]
        kinds[_FAINT_JOINT] = kinds[_FACE] + (kinds[_JOINT] - kinds[_FACE]) * _JOINT_PLACES / _FAINT_PLACES
    return columns.reshape(-1, _TEXELS, 3)


def _blurred(columns: Floats) -> Floats:
    """Make each texel the mean of those that one pixel covers, so that far mortar does not flicker."""
    return np.array(
        [np.mean([np.roll(columns, by - width // 2, 1) for by in range(width)], 0) for width in _BLURS]
    )


def _with_margins(columns: Floats) -> Floats:
    floor, ceiling = (
        np.broadcast_to(np.median(part, 0), (*columns.shape[:2], 1, 3)) for part in (_WOODS, _CEILINGS)
    )
    return np.concatenate([floor, columns, ceiling], 2)


def _kinds_along_wall() -> bytes:
    chance = random.Random(3).random
    sharp, faint, smooth = [], [], []
    for place in range(_QUARTERS * _QUARTER_PLACES):
        first, into = place // _QUARTER_PLACES * 4, place % _QUARTER_PLACES
        if place % 2 == 0:
            face = _FACE if chance() < 0.5 else _OTHER_FACE
        sharp.append(first + (_JOINT if into < _JOINT_PLACES else face))
        faint.append(first + (_FAINT_JOINT if into < _FAINT_PLACES else _FACE))
        smooth.append(first + _FACE)
    return bytes(sharp + faint + smooth)


def _floor_and_ceiling() -> bytes:
    """Return a cell's indexes: each is 16 times a colour of the ceiling, plus one of the floor."""
    chance = random.Random(8).random
    y, x = np.mgrid[:64, :64]
    is_across = (x // 32 + y // 32) % 2 == 0
    across, along = np.where(is_across, y, x), np.where(is_across, x, y)
    planks = np.array([int(chance() * 3) + 3 * (plank % 2) for plank in range(16)])
    floor = 3 + 4 * is_across + planks[across // 8 + along // 32 * 8] - 3 * (across % 8 == 0)
    ceiling = (x // 16 + y // 16) % 2
    from_middle = np.hypot(x - 31.5, y - 31.5)
    ceiling[from_middle < 10] = _GLOW
    ceiling[from_middle < 8] = _LAMP
    return bytes((16 * ceiling + floor).ravel().tolist())


def _row_palettes(colours: Floats) -> bytes:
    """Return a palette for each pair of rows. Far ones lose contrast, since their detail would flicker."""
    reaches = np.arange(HORIZON - 0.5, 0, -2)[:, None, None]
    contrast = np.clip((reaches - 8) / 36, 0, 1)
    usual = np.median(colours, 0)
    return packed((usual + (colours - usual) * contrast) * brightness(reaches)).tobytes()
