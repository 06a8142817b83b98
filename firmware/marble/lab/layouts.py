"""Layouts: closed mazes with a start in the left column and a goal in the right column.

Each public function works in short steps. What it makes of a seed must never change, since codes rest on it.
"""

import mazes
from marble.rules.const import const
from mazes.routes import route_down

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    Layout = tuple[mazes.Maze, int, int]
    Search = Iterator[tuple[mazes.Maze, list[int]] | None]  # mazes with a route, without end; None is a pause

# For each size, these are the fewest and the most cells on the shortest route of a nine-letter code.
BANDS = {39: (40, 46), 21: (19, 23)}

_CELLS_PER_LOOP = const(24)  # a depth-first maze gets 15 loops at 39x39, and 4 at 21x21
_FIVE_LETTER_CODES = const(4096)
_SEEDS = const(1 << 22)
_GOALS_PER_MAZE = const(4)
_CARVED_AT_ONCE = const(32)  # steps

# The screen shows all the columns of a small maze, but from its first three rows none of the last three.
_OUTER_ROWS = (0, 1, 2, 7, 8, 9)
_FEWEST_DECISIONS = const(4)
_FEWEST_HIDDEN = const(2)


def any_length(size: int, algorithm: str, seed: int) -> "Generator[object, None, Layout]":
    """Make the layout of a five-letter code."""
    maze = yield from _carved(size, algorithm, seed)
    random = mazes.Random(_FIVE_LETTER_CODES + seed)
    start = _row(size, random) + 1
    return maze, start, _row(size, random) + size - 2


def first(search: "Search") -> "Generator[object, None, Layout]":
    """Make the first layout that a search finds."""
    while not (found := next(search)):
        yield None
    maze, route = found
    return maze, route[0], route[-1]


def matched_pair(search: "Search") -> "Generator[object, None, tuple[Layout, Layout]]":
    """Make two different mazes whose routes are equally long, and have equally many junctions.

    Any two routes that match will do, and such a pair turns up far sooner than a match for one given route.
    """
    seen: dict[tuple[int, int, int], Layout] = {}
    while True:
        if found := next(search):
            maze, route = found
            layout = maze, route[0], route[-1]
            walls = [_walls(maze, cell) for cell in route[:-1]]
            junctions = walls.count(0) + walls.count(1)
            earlier = seen.setdefault((len(route), walls[0], junctions), layout)
            if earlier[0] is not maze:
                return earlier, layout
        yield None


def in_band(size: int, algorithm: str, seed: int) -> "Search":
    """Search for routes within the band for their size."""
    fewest, most = BANDS[size]
    random = mazes.Random(2 * _FIVE_LETTER_CODES + seed)
    starts = range(size + 1, size * (size - 1), 2 * size)
    while True:
        maze = yield from _carved(size, algorithm, random.below(_SEEDS))
        for _ in range(_GOALS_PER_MAZE):
            moves = _moves_to(maze, _row(size, random) + size - 2, most)
            yield None
            found = [start for start in starts if moves[start] + 1 >= fewest]
            while found:
                yield maze, route_down(maze, moves, found.pop(random.below(len(found))))


def out_of_sight(size: int, algorithm: str, seed: int) -> "Search":
    """Search small mazes for routes in the band whose goal, and some decisions, the start does not show."""
    fewest, most = BANDS[size]
    random = mazes.Random(3 * _FIVE_LETTER_CODES + seed)
    while True:
        maze = yield from _carved(size, algorithm, random.below(_SEEDS))
        goal_rows = list(_OUTER_ROWS)
        while goal_rows:
            row = goal_rows.pop(random.below(len(goal_rows)))
            hidden_rows, start_rows = _OUTER_ROWS[:3], _OUTER_ROWS[3:]
            if row in start_rows:
                hidden_rows, start_rows = start_rows, hidden_rows
            moves = _moves_to(maze, (2 * row + 2) * size - 2, most)
            yield None
            for start in [(2 * each + 1) * size + 1 for each in start_rows]:
                if moves[start] + 1 >= fewest:
                    route = route_down(maze, moves, start)
                    hidden = {cell for cell in route[:-1] if cell // size // 2 in hidden_rows}
                    if len([cell for cell in hidden if _walls(maze, cell) < 2]) < _FEWEST_HIDDEN:
                        continue  # Most routes fail this quick test.
                    found = _decisions(maze, route, moves)
                    yield None
                    if len(found) >= _FEWEST_DECISIONS and len(found & hidden) >= _FEWEST_HIDDEN:
                        yield maze, route


def _decisions(maze: "mazes.Maze", route: "list[int]", moves: "list[int]") -> "set[int]":
    """Return the cells where a wrong way leaves the route, and goes on for more than one cell."""
    from_start = _moves_to(maze, route[0], len(route))
    tiles, steps, found = maze.tiles, maze.steps, set()
    for cell in route[:-1]:
        for beside in [cell + 2 * step for step in steps if not tiles[cell + step]]:
            is_right = moves[beside] >= 0 and from_start[beside] + moves[beside] == len(route) - 1
            if not is_right and _walls(maze, beside) < 3:
                found.add(cell)
    return found


def _walls(maze: "mazes.Maze", cell: int) -> int:
    tiles, width = maze.tiles, maze.width
    return tiles[cell - 1] + tiles[cell + 1] + tiles[cell - width] + tiles[cell + width]


def _moves_to(maze: "mazes.Maze", goal: int, most_cells: int) -> "list[int]":
    """Return the moves from each tile to the goal. They are -1 where the route would have too many cells."""
    moves = [-1] * len(maze.tiles)
    for distance, ring in zip(range(most_cells), mazes.rings(maze, goal)):
        for cell in ring:
            moves[cell] = distance
    return moves


def _carved(size: int, algorithm: str, seed: int) -> "Generator[None, None, mazes.Maze]":
    maze = mazes.Maze(size, size)
    maze.set_gaps(1)
    loops = 0 if algorithm == "prim" else (size // 2) ** 2 // _CELLS_PER_LOOP
    steps = 0
    for _ in mazes.carve(algorithm, maze, seed, loops):
        steps += 1  # noqa: SIM113 (`enumerate` would allocate in each step)
        if not steps % _CARVED_AT_ONCE:
            yield None
    return maze


def _row(size: int, random: "mazes.Random") -> int:
    """Return the place where a random row of cells begins."""
    return (2 * random.below(size // 2) + 1) * size
