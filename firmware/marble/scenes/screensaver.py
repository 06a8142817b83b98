"""The way into the 3D maze from the menu."""

from marble.screensaver.screens.walk import Walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    game.show(Walk(game))
