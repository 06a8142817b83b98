"""Classic: one maze after another."""

from marble.display.woodwork import WALNUT
from marble.rules.arena import Arena
from marble.rules.run import Run
from marble.ui.race import Race

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    game.play(Classic(game))


class Classic(Race):
    def __init__(self, game: "Game") -> None:
        maze, title, key = game.dealer.deal(game.work)
        game.sound.feed()
        arena = Arena.sideways(maze)
        super().__init__(game, Run(arena, arena.bottom_left(), arena.top_right()), WALNUT, title, key)
        if game.dealer.choice == "number":
            self.next_hint = "once more"

    def go_on(self) -> None:
        start(self.game)
