"""The walker's choices: a hand on the wall, and after a full circle Tremaux's method."""

from marble.rules.const import const
from marble.screensaver.glide import NO_GOAL, Move
from mazes import Tremaux, WallFollower

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Maze
    from mazes.walkers import Walker

TREMAUX = const(0)  # in place of a hand, once the walker has let go of the wall


class Guide:
    """The two walkers, one of which leads. Nothing allocates once it is made."""

    def __init__(self, maze: "Maze", hand: int) -> None:
        self._follower = WallFollower(maze, maze.start, 0, NO_GOAL, hand)
        self._marker = Tremaux(maze, maze.start, 0, NO_GOAL)
        self.walker: Walker = self._follower  # It is a move ahead, in the cell that `move` leads to.
        self.hand = hand
        self.move = Move()
        self.marks = self._marker.marks

    def take_hold(self, cell: int, heading: int) -> None:
        self.walker, self.hand = self._follower, self._follower.hand
        self.walker.restart(cell, heading)

    def swap_hand(self) -> None:
        self._follower.swap_hand()
        if self.walker is self._follower:
            self.hand = self._follower.hand

    def use_hand(self, hand: int) -> None:
        if hand != self._follower.hand:
            self.swap_hand()

    def step(self) -> None:
        self.move.take(self.walker, self.hand)

    def let_go(self) -> None:
        """Change to Tremaux's method. `move` becomes the one that the hand would have repeated."""
        self._marker.restart(self.walker.cell, self.walker.heading)
        self.step()
        self.walker, self.hand = self._marker, TREMAUX
