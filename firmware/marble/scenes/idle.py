"""The way into the screensaver when it starts by itself, over what is being played."""

from marble.screensaver.screens.saver import Screensaver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    game.show(Screensaver(game))
