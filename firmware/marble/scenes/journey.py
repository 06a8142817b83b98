"""The way into Journey."""

from marble.journey.screens.picker import Picker, after_news, opening_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    after_news(game, lambda: game.play(Picker(game, *opening_place(game.save))))
