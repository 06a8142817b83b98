"""Classic: one maze after another."""

from marble.arena import Arena
from marble.run import Run
from marble.save import record_key
from marble.scenes.race import Race
from marble.woodwork import WALNUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    game.play(Classic(game))


class Classic(Race):
    def __init__(self, game: "Game") -> None:
        self.number, maze = game.dealer.deal(game.work)
        game.sound.feed()
        arena = Arena.sideways(maze)
        run = Run(arena, arena.bottom_left(), arena.top_right())
        if self.number:
            super().__init__(game, run, WALNUT, f"Maze {self.number}", record_key(maze.pack()))
        else:
            super().__init__(game, run, WALNUT, "Endless", "")
        if game.dealer.choice == "number":
            self.next_hint = "once more"

    def go_on(self) -> None:
        start(self.game)
