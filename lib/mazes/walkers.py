"""Solvers that walk inside the maze and see only the cell they are in. A step allocates nothing."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes.grid import Maze

# Quarter turns. Headings run clockwise (0 east, 1 south, 2 west, 3 north) with row 0 at the top.
LEFT = -1
RIGHT = 1


class Walker:
    """A walker at `cell`, facing `heading`. It has `circled` once its rule leads nowhere new."""

    def __init__(self, maze: "Maze", cell: int, heading: int, goal: int) -> None:
        self.maze = maze
        self.goal = goal
        self.restart(cell, heading)

    def restart(self, cell: int, heading: int) -> None:
        """Begin again from this place, in the maze as it is now."""
        self.cell = cell
        self.heading = heading
        self.circled = False

    @property
    def arrived(self) -> bool:
        return self.cell == self.goal

    def step(self) -> None:
        """Turn, and move to the next cell."""
        raise NotImplementedError

    def walk(self) -> "list[int]":
        """Step until it has arrived or circled, and list every cell on the way, both ends included."""
        cells = [self.cell]
        while not (self.arrived or self.circled):
            self.step()
            cells.append(self.cell)
        return cells

    def _move(self, heading: int) -> None:
        self.heading = heading
        self.cell += 2 * self.maze.steps[heading]


class WallFollower(Walker):
    """A walker that keeps one hand on the wall. It arrives or circles within four moves for each cell."""

    def __init__(self, maze: "Maze", cell: int, heading: int, goal: int, hand: int = LEFT) -> None:
        self.hand = hand
        super().__init__(maze, cell, heading, goal)

    def restart(self, cell: int, heading: int) -> None:
        super().restart(cell, heading)
        self._take_hold(self.hand)

    def swap_hand(self) -> None:
        """Follow the other wall from here on. The watch for a full circle starts again."""
        self._take_hold(-self.hand)

    def _take_hold(self, hand: int) -> None:
        self.hand = hand
        self._first_cell = self.cell
        self._first_way = self._way = self._choose()
        self.circled = self._way < 0

    def step(self) -> None:
        if self._way >= 0:
            self._move(self._way)
            self._way = self._choose()
            # No two moves lead on to the same move, so the first to come round again is the very first.
            if self.cell == self._first_cell and self._way == self._first_way:
                self.circled = True

    def _choose(self) -> int:
        """Return the first open heading of: towards the hand, straight on, away, back. -1 is none."""
        maze = self.maze
        for turn in range(4):
            way = (self.heading + self.hand * (1 - turn)) & 3
            if maze.can_go(self.cell, maze.steps[way]):
                return way
        return -1


class Tremaux(Walker):
    """A walker that marks each passage, and walks none more than twice. It finds any goal within reach.

    `marks` holds, for each tile between two cells, how often it has been walked.
    """

    def __init__(self, maze: "Maze", cell: int, heading: int, goal: int) -> None:
        self._blank = bytes(len(maze.tiles))
        self.marks, self._visited = bytearray(self._blank), bytearray(self._blank)
        super().__init__(maze, cell, heading, goal)

    def restart(self, cell: int, heading: int) -> None:
        super().restart(cell, heading)
        self.marks[:] = self._visited[:] = self._blank
        self._visited[cell] = 1
        self._plan()

    def step(self) -> None:
        if self.circled:
            return
        passage = self.cell + self.maze.steps[self._way]
        self.marks[passage] += 1
        self._move(self._way)
        if self.marks[passage] == 1 and self._visited[self.cell]:
            self._way ^= 2  # a new passage to an old place closes a loop: turn back
        else:
            self._visited[self.cell] = 1
            self._plan()

    def _plan(self) -> None:
        self._way = self._marked(0)
        if self._way < 0:
            self._way = self._marked(1)
        self.circled = self._way < 0

    def _marked(self, times: int) -> int:
        """Return the leftmost way out that has been walked so many times, or -1."""
        for turn in range(4):
            way = (self.heading + LEFT + turn) & 3
            step = self.maze.steps[way]
            if self.maze.can_go(self.cell, step) and self.marks[self.cell + step] == times:
                return way
        return -1
