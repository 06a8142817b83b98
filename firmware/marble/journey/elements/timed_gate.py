"""A timed gate: it is open for one beat and shut for the next. Its two variants take turns."""

from marble.journey.element import BEAT_MS
from marble.journey.elements.barrier import Barrier
from marble.rules.physics import STEP_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun


class TimedGate(Barrier):
    symbols = "TU"
    legend = "timed gate, in place of a wall; T opens first"
    picture = "timed_gate"
    most = 24
    timed = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self.reset()

    def reset(self) -> None:
        Barrier.reset(self)
        if self.is_due_open(0):
            self.run.arena.tiles[self.tile] = 0

    def is_due_open(self, time_ms: int) -> bool:
        return time_ms // BEAT_MS & 1 == self.variant

    def tick(self) -> int:
        time_ms = self.run.time_ms
        if self.is_due_open(time_ms):
            self.open()
        elif not (self.run.arena.tiles[self.tile] or self.try_to_shut()):
            return time_ms + STEP_MS
        return (time_ms // BEAT_MS + 1) * BEAT_MS

    def look(self) -> int:
        time_ms = self.run.time_ms
        return self.look_for(BEAT_MS - time_ms % BEAT_MS if self.is_due_open(time_ms) else 0)
