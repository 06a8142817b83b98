"""This view shows a course without fog."""

from micropython import const

from marble.assets import pictures
from marble.display.scrolling import ScrollingView
from marble.display.sprite import Sprite
from marble.display.surface import Surface
from marble.display.woodwork import WALNUT, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.ball_sprite import Marble
    from marble.display.screen import Screen
    from marble.lab.measures import Course

# This leaves time for 58 frames a second with all sounds on. It ends inside a cell, so that the edge of the
# window is not taken for the edge of the maze.
_WIDEST_PX = const(194)


class ClearView(ScrollingView):
    def __init__(self, screen: "Screen", ball: "Marble", course: "Course") -> None:
        super().__init__(screen, ball, min(_WIDEST_PX, course.arena.width_px))
        self.course = course

    def paint(self) -> "Iterator[None]":
        """This job paints the board, once."""
        arena = self.course.arena
        board = Surface(arena.width_px, arena.height_px)
        yield from Painter(board, arena, WALNUT, 0, 0).paint()
        for picture, cell in (pictures.START, self.course.start), (pictures.GOAL, self.course.goal):
            mark = Sprite(picture)
            mark.place(arena.left_px(cell), arena.top_px(cell))
            board.draw(mark)
        self.load(board)

    def open(self) -> None:
        """The screen has been cleared for this view."""
        self.screen.sprites.append(self.ball)
