"""GIF: a maze being carved, flooded from its entrance until the exit is found, and its route drawn."""

import io
import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

import mazes
from marblestick.workshop import artwork
from marblestick.workshop.pixels import lettering, paint
from marblestick.workshop.progress import progress
from marblestick.workshop.rated_maze import RatedMaze

LONGEST_SIDE = 560  # pixels, for all but the largest mazes
MARGIN = 16
CAPTION = 26
FRAME_MS = 50
CARVING_FRAMES, FLOODING_FRAMES, ROUTE_FRAMES = 110, 40, 25
PAUSE_MS, LAST_MS = 700, 2500

# The colours of tiles. The first two numbers are the maze's own.
FLOOR, WALL, RECENT, CURRENT, WATER, WAVE = range(6)
COLOURS = (artwork.PAPER, artwork.INK, "#fbd9b8", artwork.ROUTE, "#dcebfb", "#9cc4f2")
FIRST_SHADE, SHADES = len(COLOURS), 8  # from paper to ink, for the caption's soft edges


class Scene(NamedTuple):
    tiles: bytearray
    milliseconds: int = FRAME_MS
    route: Sequence[int] | None = None  # None while there is no start or goal to show


def write(batch: Sequence[RatedMaze], solve: bool) -> bytes:
    """Return the film, which shows the route whatever `solve` says."""
    pitch = max(5, min(44, LONGEST_SIDE // (max(max(one.maze.width, one.maze.height) for one in batch) // 2)))
    width = max(_edge(one.maze.width, pitch) for one in batch)
    height = max(_edge(one.maze.height, pitch) for one in batch)
    size = max(width, 320) + 2 * MARGIN, height + 2 * MARGIN + CAPTION
    frames = (frame for one in progress("Filming", batch) for frame in _frames(one, size, pitch))
    file = io.BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, loop=0, optimize=False)
    return file.getvalue()


def _edge(tile: int, pitch: int) -> int:
    """Return the pixel at which a row or column of tiles begins. Walls are thin, and cells wide."""
    return tile // 2 * pitch + tile % 2 * max(1, round(pitch / 6))


def _frames(rated: RatedMaze, size: tuple[int, int], pitch: int) -> Iterator[Image.Image]:
    maze = rated.maze
    image = _backdrop(size, f"{rated.title}: {rated.origin}")
    pen = ImageDraw.Draw(image)
    left = (size[0] - _edge(maze.width, pitch)) // 2
    xs = [left + _edge(column, pitch) for column in range(maze.width + 1)]
    ys = [MARGIN + _edge(row, pitch) for row in range(maze.height + 1)]
    shown = bytearray(len(maze.tiles))
    for tiles, milliseconds, route in (*_carving(rated), *_solving(rated)):
        for place in [place for place, colour in enumerate(tiles) if colour != shown[place]]:
            row, column = divmod(place, maze.width)
            pen.rectangle((xs[column], ys[row], xs[column + 1] - 1, ys[row + 1] - 1), tiles[place])
        shown = tiles
        frame = image.copy()
        if route is not None:
            first_post = (xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2
            paint(frame, artwork.marks(maze, route, maze.start, maze.goal), first_post, pitch / 2)
        frame.info["duration"] = milliseconds
        yield frame


def _backdrop(size: tuple[int, int], caption: str) -> Image.Image:
    image = Image.new("L", size, FLOOR)
    mask, corner = lettering(caption, 13, (size[0] / 2, size[1] - MARGIN))
    image.paste(mask.point(lambda value: FIRST_SHADE + value * SHADES // 256), corner)
    palette = [ImageColor.getrgb(colour) for colour in COLOURS]
    for shade in range(SHADES):
        pairs = zip(palette[FLOOR], palette[WALL], strict=True)
        red, green, blue = (paper + (ink - paper) * shade // (SHADES - 1) for paper, ink in pairs)
        palette.append((red, green, blue))
    palette += map(ImageColor.getrgb, (artwork.START, artwork.GOAL))
    image.putpalette([value for colour in palette for value in colour])
    return image


def _carving(rated: RatedMaze) -> Iterator[Scene]:
    """Yield the frames of the carving, or none if the maze has no recipe or was edited."""
    maze, recipe = rated.maze, rated.recipe
    if not recipe:
        return
    rehearsal, work = (mazes.Maze(maze.width, maze.height) for _ in range(2))
    try:
        total = sum(1 for _ in mazes.carve(recipe.algorithm, rehearsal, recipe.seed, recipe.loops))
    except ValueError:
        return
    if rehearsal.tiles != maze.tiles:
        return
    steps = mazes.carve(recipe.algorithm, work, recipe.seed, recipe.loops)
    recent: deque[int] = deque(maxlen=max(4, maze.width // 3))
    while cells := list(islice(steps, math.ceil(total / CARVING_FRAMES))):
        recent.extend(cells)
        tiles = bytearray(work.tiles)
        _tint(work, tiles, recent, RECENT)
        tiles[cells[-1]] = CURRENT
        yield Scene(tiles, FRAME_MS * max(1, min(6, CARVING_FRAMES // total)))


def _solving(rated: RatedMaze) -> Iterator[Scene]:
    maze, route = rated.maze, rated.measures.route
    yield Scene(maze.tiles, PAUSE_MS, ())
    flooded = bytearray(maze.tiles)
    for distance, ring in enumerate(islice(mazes.rings(maze, maze.start), len(route))):
        _tint(maze, flooded, ring, WATER)
        if distance % math.ceil(len(route) / FLOODING_FRAMES) == 0:
            tiles = bytearray(flooded)
            _tint(maze, tiles, ring, WAVE)
            yield Scene(tiles, route=())
    for first in reversed(range(0, len(route), math.ceil(len(route) / ROUTE_FRAMES))):
        yield Scene(flooded, FRAME_MS if first else LAST_MS, route[first:])


def _tint(maze: mazes.Maze, tiles: bytearray, cells: Iterable[int], colour: int) -> None:
    """Colour the cells, and the passages from them to others of that colour."""
    for cell in cells:
        tiles[cell] = colour
        for step in maze.steps:
            if maze.can_go(cell, step) and tiles[cell + 2 * step] == colour:
                tiles[cell + step] = colour
