"""Making a maze, at once or step by step."""

from mazes.grid import Maze
from mazes.randomness import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

ALGORITHMS = (
    "backtracker",
    "prim",
    "kruskal",
    "division",
    "wilson",
    "aldous-broder",
    "eller",
    "hunt-and-kill",
    "sidewinder",
    "binary-tree",
)

# Its walk must stumble on every last cell, which takes more than its share of time in a large maze.
ALDOUS_BRODER_MOST_TILES = 1001 * 1001


def generate(algorithm: str, width: int, height: int, seed: int = 0, loops: int = 0) -> Maze:
    """Return a perfect maze with `loops` more walls opened. The same arguments give the same maze."""
    maze = Maze(width, height)
    for _ in carve(algorithm, maze, seed, loops):
        pass
    return maze


def carve(algorithm: str, maze: Maze, seed: int = 0, loops: int = 0) -> "Iterator[int]":
    """Make a new `maze` into what `generate` gives. Each short step yields the cell being worked on."""
    if algorithm not in ALGORITHMS:
        raise ValueError(f"there is no algorithm called {algorithm}: use one of {', '.join(ALGORITHMS)}")
    if algorithm == "aldous-broder" and len(maze.tiles) > ALDOUS_BRODER_MOST_TILES:
        raise ValueError(
            "aldous-broder is too slow above 1001x1001 tiles: wilson makes the same kind of maze"
        )
    module = __import__("mazes.generators." + algorithm.replace("-", "_"), None, None, ("carve",))
    random = Random(seed)
    steps: Iterator[int] = module.carve(maze, random)
    if not loops:
        return steps
    from mazes.loops import with_loops

    return with_loops(steps, maze, random, loops)
