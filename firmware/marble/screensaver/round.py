"""One round: a maze, the things in it, and the walker's way to the smiley."""

import mazes
from marble.const import const

COLUMNS = const(11)
ROWS = const(5)
WIDTH = const(2 * COLUMNS + 1)  # in tiles
TREMAUX = const(0)  # in place of a hand, once the walker has let go of the wall
MOST_ROCKS = const(3)

_ISLAND_ROCKS = const(1)  # each starts the circle afresh, and these rounds are long enough
_NEAREST_GOAL = const(2)  # columns from the start


def cell_at(column: int, row: int) -> int:
    return (2 * row + 1) * WIDTH + 2 * column + 1


def column_of(cell: int) -> int:
    return cell % WIDTH >> 1


def row_of(cell: int) -> int:
    return cell // WIDTH >> 1


class Move:
    """Through `cell`: in with one heading and out with another, with `hand` on the wall."""

    def __init__(self, cell: int, heading_in: int, heading_out: int, hand: int) -> None:
        self.cell = cell
        self.heading_in = heading_in
        self.heading_out = heading_out
        self.hand = hand


class Round:
    """Exhaust `carving`, then call `furnish`."""

    def __init__(self, seed: int, has_island: bool) -> None:
        self.has_island = has_island
        self.maze = mazes.Maze(WIDTH, 2 * ROWS + 1)
        self.maze.set_gaps(1)
        self.carving = mazes.carve("backtracker", self.maze, seed)
        self.goal = 0
        self.rocks: list[int] = []
        self.moves: list[Move] = []
        self._random = mazes.Random(seed + 1)

    def furnish(self) -> None:
        """Place the things and work out the whole walk, so that showing it need not allocate."""
        below = self._random.below
        if self.has_island:
            self.goal = cell_at(_NEAREST_GOAL + below(COLUMNS - _NEAREST_GOAL - 1), 1 + below(ROWS - 2))
            mazes.make_island(self.maze, self.goal)
        else:
            self.goal = cell_at(_NEAREST_GOAL + below(COLUMNS - _NEAREST_GOAL), below(ROWS))
        while len(self.rocks) < (_ISLAND_ROCKS if self.has_island else MOST_ROCKS):
            cell = cell_at(1 + below(COLUMNS - 1), below(ROWS))
            if cell != self.goal and cell not in self.rocks:
                self.rocks.append(cell)
        self._walk()

    def _walk(self) -> None:
        maze = self.maze
        rocks = set(self.rocks)
        follower = mazes.WallFollower(maze, maze.start, 0, self.goal, mazes.LEFT)
        while not (follower.arrived or follower.circled):
            self._step(follower, follower.hand)
            if follower.cell in rocks:
                rocks.remove(follower.cell)
                follower.swap_hand()
        marker = mazes.Tremaux(maze, follower.cell, follower.heading, self.goal)
        while not marker.arrived:
            self._step(marker, TREMAUX)

    def _step(self, walker: "mazes.WallFollower | mazes.Tremaux", hand: int) -> None:
        cell, heading = walker.cell, walker.heading
        walker.step()
        self.moves.append(Move(cell, heading, walker.heading, hand))
