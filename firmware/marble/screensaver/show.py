"""A round played out in time. It says what there is to see at each moment, and draws nothing."""

from marble.rules.const import const
from marble.screensaver.glide import ONE, Glide, ease
from marble.screensaver.rat import Rat
from marble.screensaver.round import COLUMNS, ROWS, TREMAUX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.round import Round

CARVING = const(0)
CARVED = const(1)  # a look at the finished maze
RISING = const(2)
WALKING = const(3)
TOUCHING = const(4)  # a rock, which shrinks away
ROLLING = const(5)
ARRIVED = const(6)
SINKING = const(7)
OVER = const(8)
NOTICING = const(9)  # that it has come full circle

_CARVE_STEP_MS = 8000 // (2 * COLUMNS * ROWS - 1)
_CELL_MS = const(850)
_PHASE_MS = {
    CARVING: _CARVE_STEP_MS,
    CARVED: 1600,
    RISING: 1500,
    TOUCHING: 300,
    ROLLING: 1000,
    NOTICING: 3000,
    ARRIVED: 900,
    SINKING: 1500,
}


class Show:
    def __init__(self, played: "Round") -> None:
        self.round = played
        self.phase = CARVING
        self.carved: list[int] = []  # where the backtracker has stood, in order
        self._steps: list[int] = []  # all of those places, once it is planned
        self.camera = Glide(_CELL_MS)
        self.rat: Rat | None = None
        self.rocks: list[int] = []  # those not yet gone
        self.moves_done = 0
        self.upside_down = False
        self.clock_ms = 0
        self._time_ms = 0  # into the phase, the step of carving or the move
        self._duration_ms = _CARVE_STEP_MS

    def plan(self) -> None:
        """Work out the whole round. That takes long, so do it before anything moves."""
        if not self._steps:
            self._steps = list(self.round.carving)
            self.round.furnish()

    def began_ms(self) -> int:
        """Return when the phase began, by `clock_ms`."""
        return self.clock_ms - self._time_ms

    def progress(self) -> int:
        """Return how much of the phase has passed, from 0 to `ONE`."""
        return self._time_ms * ONE // self._duration_ms

    def standing(self) -> int:
        """Return how much of the walls is above the floor, from 0 to `ONE`."""
        if self.phase == RISING:
            return ease(self.progress())
        return ONE - ease(self.progress()) if self.phase == SINKING else ONE

    def rock_size(self, cell: int) -> int:
        """Return a size from 0 to `ONE`."""
        if self.phase == TOUCHING and cell == self.cell():
            return ONE - ease(self.progress())
        return self.standing()

    def cell(self) -> int:
        """Return the cell that the walker is crossing, or stands at the edge of."""
        moves = self.round.moves
        return moves[self.moves_done].cell if self.moves_done < len(moves) else self.round.goal

    def hand(self) -> int:
        """Return the hand of the move that it is making or about to make."""
        return self.round.moves[self.moves_done].hand

    def advance(self, elapsed_ms: int) -> None:
        self.clock_ms += elapsed_ms
        self._time_ms += elapsed_ms
        while self._time_ms >= self._duration_ms and self.phase != OVER:
            self._time_ms -= self._duration_ms
            self.phase = self._next_phase()
            self._duration_ms = _PHASE_MS.get(self.phase, self.camera.duration_ms)
        if self.phase == WALKING:
            self.camera.seek(self._time_ms)
        if self.rat is not None:
            self.rat.run_until(self.clock_ms)

    def _next_phase(self) -> int:
        if self.phase == CARVING:
            return self._carve()
        if self.phase == WALKING:
            return self._finish_move()
        if self.phase == TOUCHING:
            self.rocks.remove(self.cell())
        elif self.phase == ROLLING:
            self.upside_down = not self.upside_down
        if self.phase in (ROLLING, NOTICING):
            return self._begin_move(True)
        return self.phase + 1

    def _carve(self) -> int:
        self.plan()
        if len(self.carved) < len(self._steps):
            self.carved.append(self._steps[len(self.carved)])
            return CARVING
        self.rocks = self.round.rocks[:]
        self.rat = Rat(self.round.maze, self.began_ms())
        self._begin_move(True)
        return CARVED

    def _begin_move(self, from_rest: bool) -> int:
        to_rest = self._phase_after(self.moves_done + 1) != WALKING
        self.camera.begin(self.round.moves[self.moves_done], from_rest, to_rest)
        return WALKING

    def _finish_move(self) -> int:
        self.camera.seek(self._duration_ms)
        self.moves_done += 1
        phase = self._phase_after(self.moves_done)
        return self._begin_move(False) if phase == WALKING else phase

    def _phase_after(self, count: int) -> int:
        moves = self.round.moves
        if count == len(moves):
            return ARRIVED
        if moves[count].cell in self.rocks:
            return TOUCHING
        return NOTICING if moves[count].hand == TREMAUX != moves[count - 1].hand else WALKING
