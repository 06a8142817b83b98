"""The way into Classic."""

from marble.classic.screens.race import next_maze

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    game.work(next_maze(game))
