"""The race through one Classic maze."""

from marble.classic.dealer import Dealer
from marble.display.woodwork import WALNUT, Painter
from marble.rules.arena import Arena
from marble.rules.run import Run
from marble.text import tr
from marble.ui.race import BOARD_LEFT, BOARD_TOP, Race

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game


class Classic(Race):
    dealer: "Dealer | None" = None  # It outlives a visit to Classic, so that no maze comes twice.
    number = 0  # An endless maze has no number.

    def name(self) -> str:
        return tr("Maze {number}").format(number=self.number) if self.number else tr("Endless")

    def paint(self) -> "Iterator[None]":
        yield from Painter(self.game.screen.canvas, self.run.arena, WALNUT, BOARD_LEFT, BOARD_TOP).paint()
        self.mark_ends()

    def go_on(self) -> None:
        self.game.work(next_maze(self.game))

    def again(self) -> None:
        self.run.restart()
        scene = Classic(self.game, self.run, "", self.key)
        scene.number, scene.has_next = self.number, self.has_next
        self.game.play(scene)


def next_maze(game: "Game") -> "Iterator[object]":
    dealer = Classic.dealer = Classic.dealer or Dealer(game.save, game.random)
    maze, key = yield from dealer.deal()
    yield None
    arena = Arena.sideways(maze)
    scene = Classic(game, Run(arena, arena.bottom_left(), arena.top_right()), "", key)
    scene.number, scene.has_next = dealer.number, dealer.choice != "number"
    game.play(scene)
