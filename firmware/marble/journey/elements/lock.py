"""Keys and gates. A gate opens when every key with its number has been taken, and a fall loses none."""

from marble.journey.element import Element
from marble.journey.level import EDGE, WIDTH
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun

FRAMES = const(4)  # of each variant, from whole to gone
_FRAME_MS = const(64)
SHUT = const(2)  # a tile that stops the ball and is not painted as a wall
_TAKEN = ((1175, 56), (1568, 120))
_OPENED = ((1175, 56), (1568, 96), (0, 24), (784, 64), (1047, 200))


class Key(Element):
    symbols = "123"
    legend = "key, in a cell"
    picture = "key"
    most = 8  # each doubles the autopilot's search
    lively = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self.bit = 1 << sum(isinstance(other, Key) for other in run.elements)
        self.gates: list[Gate] = []

    def touch(self) -> None:
        if not self.run.keys & self.bit:
            self.run.keys |= self.bit
            self.stir(_TAKEN)
            for gate in self.gates:
                gate.try_keys()

    def look(self) -> int:
        return self.variant * FRAMES + (_fading(self) if self.run.keys & self.bit else 0)


class Gate(Element):
    """It shuts only when the run starts again, so never on the ball. Its keys are placed before it."""

    symbols = Key.symbols
    legend = "gate, in place of a wall"
    picture = "gate"
    stands_on = EDGE
    solid = lively = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self.keys = 0
        for key in run.elements:
            if isinstance(key, Key) and key.variant == self.variant:
                self.keys |= key.bit
                key.gates.append(self)
        self._first_frame = (2 * self.variant + (tile // WIDTH & 1)) * FRAMES  # lying, then upright
        self.reset()

    def reset(self) -> None:
        self.run.arena.tiles[self.tile] = SHUT

    def try_keys(self) -> None:
        if self.run.keys & self.keys == self.keys:
            self.run.arena.tiles[self.tile] = 0
            self.stir(_OPENED)

    def look(self) -> int:
        return self._first_frame + (0 if self.run.arena.tiles[self.tile] else _fading(self))


def _fading(element: Element) -> int:
    return min(FRAMES - 1, 1 + element.stirred_ms() // _FRAME_MS)
