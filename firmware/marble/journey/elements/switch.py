"""Floor switches and doors. A switch opens the doors with its number, for that many seconds."""

from marble.journey.element import NEVER, Element
from marble.journey.elements.barrier import Barrier
from marble.journey.elements.lock import Key
from marble.rules.physics import STEP_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun

_PRESSED = ((587, 40), (880, 40), (1175, 96))
_SHUT = ((784, 48), (523, 112))


class Switch(Element):
    symbols = "456"
    legend = "floor switch, in a cell"
    picture = "switch"
    animated = numbered = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self.bit = 1 << Key.most + self.variant
        self.number = int(symbol)
        self.doors: list[Door] = []
        run.openers.setdefault(symbol, []).append(self)

    def touch(self) -> None:
        if not self.run.keys & self.bit:
            self.run.keys |= self.bit
            self.run.alarm_ms = 0
            self.act(_PRESSED)
        for door in self.doors:
            door.shuts_ms = self.run.time_ms + 1000 * self.number
            door.open()

    def look(self) -> int:
        """Return the frame. Each variant has one for off and then one for on."""
        return 2 * self.variant + (1 if self.run.keys & self.bit else self.rest(0))


class Door(Barrier):
    """A door, whose `number` counts its seconds down. Its switches are placed before it."""

    symbols = Switch.symbols
    legend = "door, in place of a wall"
    picture = "door"
    most = 16
    timed = numbered = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self.shuts_ms = 0  # 0 while it is shut
        self._seconds = int(symbol)
        for switch in run.openers[symbol]:
            self.keys = switch.bit
            switch.doors.append(self)

    def reset(self) -> None:
        Barrier.reset(self)
        self.shuts_ms = 0

    def tick(self) -> int:
        run = self.run
        if not self.shuts_ms or run.time_ms < self.shuts_ms:
            return self.shuts_ms or NEVER
        run.keys &= ~self.keys
        if not self.try_to_shut():
            return run.time_ms + STEP_MS
        self.shuts_ms = 0
        self.act(_SHUT)
        return NEVER

    def look(self) -> int:
        left_ms = self.shuts_ms - self.run.time_ms
        self.number = (left_ms + 999) // 1000 if left_ms > 0 else 0 if self.shuts_ms else self._seconds
        return self.look_for(left_ms)
