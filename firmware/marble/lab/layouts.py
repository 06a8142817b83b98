"""A layout is a closed maze with a start in its left column and a goal in its right column.

Each function here works in short steps. What it makes of a seed must never change, since codes rest on it.
"""

import mazes
from marble.rules.const import const
from mazes.routes import route_down

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    Layout = tuple[mazes.Maze, int, int]

# For each size, these are the fewest and the most cells on the shortest route of a nine-letter code.
BANDS = {39: (40, 46), 21: (19, 23)}

_CELLS_PER_LOOP = const(24)  # a depth-first maze gets 15 loops at 39x39, and 4 at 21x21
_FIVE_LETTER_CODES = const(4096)
_SEEDS = const(1 << 22)
_GOALS_PER_MAZE = const(4)


def any_length(size: int, algorithm: str, seed: int) -> "Generator[object, None, Layout]":
    """Make the layout of a five-letter code."""
    maze = yield from _carved(size, algorithm, seed)
    random = mazes.Random(_FIVE_LETTER_CODES + seed)
    start = _row(size, random) + 1
    return maze, start, _row(size, random) + size - 2


def in_band(size: int, algorithm: str, seed: int) -> "Generator[object, None, Layout]":
    """Make a layout whose route is within the band for its size."""
    search = _search(size, algorithm, seed)
    while not (found := next(search)):
        yield None
    maze, route = found
    return maze, route[0], route[-1]


def matched_pair(size: int, algorithm: str, seed: int) -> "Generator[object, None, tuple[Layout, Layout]]":
    """Make two different mazes whose routes are in the band, equally long, and with equally many decisions.

    Any two routes that match will do, and such a pair turns up far sooner than a match for one given route.
    """
    search = _search(size, algorithm, seed)
    seen: dict[tuple[int, int, int], Layout] = {}
    while True:
        if found := next(search):
            maze, route = found
            layout = maze, route[0], route[-1]
            tiles = maze.tiles
            walls = [tiles[at - 1] + tiles[at + 1] + tiles[at - size] + tiles[at + size] for at in route[:-1]]
            junctions = walls.count(0) + walls.count(1)
            first = seen.setdefault((len(route), walls[0], junctions), layout)
            if first[0] is not maze:
                return first, layout
        yield None


def _search(size: int, algorithm: str, seed: int) -> "Iterator[tuple[mazes.Maze, list[int]] | None]":
    """Yield one maze and route in the band after another, without end. None is a pause."""
    fewest, most = BANDS[size]
    random = mazes.Random(2 * _FIVE_LETTER_CODES + seed)
    starts = range(size + 1, size * (size - 1), 2 * size)
    while True:
        maze = yield from _carved(size, algorithm, random.below(_SEEDS))
        for _ in range(_GOALS_PER_MAZE):
            moves = [-1] * len(maze.tiles)
            for distance, ring in zip(range(most), mazes.rings(maze, _row(size, random) + size - 2)):
                for cell in ring:
                    moves[cell] = distance
                yield None
            found = [start for start in starts if moves[start] + 1 >= fewest]
            while found:
                yield maze, route_down(maze, moves, found.pop(random.below(len(found))))


def _carved(size: int, algorithm: str, seed: int) -> "Generator[None, None, mazes.Maze]":
    maze = mazes.Maze(size, size)
    maze.set_gaps(1)
    loops = 0 if algorithm == "prim" else (size // 2) ** 2 // _CELLS_PER_LOOP
    for step, _ in enumerate(mazes.carve(algorithm, maze, seed, loops)):
        if not step & 15:
            yield None
    return maze


def _row(size: int, random: "mazes.Random") -> int:
    """Return the place where a random row of cells begins."""
    return (2 * random.below(size // 2) + 1) * size
