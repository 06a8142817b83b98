"""The way into Calm."""

from marble.calm.screens.toy import Toy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    game.play(Toy(game))
