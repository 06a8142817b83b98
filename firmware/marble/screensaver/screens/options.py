"""What the player chooses for the 3D maze: the size, the hand, and the pose that counts as flat."""

from marble.rules.tilt import pose
from marble.screensaver.round import WIDE
from marble.text import tr
from marble.ui.choices import Entry
from mazes import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from marble.game import Game


class Options:
    """The player's choices. They last until another mode is played, and none is saved."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self.size, self.hand = WIDE, LEFT
        self._pose: list[int] | None = None
        self.take_pose()

    def take_pose(self) -> bool:
        """Take the pose in which the stick is held now as flat. Return False if it is being shaken."""
        self._game.controls.sense_all()
        held = pose(self._game.controls.counts)
        self._pose = held or self._pose
        self.apply_pose()
        return held is not None

    def apply_pose(self) -> None:
        """Measure the tilt from that pose, until the game's preferences are next applied."""
        save = self._game.save
        self._game.tilt.configure(save.axes, self._pose or save.level, save.flip, save.sensitivity)

    def entries(
        self, sizes: "tuple[tuple[int, int, int], ...]", chosen: "Callable[[], None]"
    ) -> "list[Entry]":
        """Return the menu's rows. Each goes on to its next value, and then calls `chosen`."""

        def next_size() -> None:
            self.size = sizes[(sizes.index(self.size) + 1) % len(sizes)]
            chosen()

        def other_hand() -> None:
            self.hand = -self.hand
            chosen()

        hand = tr("Left hand") if self.hand == LEFT else tr("Right hand")
        return [
            Entry("size", tr("Size"), next_size, f"{self.size[0]} x {self.size[1]}", "size"),
            Entry("hand", tr("Walker"), other_hand, hand, "hand"),
        ]
