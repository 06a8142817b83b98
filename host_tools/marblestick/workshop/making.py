"""Many mazes from one seed."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import islice

import mazes
from marblestick.errors import UserError
from marblestick.workshop.progress import progress
from marblestick.workshop.rated_maze import RatedMaze, Recipe

# So far apart that the batches of neighbouring seeds share no maze.
SEED_STRIDE = 10**9
STEPS_PER_REPORT = 200_000


def new_seed() -> int:
    return secrets.randbelow(10**8)


def make(
    algorithms: Sequence[str], size: tuple[int, int], count: int, seed: int, loops: int = 0
) -> Iterator[RatedMaze]:
    """Yield `count` mazes, by each of `algorithms` in turn. The first has `seed` itself."""
    with progress("Making mazes", range(count)) as bar:
        for index in range(count):
            recipe = Recipe(algorithms[index % len(algorithms)], seed + index * SEED_STRIDE, loops)
            maze = mazes.Maze(*size)
            try:
                steps = mazes.carve(recipe.algorithm, maze, recipe.seed, loops)
            except ValueError as error:
                raise UserError(str(error)) from None
            while list(islice(steps, STEPS_PER_REPORT)):
                bar.update(index + _share_done(maze) - bar.n)
            yield RatedMaze(maze, index + 1, recipe)


def _share_done(maze: mazes.Maze) -> float:
    """Return how far the carving is, from 0 to 1. A finished maze has two open tiles a cell."""
    finished = 2 * (maze.width // 2) * (maze.height // 2)
    return max(0, 1 - abs(maze.tiles.count(0) / finished - 1))
