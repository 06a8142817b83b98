"""The walker and the things as they look on a plan."""

import cmath
from collections.abc import Callable

from PIL import Image

from marblestick.assets.drawing import Picture, Point, Sketch, colour_picture, mask_picture
from marblestick.assets.screensaver.things import rock, smiley

_HEADINGS = 16

Turn = Callable[..., list[Point]]


def constants() -> dict[str, object]:
    stone, face = rock(0), smiley()
    return {
        "LARGE": (_shrunk(stone, 12), _shrunk(face, 14), _pointing(16, _rat), _pointing(14, _arrow)),
        "MEDIUM": (_shrunk(stone, 10), _shrunk(face, 12), _pointing(12, _rat), _pointing(12, _arrow)),
        "CURSOR": mask_picture(*(_frame(*size) for size in ((20, 20), (10, 20), (20, 10)))),
        "SMALL": (_dot(0xB8B8C0FF), _dot(0xFFE020FF), _pointing(6, _rat), _pointing(8, _arrow)),
    }


def _shrunk(image: Image.Image, size: int) -> Picture:
    return colour_picture(image.resize((size, size), Image.Resampling.LANCZOS))


def _frame(width: int, height: int) -> Sketch:
    left, top = 10 - width / 2, 10 - height / 2
    outer = Sketch(20, 20).box((left, top, 20 - left, 20 - top), 4)
    return outer.box((left + 2, top + 2, 18 - left, 18 - top), 2, 0)


def _dot(ink: int) -> Picture:
    return colour_picture(Sketch(4, 4).disc(2, 2, 2.3, ink))


def _pointing(size: int, draw: Callable[[Sketch, Turn, float], None]) -> Picture:
    """Draw a frame for each heading. `draw` gives points in the unit circle, facing along the real axis."""

    def frame(heading: int) -> Sketch:
        def turn(*points: complex) -> list[Point]:
            turned = [(1 + 1j + point * cmath.exp(1j * cmath.tau * heading / _HEADINGS)) for point in points]
            return [(round(point.real * size / 2, 4), round(point.imag * size / 2, 4)) for point in turned]

        sketch = Sketch(size, size)
        draw(sketch, turn, size / 2)
        return sketch

    return colour_picture(*map(frame, range(_HEADINGS)))


def _arrow(sketch: Sketch, turn: Turn, _: float) -> None:
    sketch.polygon(turn(1, -0.7 + 0.7j, -0.35, -0.7 - 0.7j))


def _rat(sketch: Sketch, turn: Turn, radius: float) -> None:
    fur, skin = 0xA8A0A0FF, 0xF8A0A0FF
    sketch.line(turn(-0.3, -0.65 + 0.15j, -0.92), 0.14 * radius, skin)
    sketch.line(turn(-0.1, 0.2), 0.66 * radius, fur).polygon(turn(0.3 + 0.3j, 1, 0.3 - 0.3j), fur)
    for x, y in turn(0.45 + 0.3j, 0.45 - 0.3j):  # the ears
        sketch.disc(x, y, 0.15 * radius, skin)
