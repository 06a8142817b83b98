"""Drawing small, smooth pictures, and packing them for `marble.display.sprite.Sprite`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from marblestick.text.roboto import roboto

Picture = tuple[int, int, bytes]
Point = tuple[float, float]
Points = Sequence[Point] | Sequence[float]  # as pairs, or as x, y, x, y...

OPAQUE = 32
WHITE = 0xFFFFFFFF
ZOOM = 8


class Sketch:
    """A smooth drawing: it takes pixels, and draws `ZOOM` times larger. Ink is 0xRRGGBBAA; 0 erases."""

    def __init__(self, width: int, height: int) -> None:
        self._large = Image.new("RGBA", (width * ZOOM, height * ZOOM))
        self._pen = ImageDraw.Draw(self._large)

    def disc(self, x: float, y: float, radius: float, ink: int = WHITE) -> "Sketch":
        self._pen.ellipse(_box(x - radius, y - radius, x + radius, y + radius), _rgba(ink))
        return self

    def box(self, corners: Sequence[float], radius: float = 0, ink: int = WHITE) -> "Sketch":
        self._pen.rounded_rectangle(_box(*corners), radius * ZOOM, _rgba(ink))
        return self

    def polygon(self, points: Points, ink: int = WHITE) -> "Sketch":
        self._pen.polygon(_zoomed(points), _rgba(ink))
        return self

    def line(self, points: Points, width: float, ink: int = WHITE) -> "Sketch":
        self._pen.line(_zoomed(points), _rgba(ink), round(width * ZOOM))
        for x, y in np.reshape(points, (-1, 2)):
            self.disc(x, y, width / 2, ink)
        return self

    def arc(self, x: float, y: float, radius: float, degrees: tuple[int, int], width: float) -> "Sketch":
        box = _box(x - radius, y - radius, x + radius, y + radius)
        self._pen.arc(box, *degrees, _rgba(WHITE), round(width * ZOOM))
        return self

    def star(self, x: float, y: float, radii: tuple[float, float], tips: int, ink: int = WHITE) -> "Sketch":
        points = []
        for index in range(2 * tips):
            angle, radius = np.pi * index / tips, radii[index % 2]
            points.append((round(x + radius * np.sin(angle), 4), round(y - radius * np.cos(angle), 4)))
        return self.polygon(points, ink)

    def text(self, x: float, y: float, text: str, size: float, ink: int = WHITE) -> "Sketch":
        """Draw a text centred on `x`, with its baseline at `y`."""
        self._pen.text((x * ZOOM, y * ZOOM), text, _rgba(ink), roboto(size * ZOOM, "Bold"), anchor="ms")
        return self

    def image(self) -> Image.Image:
        return self._large.reduce(ZOOM)


def coverage(image: Image.Image) -> bytes:
    """Return each pixel's cover, from 0 to `OPAQUE`, of a greyscale or an RGBA image."""
    alpha = image.getchannel("A") if image.mode == "RGBA" else image
    return alpha.point(lambda value: (value * OPAQUE + 127) // 255).tobytes()


def mask_picture(*frames: Image.Image | Sketch) -> Picture:
    """Pack frames that are to be drawn in one colour."""
    images = _images(frames)
    return (*images[0].size, b"".join(map(coverage, images)))


def colour_picture(*frames: Image.Image | Sketch) -> Picture:
    """Pack RGBA frames that are to be drawn in their own colours."""
    images = _images(frames)
    data = b""
    for image in images:
        packed = rgb565(image)
        data += coverage(image) + (packed >> 8).astype(np.uint8).tobytes() + packed.astype(np.uint8).tobytes()
    return (*images[0].size, data)


def rgb565(image: Image.Image) -> NDArray[np.uint16]:
    red, green, blue = np.moveaxis(np.asarray(image.convert("RGB"), np.uint16), 2, 0)
    return np.asarray(red >> 3 << 11 | green >> 2 << 5 | blue >> 3, np.uint16)


def _images(frames: Sequence[Image.Image | Sketch]) -> list[Image.Image]:
    return [frame.image() if isinstance(frame, Sketch) else frame for frame in frames]


def _zoomed(points: Points) -> list[float]:
    return [value * ZOOM - 0.5 for value in np.ravel(points)]


def _box(left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
    return round(left * ZOOM), round(top * ZOOM), round(right * ZOOM) - 1, round(bottom * ZOOM) - 1


def _rgba(ink: int) -> tuple[int, ...]:
    return tuple(ink.to_bytes(4))
