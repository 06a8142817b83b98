"""Lab's fog, and the marks of its chart."""

import numpy as np

from marblestick.assets import module_source
from marblestick.assets.drawing import OPAQUE, Picture, Sketch, mask_picture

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


def modules() -> dict[str, bytes]:
    data = {
        "FOG_PX": _FOG_PX,
        "FOG": _fog(),
        "BRUSH": _disc(3, 0.8),
        "DOT": _disc(7, 2.6),
        "STOPWATCH": mask_picture(_stopwatch()),
    }
    return {"marble/assets/lab.py": module_source("Lab's fog and pictures.", data)}
