"""The course of one round, walked by the walker or by the player. It draws nothing itself."""

from marble.rules.const import const
from marble.screensaver.body import Body
from marble.screensaver.chart import WALKED
from marble.screensaver.glide import Glide
from marble.screensaver.guide import TREMAUX, Guide
from marble.screensaver.rat import Rat
from marble.screensaver.space import CELL, CLEARANCE, ONE, Pose, ease, nearest_step, x_of, y_of
from marble.screensaver.trace import Trace
from mazes import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.chart import Chart
    from marble.screensaver.round import Round

CARVING = const(0)
CARVED = const(1)  # a look at the finished maze, in which nothing moves
RISING = const(2)
WALKING = const(3)
STEERING = const(4)  # by the player
NOTICING = const(5)  # that the hand has come full circle
TOUCHING = const(6)  # a rock, which shrinks away
ROLLING = const(7)
ARRIVED = const(8)
SINKING = const(9)
OVER = const(10)
STUCK = const(11)  # Even Tremaux's method has found no way.

_CARVING_MS = const(8000)
_CELL_MS = const(850)
_PHASE_MS = {
    CARVED: 1600,
    RISING: 1500,
    NOTICING: 3000,
    TOUCHING: 300,
    ROLLING: 1000,
    ARRIVED: 900,
    SINKING: 1500,
}
_REACH = CELL * 9 // 20  # The player touches what is this near. Nobody can pass through a cell further out.


