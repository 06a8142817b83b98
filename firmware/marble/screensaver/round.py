"""One round's maze, and the things in it."""

import mazes
from marble.screensaver.space import CELL, cell_at

# Each size is its columns, its rows and its rocks.
SMALL, WIDE, LARGE = SIZES = (5, 5, 1), (11, 5, 3), (20, 20, 5)
MOST_ROCKS = LARGE[2]


class Round:
    """A maze and its contents. Run `carving` to its end, and then call `furnish`."""

    def __init__(self, seed: int, has_island: bool, size: "tuple[int, int, int]" = WIDE) -> None:
        self.has_island = has_island
        self.size = size
        self.maze = mazes.Maze(2 * size[0] + 1, 2 * size[1] + 1)
        self.maze.set_gaps(1)
        self.carving = mazes.carve("backtracker", self.maze, seed)
        self.goal = 0  # the smiley's cell, once it has one
        self.rocks: list[int] = []
        self._random = mazes.Random(seed + 1)

    def furnish(self) -> None:
        """Place the smiley, well away from the start, and either cut an island or lay the rocks."""
        _, rows, rocks = self.size
        if self.has_island:  # and no rocks: the other hand might well be on the island
            self.goal = self._cell(rows // 2, 1)
            mazes.make_island(self.maze, self.goal)
            return
        self.goal = self._cell(rows // 2, 0)
        while len(self.rocks) < rocks:
            cell = self._cell(1, 0)
            if cell != self.goal and cell not in self.rocks:
                self.rocks.append(cell)

    def _cell(self, first_column: int, margin: int) -> int:
        """Choose a cell at random, with `margin` cells or more between it and the border."""
        columns, rows, _ = self.size
        column = first_column + self._random.below(columns - first_column - margin)
        return cell_at(self.maze, column * CELL, (margin + self._random.below(rows - 2 * margin)) * CELL)
