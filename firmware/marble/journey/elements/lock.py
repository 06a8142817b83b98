"""Keys and gates. A gate opens when every key with its number has been taken, and a fall loses none."""

from marble.journey.element import NEVER, Element
from marble.journey.elements.barrier import FRAMES, Barrier, fading
from marble.journey.level import SHUT
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun

ASIDE_PX = const(5)  # from a gate's middle to a plate that hangs aside
_TAKEN = ((1175, 56), (1568, 120))
_OPENED = ((1175, 56), (1568, 96), (0, 24), (784, 64), (1047, 200))


class Key(Element):
    symbols = "123"
    legend = "key, in a cell"
    picture = "key"
    most = 8  # each doubles the autopilot's search
    animated = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self.bit = 1 << sum(isinstance(other, Key) for other in run.elements)
        self.gates: list[Gate] = []
        run.openers.setdefault(symbol, []).append(self)

    def touch(self) -> None:
        if not self.run.keys & self.bit:
            self.run.keys |= self.bit
            self.act(_TAKEN)
            for gate in self.gates:
                gate.count_key()

    def look(self) -> int:
        return self.variant * FRAMES + (fading(self) if self.run.keys & self.bit else self.rest(0))


class Gate(Barrier):
    """A gate, whose `number` is how many keys it still wants. Its keys are placed before it.

    The plate with that number hangs to one side if it would cover the goal or some other thing. After the
    usual frames, the picture has those of each variant's plate to the east, south, west and north.
    """

    symbols = Key.symbols
    legend = "gate, in place of a wall"
    picture = "gate"
    numbered = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self._wanted = 0
        for key in run.openers[symbol]:
            self.keys |= key.bit
            self._wanted += 1
            key.gates.append(self)
        step = 1 if self._upright else run.arena.width
        before, after = self._worth(tile - step), self._worth(tile + step)
        self._side = (before > after) - (before < after)
        if self._side:
            direction = run.level.steps.index(self._side * step)
            self._shut_frame = 2 * FRAMES * len(self.symbols) + 4 * self.variant + direction
        self.reset()

    def travel(self) -> "tuple[int, int, int]":
        side = self._side
        return (side, 0, abs(side) * ASIDE_PX) if self._upright else (0, side, abs(side) * ASIDE_PX)

    def _worth(self, cell: int) -> int:
        """Return how bad it is to cover a cell: 2 with the goal or a thing, 1 with the goal's plate, or 0."""
        run, level = self.run, self.run.level
        things = [thing for thing in run.in_reach[cell] if thing.tile == cell and thing.picture]
        if things or cell in (level.goal, level.gem):
            return 2
        is_beside_goal = abs(cell - level.goal) in (2, 2 * level.width)
        return is_beside_goal and level.content[(cell + level.goal) // 2] == SHUT

    def reset(self) -> None:
        Barrier.reset(self)
        self.number = self._wanted
        self.shift = ASIDE_PX if self._side else 0

    def count_key(self) -> None:
        self.number -= 1
        self.act()
        if not self.number:
            self.shift = 0
            self.open()
            self.act(_OPENED)

    def look(self) -> int:
        return self.look_for(NEVER)
