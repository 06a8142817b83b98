"""One round: a maze, the things in it, and the walker's way to the smiley."""

import mazes
from marble.rules.const import const

COLUMNS = const(11)
ROWS = const(5)
WIDTH = const(2 * COLUMNS + 1)  # in tiles
HEIGHT = const(2 * ROWS + 1)
NO_TILES = bytes(WIDTH * HEIGHT)  # a zero for each tile
TREMAUX = const(0)  # in place of a hand, once the walker has let go of the wall
ROCKS = const(3)

_NEAREST_GOAL = const(2)  # columns from the start


def cell_at(column: int, row: int) -> int:
    return (2 * row + 1) * WIDTH + 2 * column + 1


def column_of(cell: int) -> int:
    return cell % WIDTH >> 1


def row_of(cell: int) -> int:
    return cell // WIDTH >> 1


class Move:
    """A way through `cell`, in with one heading and out with another, with `hand` on the wall."""

    def __init__(self, cell: int, heading_in: int, heading_out: int, hand: int) -> None:
        self.cell = cell
        self.heading_in = heading_in
        self.heading_out = heading_out
        self.hand = hand


def walk(maze: "mazes.Maze", goal: int, rocks: "list[int]") -> "list[Move]":
    """List the moves: by the left hand, changing hands at each rock, and by Tremaux after a circle."""
    moves = []
    untouched = set(rocks)
    follower = mazes.WallFollower(maze, maze.start, 0, goal, mazes.LEFT)
    while not (follower.arrived or follower.circled):
        moves.append(_step(follower, follower.hand))
        if follower.cell in untouched:
            untouched.remove(follower.cell)
            follower.swap_hand()
    marker = mazes.Tremaux(maze, follower.cell, follower.heading, goal)
    while not marker.arrived:
        moves.append(_step(marker, TREMAUX))
    return moves


def _step(walker: "mazes.WallFollower | mazes.Tremaux", hand: int) -> Move:
    cell, heading = walker.cell, walker.heading
    walker.step()
    return Move(cell, heading, walker.heading, hand)


class Round:
    """A maze and its contents. Run `carving` to its end, and then call `furnish`."""

    def __init__(self, seed: int, has_island: bool) -> None:
        self.has_island = has_island
        self.maze = mazes.Maze(WIDTH, HEIGHT)
        self.maze.set_gaps(1)
        self.carving = mazes.carve("backtracker", self.maze, seed)
        self.goal = 0
        self.rocks: list[int] = []
        self.moves: list[Move] = []
        self._random = mazes.Random(seed + 1)

    def furnish(self) -> None:
        """Place the things and work out the whole walk, so that showing it need not allocate."""
        if self.has_island:  # and no rocks: the other hand might well be on the island
            self.goal = self._cell(_NEAREST_GOAL, 1)
            mazes.make_island(self.maze, self.goal)
        else:
            self.goal = self._cell(_NEAREST_GOAL, 0)
            while len(self.rocks) < ROCKS:
                cell = self._cell(1, 0)
                if cell != self.goal and cell not in self.rocks:
                    self.rocks.append(cell)
        self.moves = walk(self.maze, self.goal, self.rocks)

    def _cell(self, first_column: int, margin: int) -> int:
        """Choose a cell at random, with `margin` cells or more between it and the border."""
        column = first_column + self._random.below(COLUMNS - first_column - margin)
        return cell_at(column, margin + self._random.below(ROWS - 2 * margin))
