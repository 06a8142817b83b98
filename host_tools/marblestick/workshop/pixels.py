"""Strokes and lettering in Pillow, for PNG and GIF."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from marblestick.workshop.artwork import Point, Stroke

# Pillow draws hard edges and snaps letters to pixels. Drawing this much larger, then reducing, avoids both.
SMOOTHING = 3


def paint(image: Image.Image, strokes: Iterable[Stroke], origin: Point, scale: float) -> None:
    pen = ImageDraw.Draw(image)
    for stroke in strokes:
        radius = int(stroke.width * scale / 2)
        for line in stroke.lines:
            points = [(int(origin[0] + x * scale), int(origin[1] + y * scale)) for x, y in line]
            pen.line(points, stroke.colour, 2 * radius + 1)
            for point in points if radius else ():
                pen.circle(point, radius, stroke.colour)


def lettering(words: str, size: float, foot: Point) -> tuple[Image.Image, tuple[int, int]]:
    """Return a mask of the words, and where to paste it so that `foot` is the middle of their baseline."""
    font = _font(size * SMOOTHING)
    mask = Image.new("L", (int(font.getlength(words)) + SMOOTHING, int(1.4 * font.size)))
    ImageDraw.Draw(mask).text((0, font.size), words, 255, font, anchor="ls")
    mask = mask.reduce(SMOOTHING)
    return mask, (round(foot[0] - mask.width / 2), round(foot[1] - size))


@cache
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("font_roboto") / "files" / "Roboto-Regular.ttf"), size)
