"""The way into the screensaver from the menu."""

from marble.screensaver.screens.saver import Screensaver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    game.play(Screensaver(game, has_buttons=True))
