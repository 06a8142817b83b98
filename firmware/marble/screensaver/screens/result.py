"""The player's moves to the smiley, beside those of each method."""

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import SMALL
from marble.display.widgets import hints
from marble.screensaver import rivals
from marble.text import tr
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.screensaver.screens.walk import Walk
    from marble.ui.choices import Entry

_TOP = const(19)
_ROW_PX = const(19)
_LEFT = const(8)
_BAR_LEFT = const(92)
_BAR_PX = const(106)


class Result(Scene):
    def __init__(self, walk: "Walk") -> None:
        super().__init__(walk.game)
        self._walk, show = walk, walk.show
        self.moves = [show.moves]
        maze, goal = show.round.maze, show.round.goal
        self.game.work(rivals.count_moves(maze, show.origin_cell, show.origin_heading, goal, self.moves))

    def draw(self) -> "Iterator[None]":
        show = self._walk.show
        is_whole = show.origin_cell == show.round.maze.start
        self.game.bar.open(tr("Moves to the smiley") if is_whole else tr("Moves since you took over"))
        you = tr("With help") if show.was_helped else tr("You")
        names = you, tr("Left hand"), tr("Right hand"), tr("Tremaux"), tr("Shortest")
        for row, name in enumerate(names):
            self._draw_row(
                name, self.moves[row], _TOP + row * _ROW_PX, colours.FAINT if row else colours.ACCENT
            )
            yield
        hints(self.game.screen.canvas, ("A", tr("next maze")), ("hold A", tr("menu")))

    def click_a(self) -> None:
        self._walk.next_round()
        self.game.play(self._walk)

    def hold_a(self) -> None:
        self.game.preferences.apply()  # Other modes must not take this one's pose as flat.
        super().hold_a()

    def menu_entries(self) -> "list[Entry]":
        return self._walk.menu_entries()

    def _draw_row(self, name: str, moves: int, top: int, colour: int) -> None:
        canvas, ink = self.game.screen.canvas, colours.TEXT if colour == colours.FAINT else colour
        SMALL.draw(canvas, name, _LEFT, top, ink)
        if moves == rivals.NEVER:
            SMALL.draw(canvas, tr("never gets there"), _BAR_LEFT, top, colours.FAINT)
            return
        width = 2 + _BAR_PX * moves // max(1, *self.moves)
        canvas.shapes.fill_rect(_BAR_LEFT, top + 2, width, 11, colour)
        SMALL.right(canvas, str(moves), WIDTH - _LEFT + 2, top, ink)
