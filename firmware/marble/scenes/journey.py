"""This is the way into Journey."""

from marble.journey.screens.picker import Picker, next_unfinished

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    game.play(Picker(game, *next_unfinished(game.save.medals)))
