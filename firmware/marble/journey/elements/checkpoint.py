"""A checkpoint: after a fall the ball goes on from the last one that it passed."""

from marble.journey.element import Element

_REACHED = ((659, 72), (880, 160))


class Checkpoint(Element):
    symbols = "C"
    legend = "checkpoint"
    picture = "flag"
    animated = True

    def reach(self) -> "list[int]":
        """Reach into the cells around, so that a player who cuts the corner gets it too."""
        tiles = self.run.arena.tiles
        return [cell for cell in self.around(self.tile, 2) if not tiles[(cell + self.tile) // 2]]

    def touch(self) -> None:
        if self.run.checkpoint != self.tile:
            self.run.checkpoint = self.tile
            self.act(_REACHED)

    def look(self) -> int:
        return self.run.checkpoint == self.tile