class Show:
    """The state of a round. One that is furnished already begins with the walker in the first cell."""

    def __init__(self, played: "Round", chart: "Chart", hand: int = LEFT) -> None:
        maze = played.maze
        self.round, self.chart = played, chart
        self.guide = Guide(maze, hand)
        self.body = Body(maze)
        self.body.stand_at(Pose(CELL // 2, CELL // 2))
        self.camera: Pose = self.body
        self.cell = maze.start  # The camera is crossing it, or stands at its edge.
        self.rat: Rat | None = None
        self.rocks = played.rocks  # those not yet gone
        self.upside_down = False
        self.is_steered = False  # Set this to take over from the walker, and clear it to hand back.
        self.moves = 0  # from cell to cell, since the player first took over
        self.origin_cell = self.origin_heading = 0  # where that was
        self.was_helped = False  # The walker has made some of those moves.
        self.clock_ms = 0
        self._glide = Glide(maze, _CELL_MS)
        self._trace = Trace(chart, self.guide.move)
        self._time_ms = 0  # into the phase, the step of carving or the move
        self._phase_ms = _PHASE_MS | {CARVING: _CARVING_MS // (2 * played.size[0] * played.size[1] - 1)}
        self.phase = STEERING if played.goal else CARVING
        if not played.goal:
            chart.begin_carving()

    def began_ms(self) -> int:
        """Return when the phase began, by `clock_ms`."""
        return self.clock_ms - self._time_ms

    def progress(self) -> int:
        """Return how much of the phase or the move has passed, from 0 to `ONE`."""
        return self._time_ms * ONE // self._duration_ms()

    def standing(self) -> int:
        """Return how much of the walls is above the floor, from 0 to `ONE`."""
        if self.phase == RISING:
            return ease(self.progress())
        return ONE - ease(self.progress()) if self.phase == SINKING else ONE

    def rock_size(self, cell: int) -> int:
        """Return a size from 0 to `ONE`."""
        if self.phase == TOUCHING and cell == self.cell:
            return ONE - ease(self.progress())
        return self.standing()

    def advance(self, elapsed_ms: int) -> None:
        self.clock_ms += elapsed_ms
        if self.rat is not None:
            self.rat.advance(elapsed_ms)
        self._change_control()
        if self.phase == STEERING:
            self._steer(elapsed_ms)
            return
        self._time_ms += elapsed_ms
        while self.phase != STEERING and self.phase < OVER and self._time_ms >= self._duration_ms():
            self._time_ms -= self._duration_ms()
            self.phase = self._next_phase()
        if self.phase == WALKING:
            self._glide.seek(self._time_ms)
            self._trace.draw_to(self.progress())

    def _duration_ms(self) -> int:
        return self._phase_ms.get(self.phase, self._glide.duration_ms)

    def _change_control(self) -> None:
        if self.is_steered and self.phase > CARVING and not self.chart.is_hidden:
            self.chart.is_hidden = True
            self.chart.touch_all()
        if self.phase == STEERING and not self.is_steered:
            self.guide.take_hold(self.cell, nearest_step(self.body.angle, 4))
            self._time_ms = 0
            self.phase = self._go_on(True)
        # The walker comes in through the border, so the player takes over only a step later.
        elif self.is_steered and self.phase in (WALKING, NOTICING) and self.camera.x >= CLEARANCE:
            self._take_over()

    def _take_over(self) -> None:
        self.body.stand_at(self.camera)
        self.camera, self.cell, self.phase = self.body, self.body.cell, STEERING
        if not self.origin_cell:
            self.origin_cell, self.origin_heading = self.cell, nearest_step(self.body.angle, 4)

    def _steer(self, elapsed_ms: int) -> None:
        body = self.body
        body.advance(elapsed_ms)
        self._time_ms = 0
        if body.cell != self.cell:
            self.chart.tread(self.cell, body.cell)
            # A diagonal step is two moves.
            self.moves += 1 + self.round.maze.tiles[self.cell + body.cell >> 1]
            self.cell = body.cell
        if (self.cell == self.round.goal or self.cell in self.rocks) and self._is_within_reach():
            self.phase = self._phase_at(self.cell)

    def _is_within_reach(self) -> bool:
        east = self.body.x - x_of(self.round.maze, self.cell)
        south = self.body.y - y_of(self.round.maze, self.cell)
        return east * east + south * south < _REACH * _REACH

    def _next_phase(self) -> int:
        if self.phase == CARVING:
            return self._carve()
        if self.phase == WALKING:
            return self._finish_move()
        if self.phase == NOTICING:
            return self._go_on(True)
        if self.phase == CARVED:
            return self._rise()
        if self.phase == TOUCHING:
            self.rocks.remove(self.cell)
            self.guide.swap_hand()
        elif self.phase == ROLLING:
            self.upside_down = not self.upside_down
            if self.camera is not self.body:
                return self._go_on(True)
            self.body.stand_at(self.body)  # This takes its speed away.
            return STEERING
        return self.phase + 1  # The other phases follow in the order of their numbers.

    def _carve(self) -> int:
        for cell in self.round.carving:
            self.chart.carve(cell)
            return CARVING
        self.round.furnish()
        self.chart.show_walls()
        self.chart.is_hidden = self.is_steered
        self.camera = self._glide
        self.guide.take_hold(self.cell, 0)
        self._go_on(True)
        return self._rise() if self.is_steered else CARVED

    def _rise(self) -> int:
        self.rat = Rat(self.round.maze)
        self.rat.advance(self._time_ms)
        return RISING

    def _finish_move(self) -> int:
        self._glide.seek(self._glide.duration_ms)
        self._trace.draw_to(ONE)
        passage, self.cell = self.cell + self.guide.walker.cell >> 1, self.guide.walker.cell
        self.chart.set(passage, WALKED)
        if self.guide.hand == TREMAUX:
            self._trace.mark(passage, self.guide.marks[passage])
        if self.origin_cell:
            self.moves += 1
            self.was_helped = True
        return self._go_on(False)

    def _go_on(self, from_rest: bool) -> int:
        """Begin what the walker does in its present cell, and return that phase."""
        phase = self._phase_at(self.cell)
        if phase == NOTICING:  # The line is drawn on to where it began.
            self.guide.let_go()
            self._trace.begin()
            self._trace.draw_to(ONE)
        elif phase == WALKING:
            self.guide.step()
            self._trace.begin()
            self.chart.set(self.cell, WALKED)
            self._glide.begin(self.guide.move, from_rest, self._phase_at(self.guide.walker.cell) != WALKING)
            if self.camera is self.body:
                self._glide.start_from(self.body)
                self.camera = self._glide
        return phase

    def _phase_at(self, cell: int) -> int:
        if cell == self.round.goal:
            return ARRIVED
        if cell in self.rocks:
            return TOUCHING
        if self.guide.walker.circled:
            return STUCK if self.guide.hand == TREMAUX else NOTICING
        return WALKING
