"""A checkpoint: after a fall the ball goes on from the last one that it crossed."""

from marble.journey.element import Element

_REACHED = ((659, 72), (880, 160))


class Checkpoint(Element):
    symbols = "C"
    legend = "checkpoint"
    picture = "flag"
    lively = True

    def touch(self) -> None:
        if self.run.checkpoint != self.tile:
            self.run.checkpoint = self.tile
            self.stir(_REACHED)

    def look(self) -> int:
        return self.run.checkpoint == self.tile
