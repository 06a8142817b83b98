"""GIF: a maze being carved, flooded from its entrance until the exit is found, and its route drawn."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import islice

from PIL import Image, ImageColor, ImageDraw

import mazes
from marblestick.workshop import artwork
from marblestick.workshop.formats.png import font
from marblestick.workshop.specimen import Specimen

LONGEST_SIDE = 560  # pixels, for all but the largest mazes
MARGIN = 16
CAPTION = 26
FRAME_MS = 50
CARVING_FRAMES, FLOODING_FRAMES, ROUTE_FRAMES = 110, 40, 25
PAUSE_MS, LAST_MS = 700, 2500

# A scene is a byte a tile. These are its values and their colours; the first two are the tiles' own.
FLOOR, WALL, RECENT, CURRENT, WATER, WAVE = range(6)
COLOURS = (artwork.PAPER, artwork.INK, "#fbd9b8", artwork.ROUTE, "#d9e8fa", artwork.START)
FIRST_SHADE, SHADES = len(COLOURS), 8  # from paper to ink, for the caption's soft edges

Scene = tuple[bytearray, int]  # and its milliseconds


def write(specimens: Sequence[Specimen], solve: bool) -> bytes:
    """`solve` changes nothing: solving is half of the film."""
    pitch = max(
        5, min(44, LONGEST_SIDE // (max(max(one.maze.width, one.maze.height) for one in specimens) // 2))
    )
    width = max(_edge(one.maze.width, pitch) for one in specimens)
    height = max(_edge(one.maze.height, pitch) for one in specimens)
    size = max(width, 260) + 2 * MARGIN, height + 2 * MARGIN + CAPTION
    frames = (frame for specimen in specimens for frame in _frames(specimen, size, pitch))
    file = io.BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, loop=0, optimize=False)
    return file.getvalue()


def _edge(tile: int, pitch: int) -> int:
    """The pixel at which a row or column of tiles begins. Walls are thin, and cells wide."""
    return tile // 2 * pitch + tile % 2 * max(1, round(pitch / 6))


def _frames(specimen: Specimen, size: tuple[int, int], pitch: int) -> Iterator[Image.Image]:
    maze = specimen.maze
    image = _backdrop(size, f"{specimen.title}: {specimen.origin}")
    pen = ImageDraw.Draw(image)
    left = (size[0] - _edge(maze.width, pitch)) // 2
    xs = [left + _edge(column, pitch) for column in range(maze.width + 1)]
    ys = [MARGIN + _edge(row, pitch) for row in range(maze.height + 1)]
    shown = bytearray(len(maze.tiles))
    for scene, milliseconds in (*_carving(specimen), *_solving(specimen)):
        for place in (place for place, colour in enumerate(scene) if colour != shown[place]):
            row, column = divmod(place, maze.width)
            pen.rectangle((xs[column], ys[row], xs[column + 1] - 1, ys[row + 1] - 1), scene[place])
        shown = scene
        frame = image.copy()
        frame.info["duration"] = milliseconds
        yield frame


def _backdrop(size: tuple[int, int], caption: str) -> Image.Image:
    lettering = Image.new("L", size)
    ImageDraw.Draw(lettering).text(
        (size[0] / 2, size[1] - MARGIN), caption, SHADES - 1, font(13), anchor="ms"
    )
    image = lettering.point(lambda shade: FIRST_SHADE + shade)
    palette = [ImageColor.getrgb(colour) for colour in COLOURS]
    for shade in range(SHADES):
        pairs = zip(palette[FLOOR], palette[WALL], strict=True)
        palette.append(tuple(paper + (ink - paper) * shade // (SHADES - 1) for paper, ink in pairs))
    image.putpalette([level for colour in palette for level in colour])
    return image


def _carving(specimen: Specimen) -> Iterator[Scene]:
    """By the algorithm that made it. A maze that came without its recipe just appears."""
    maze, recipe = specimen.maze, specimen.recipe
    if recipe:
        rehearsal, work = (mazes.Maze(maze.width, maze.height) for _ in range(2))
        total = sum(1 for _ in mazes.carve(recipe.algorithm, rehearsal, recipe.seed, recipe.loops))
        steps = mazes.carve(recipe.algorithm, work, recipe.seed, recipe.loops)
        stride = math.ceil(total / CARVING_FRAMES)
        while rehearsal.tiles == maze.tiles and (cells := list(islice(steps, stride))):
            scene = bytearray(work.tiles)
            for cell in cells[-maze.width :]:
                scene[cell] = RECENT
            scene[cells[-1]] = CURRENT
            yield scene, FRAME_MS * (2 if total < CARVING_FRAMES / 2 else 1)
    yield maze.tiles, PAUSE_MS


def _solving(specimen: Specimen) -> Iterator[Scene]:
    maze, route = specimen.maze, specimen.measures.route
    scene = bytearray(maze.tiles)
    for distance, ring in enumerate(islice(mazes.rings(maze, maze.start), len(route))):
        for cell in ring:
            scene[cell] = WATER
            for step in maze.steps:
                if maze.can_go(cell, step) and scene[cell + 2 * step] == WATER:
                    scene[cell + step] = WATER
        if distance % math.ceil(len(route) / FLOODING_FRAMES) == 0:
            front = bytearray(scene)
            for cell in ring:
                front[cell] = WAVE
            yield front, FRAME_MS
    for left, (cell, following) in reversed(list(enumerate(zip(route, route[1:], strict=False)))):
        scene[cell] = scene[(cell + following) // 2] = scene[following] = CURRENT
        if left % math.ceil(len(route) / ROUTE_FRAMES) == 0:
            yield bytearray(scene), FRAME_MS if left else LAST_MS
