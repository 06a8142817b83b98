"""A level's gem. A fall does not lose it, and it is kept for good if the ball then reaches the goal."""

from marble.journey.element import Element
from marble.journey.elements.barrier import fading
from marble.journey.level import EDGE
from marble.rules.physics import PIXEL

_TAKEN = ((1319, 56), (1568, 56), (2093, 56), (2637, 160))
_TOUCHING = 4 * PIXEL


class Gem(Element):
    symbols = "$"
    legend = "gem, in a cell"
    picture = "gem"
    animated = True
    bit = 1 << 11  # in `LevelRun.keys`, above those of the keys and the switches

    def touch(self) -> None:
        if not self.run.keys & self.bit:
            self.run.keys |= self.bit
            self.act(_TAKEN)

    def look(self) -> int:
        return fading(self) if self.run.keys & self.bit else self.rest(0)


class EdgeGem(Gem):
    """A gem between two cells, such as on the brink of a hole. The ball must roll onto it."""

    legend = "gem, between two cells"
    stands_on = EDGE

    def reach(self) -> "list[int]":
        step = 1 if self.tile // self.run.arena.width & 1 else self.run.arena.width
        return [self.tile - step, self.tile + step]

    def touch(self) -> None:
        if self.distance() < _TOUCHING:
            Gem.touch(self)
