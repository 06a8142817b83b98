"""Lab's fog, the marks of its chart, its spirit level, and what shuts Insight's paths."""

import numpy as np
from PIL import Image

from marblestick.assets.drawing import OPAQUE, Picture, Sketch, colour_picture, mask_picture
from marblestick.building.constants import module_source

_FOG_PX = 88
_CLEAR_PX = 22
_HIDDEN_PX = 43.5


def _fog() -> bytes:
    places = np.arange(_FOG_PX) + 0.5 - _FOG_PX / 2
    part = np.clip((np.hypot(*np.meshgrid(places, places)) - _CLEAR_PX) / (_HIDDEN_PX - _CLEAR_PX), 0, 1)
    return bytes((OPAQUE * (1 - (1 - part) ** 2) * np.minimum(1, 0.4 + part)).round().astype(np.uint8))


def _disc(size: int, radius: float) -> Picture:
    quarters = [size // 2 + quarter / 4 for quarter in range(4)]
    return mask_picture(*(Sketch(size, size).disc(x, y, radius) for y in quarters for x in quarters))


def _stopwatch() -> Sketch:
    face = Sketch(15, 15).arc(7.5, 8.6, 6.3, (0, 360), 1.5).box((5, 0, 10, 1.6), 0.7)
    return face.line((7.5, 8.6, 9.4, 5.8), 1.5)


def _spirit_level() -> Sketch:
    face = Sketch(92, 92).disc(46, 46, 46, 0xFFFFFF30).arc(46, 46, 46, (0, 360), 1.5)
    for near, far in (6, 28), (64, 86):
        face.line((near, 46, far, 46), 1, 0xFFFFFF90).line((46, near, 46, far), 1, 0xFFFFFF90)
    return face.arc(46, 46, 15, (0, 360), 2)


def _door() -> Picture:
    """Draw a door across a corridor that runs down the screen, and then across one that runs along it."""
    bar = Sketch(17, 17).box((0, 6, 17, 11), 1.5, 0x283444FF).box((1, 7, 16, 10), 1, 0x9CC4E8FF).image()
    return colour_picture(bar, bar.transpose(Image.Transpose.TRANSPOSE))


def _block() -> Picture:
    board = Sketch(5, 17).box((0, 0, 5, 17), 1, 0xF04838FF)
    for top in 2, 9:
        board.polygon((0, top + 3, 5, top, 5, top + 3.2, 0, top + 6.2), 0xFFF8F0FF)
    return colour_picture(board)


def _one_way() -> Picture:
    """Draw an arrow that points down, and then one that points up."""
    arrow = Sketch(15, 15)
    for top in 3, 8:
        arrow.line((3.5, top, 7.5, top + 4, 11.5, top), 1.8, 0x9CC4E8FF)
    return colour_picture(arrow, arrow.image().transpose(Image.Transpose.FLIP_TOP_BOTTOM))


def _tick() -> Picture:
    disc = Sketch(44, 44).disc(22, 22, 22, 0x2C7850FF).disc(22, 22, 19, 0x70E0A0FF)
    return colour_picture(disc.line((12.5, 23, 19.5, 30, 32, 15.5), 4.5, 0x181410FF))


def modules() -> dict[str, bytes]:
    data = {
        "FOG_PX": _FOG_PX,
        "FOG": _fog(),
        "BRUSH": _disc(3, 0.8),
        "DOT": _disc(7, 2.6),
        "STOPWATCH": mask_picture(_stopwatch()),
        "LEVEL": mask_picture(_spirit_level()),
        "LEVEL_DOT": mask_picture(Sketch(14, 14).disc(7, 7, 7)),
        "DOOR": _door(),
        "BLOCK": _block(),
        "ONE_WAY": _one_way(),
        "TICK": _tick(),
    }
    return {"marble/assets/lab.py": module_source("Lab's fog and pictures.", data)}
