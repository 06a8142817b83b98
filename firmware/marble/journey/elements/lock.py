"""Keys and gates. A gate opens when every key with its number has been taken, and a fall loses none."""

from marble.journey.element import NEVER, Element
from marble.journey.elements.barrier import FRAMES, Barrier, fading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun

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

    def touch(self) -> None:
        if not self.run.keys & self.bit:
            self.run.keys |= self.bit
            self.act(_TAKEN)
            for gate in self.gates:
                gate.count_key()

    def look(self) -> int:
        return self.variant * FRAMES + (fading(self) if self.run.keys & self.bit else 0)


class Gate(Barrier):
    """A gate's `number` is how many keys it still wants. Its keys are placed before it."""

    symbols = Key.symbols
    legend = "gate, in place of a wall"
    picture = "gate"
    numbered = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self._wanted = 0
        for key in run.elements:
            if isinstance(key, Key) and key.variant == self.variant:
                self.keys |= key.bit
                self._wanted += 1
                key.gates.append(self)
        self.reset()

    def reset(self) -> None:
        Barrier.reset(self)
        self.number = self._wanted

    def count_key(self) -> None:
        self.number -= 1
        if not self.number:
            self.open()
            self.act(_OPENED)

    def look(self) -> int:
        return self.look_for(NEVER)
