"""What an attempt measures besides its time: the cells travelled, the errors, the route and what steered."""

import mazes
from marble.lab import routes
from marble.lab.trial import INPUTS, Steering
from marble.rules.arena import Arena
from marble.rules.physics import CELL_PX, PIXEL, RADIUS
from marble.rules.run import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_WHOLLY_INSIDE = CELL_PX * PIXEL // 2 - RADIUS  # from a cell's centre


class Course:
    """A maze with its start and goal. Once `survey` has run, it knows the shortest routes."""

    choice = ""  # Only Insight's course has a choice to record.

    def __init__(self, maze: "mazes.Maze", start: int, goal: int) -> None:
        self.maze = maze
        self.start = start
        self.goal = goal
        self.arena = Arena(maze.width, maze.height, maze.tiles)
        self.on_route = bytearray(len(maze.tiles))  # 1 for each cell of any shortest route
        self.shortest_cells = 0

    def survey(self) -> "Iterator[None]":
        """Find the shortest routes. This is a job."""
        from_start = [-1] * len(self.on_route)
        for moves, ring in enumerate(mazes.rings(self.maze, self.start)):
            for cell in ring:
                from_start[cell] = moves
            if self.goal in ring:
                break
            yield
        self.shortest_cells = from_start[self.goal] + 1
        for moves, ring in zip(range(self.shortest_cells - 1, -1, -1), mazes.rings(self.maze, self.goal)):
            for cell in ring:
                self.on_route[cell] = from_start[cell] == moves
            yield

    def set_up(self, trial: int) -> None:
        """Prepare for an attempt at this trial."""

    def enter(self, cell: int) -> None:
        """React to the ball entering a cell."""


class Attempt(Run):
    """A measured run. It enters a cell once the whole ball is in it or has rolled through it."""

    def __init__(self, course: Course) -> None:
        self.course = course
        super().__init__(course.arena, course.start, course.goal)

    def restart(self) -> None:
        super().restart()
        self.errors = 0
        self.path_cells = 1
        self.idle_ms = 0  # left out of `time_ms`
        self._recorder = routes.Recorder()
        self._entered = self.start
        self._cells_by_input = dict.fromkeys(INPUTS, 0)

    def route(self) -> str:
        return self._recorder.route()

    def input(self) -> str:
        """Return what steered the ball through the most cells."""
        cells = self._cells_by_input
        return max(INPUTS, key=lambda kind: (cells[kind], kind == Steering.kind))

    def step(self, lean_x: int, lean_y: int) -> None:
        before = self.ball.cell
        Run.step(self, lean_x, lean_y)
        if self.ball.cell == self._entered:
            return
        if before != self._entered and before != self.ball.cell:
            self._enter(before)
        if self.finished or self._is_wholly_inside():
            self._enter(self.ball.cell)

    def _is_wholly_inside(self) -> bool:
        ball = self.ball
        move = ball.cell - self._entered
        offset = ball.offset_x if abs(move) == 2 else ball.offset_y
        return (-offset if move > 0 else offset) <= _WHOLLY_INSIDE

    def _enter(self, cell: int) -> None:
        on_route = self.course.on_route
        if on_route[self._entered] and not on_route[cell]:
            self.errors += 1
        self.path_cells += 1
        self._cells_by_input[Steering.kind] += 1
        self._recorder.add(routes.move_between(self._entered, cell))
        self._entered = cell
        self.course.enter(cell)
