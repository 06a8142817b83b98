"""PNG: the same sheet as SVG."""

import io
import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from marblestick.workshop.artwork import PAPER, Sheet, Stroke, strokes
from marblestick.workshop.specimen import Specimen
from mazes import Maze

PIXELS_PER_TILE = 20
FEWEST_PIXELS_PER_TILE = 2
MOST_PIXELS = 12_000_000
SMOOTHING = 3  # Pillow draws hard edges, so a maze is drawn this much larger and then reduced


def write(specimens: Sequence[Specimen], solve: bool) -> bytes:
    sheet = Sheet(specimens)
    scale = int(math.sqrt(MOST_PIXELS / (sheet.width * sheet.height)))
    scale = max(FEWEST_PIXELS_PER_TILE, min(PIXELS_PER_TILE, scale))
    image = Image.new("RGB", (round(sheet.width * scale), round(sheet.height * scale)), PAPER)
    for panel in sheet.panels:
        maze = panel.specimen.maze
        drawing = _paint(maze, strokes(maze, panel.specimen.measures.route if solve else ()), scale)
        image.paste(drawing, (round((panel.corner[0] - 1) * scale), round((panel.corner[1] - 1) * scale)))
        for words, (x, y), size, colour in panel.captions:
            ImageDraw.Draw(image).text((x * scale, y * scale), words, colour, font(size * scale), anchor="ms")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@cache
def font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("font_roboto") / "files" / "Roboto-Regular.ttf"), size)


def _paint(maze: Maze, drawing: Sequence[Stroke], pixels_per_tile: int) -> Image.Image:
    """The maze with a margin of one tile."""
    smoothing = SMOOTHING if pixels_per_tile > 2 * FEWEST_PIXELS_PER_TILE else 1
    scale = pixels_per_tile * smoothing
    image = Image.new("RGB", ((maze.width + 1) * scale, (maze.height + 1) * scale), PAPER)
    pen = ImageDraw.Draw(image)
    for stroke in drawing:
        radius = int(stroke.width * scale / 2)
        for line in stroke.lines:
            points = [((x + 1) * scale, (y + 1) * scale) for x, y in line]
            pen.line(points, stroke.colour, 2 * radius + 1)
            for point in points if radius else ():
                pen.circle(point, radius, stroke.colour)
    return image.reduce(smoothing)
