"""PNG: the same sheet as SVG."""

import io
import math
from collections.abc import Sequence

from PIL import Image

from marblestick.workshop.artwork import PAPER, Sheet, strokes
from marblestick.workshop.pixels import SMOOTHING, lettering, paint
from marblestick.workshop.rated_maze import RatedMaze
from mazes import Maze

PIXELS_PER_TILE = 20
FEWEST_PIXELS_PER_TILE = 2
MOST_PIXELS = 12_000_000


def write(batch: Sequence[RatedMaze], solve: bool) -> bytes:
    sheet = Sheet(batch)
    scale = int(math.sqrt(MOST_PIXELS / (sheet.width * sheet.height)))
    scale = max(FEWEST_PIXELS_PER_TILE, min(PIXELS_PER_TILE, scale))
    image = Image.new("RGB", (round(sheet.width * scale), round(sheet.height * scale)), PAPER)
    for panel in sheet.panels:
        picture = _picture(panel.rated.maze, panel.rated.measures.route if solve else (), scale)
        image.paste(picture, (round((panel.corner[0] - 1) * scale), round((panel.corner[1] - 1) * scale)))
        for words, (x, y), size, colour in panel.captions:
            mask, corner = lettering(words, size * scale, (x * scale, y * scale))
            image.paste(colour, corner, mask)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _picture(maze: Maze, route: Sequence[int], pixels_per_tile: int) -> Image.Image:
    """Return the maze with a margin of one tile. Lines that are one pixel wide are not smoothed."""
    smoothing = SMOOTHING if pixels_per_tile > 2 * FEWEST_PIXELS_PER_TILE else 1
    scale = pixels_per_tile * smoothing
    image = Image.new("RGB", ((maze.width + 1) * scale, (maze.height + 1) * scale), PAPER)
    paint(image, strokes(maze, route), (scale, scale), scale)
    return image.reduce(smoothing)
