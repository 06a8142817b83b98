"""The view of a course without fog."""

from marble.assets import pictures
from marble.display.scrolling import ScrollingView
from marble.display.surface import Surface
from marble.display.widgets import stamp
from marble.display.woodwork import WALNUT, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.ball_sprite import Marble
    from marble.display.screen import Screen
    from marble.lab.measures import Course
    from marble.rules.physics import Ball


class ClearView(ScrollingView):
    def __init__(self, screen: "Screen", ball: "Marble", course: "Course") -> None:
        super().__init__(screen)
        self.ball = ball
        self.course = course

    def paint(self) -> "Iterator[None]":
        """Paint the board, once. This is a job."""
        arena = self.course.arena
        self._board = board = Surface(arena.width_px, arena.height_px)
        yield from Painter(board, arena, WALNUT, 0, 0).paint()
        for picture, cell in (pictures.START, self.course.start), (pictures.GOAL, self.course.goal):
            stamp(board, picture, arena.left_px(cell), arena.top_px(cell))

    def open(self) -> None:
        """Take the screen, which has been cleared."""
        self.look_at(self._board)
        self.screen.sprites.append(self.ball)

    def follow(self, ball: "Ball") -> None:
        self.track(ball, self.ball)
        self.refresh()
