"""Try to trap it: the player changes the maze from above, and then lets the wall follower go."""

import micropython
from micropython import const

from marble.assets import screensaver_markers as markers
from marble.audio import tunes
from marble.display import colours, widgets
from marble.display.screen import WIDTH
from marble.display.sprite import OPAQUE, Sprite
from marble.display.text import SMALL, wrap
from marble.rules.physics import TOP_SPEED
from marble.screensaver.chart import Chart
from marble.screensaver.guide import TREMAUX
from marble.screensaver.round import SMALL as SMALL_SIZE
from marble.screensaver.round import WIDE, Round
from marble.screensaver.screens import words
from marble.screensaver.screens.overhead import Overhead
from marble.screensaver.screens.saver import SEEDS
from marble.screensaver.space import x_of, y_of
from marble.screensaver.trap import NO_WAY, ON_ISLAND, TOUCHES, Trap
from marble.text import later, tr
from marble.ui.choices import Entry
from marble.ui.scene import Scene
from mazes import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game
    from marble.screensaver.screens.options import Options

_SIZES = SMALL_SIZE, WIDE
_CELL_PX = const(16)
_WALL_PX = const(4)
_LINE_PX = const(17)
_USUAL_PACE = const(2)  # times that of the 3D walk
_SPEEDS = ("", later("Speed 1"), later("Speed 2"), later("Speed 3"), later("Speed 4"), later("Speed 5"))
_CIRCLED = later("Full circle: Tremaux takes over")
_FAILED = ((784, 120), (659, 120), (523, 280))
# Translators: each of these three must fit two lines.
ENDINGS = {
    TOUCHES: later("It arrived, because the smiley touches the wall that it holds."),
    ON_ISLAND: later("It came full circle: the smiley is on an island, so Tremaux took over."),
    NO_WAY: later("There is no way at all: walls shut the smiley off from the start."),
}


class Trapping(Scene):
    steers = True

    def __init__(self, game: "Game", options: "Options") -> None:
        super().__init__(game)
        self._options = options
        self.speed = 0  # While it is 0, the maze is being edited.
        self._cursor = Sprite(markers.CURSOR, colours.TEXT)
        self._lines = ["", ""]  # as they are on the screen, in English
        self._ending = 0
        options.size = options.size if options.size in _SIZES else WIDE
        options.take_pose()
        self._new_maze()

    def play_round(self, played: Round) -> None:
        self.game.work(played.carving)
        played.furnish()
        self._hand = self._options.hand
        self.trap = Trap(played, Chart(played.maze, _CELL_PX, _WALL_PX), self._hand)
        self._overhead = Overhead(self.game.screen, self.trap.chart)
        self.speed = 0

    def draw(self) -> "Iterator[None]":
        self._options.apply_pose()
        if self._options.size != self.trap.round.size:
            self._new_maze()
        elif self._options.hand != self._hand:
            self._rewind()
        self._overhead.draw()
        self.game.screen.sprites.append(self._cursor)
        self._ending = self.trap.ending()
        self._lines = ["", ""]
        yield
        for row, line in enumerate(wrap(tr(ENDINGS[self._ending]), WIDTH - 4) if self._ending else ()):
            SMALL.centre(self.game.screen.canvas, line, WIDTH // 2, 1 + row * _LINE_PX, colours.ACCENT)
            yield
        self._draw_hints()
        yield
        self._update()

    def frame(self) -> None:
        if self.game.rest.dimmed:
            return
        if not self.speed:
            self.trap.lean(self.game.tilt.x, self.game.tilt.y, self.game.elapsed_ms)
        elif not self._ending:
            self.game.wake()  # A long run is watched with still hands.
            self.trap.run(self.game.elapsed_ms * _USUAL_PACE << self.speed - 1)
            if self.trap.ending():
                self.game.sound.play(_FAILED if self.trap.ending() == NO_WAY else tunes.CHIME)
                self.game.show(self)
        self._update()

    def click_a(self) -> None:
        if self.speed:
            self._rewind()
            self.game.show(self)
        else:
            self.trap.edit()
            self.game.sound.knock(TOP_SPEED // 2)

    def click_b(self) -> None:
        if not self._ending:
            self.speed = min(self.speed + 1, len(_SPEEDS) - 1)
        if self.speed == 1:
            self.game.show(self)

    def hold_a(self) -> None:
        self.game.preferences.apply()  # Other modes must not take this one's pose as flat.
        super().hold_a()

    def hold_b(self) -> None:
        if self._options.take_pose():
            self.game.sound.play(tunes.CHIME)

    def tap(self, x: int, y: int) -> bool:
        """Edit the nearest cell or wall. Each has half of the room, since a wall is too thin for a finger."""
        half_px = _CELL_PX // 2
        column = (x - self._overhead.left + (half_px - _WALL_PX) // 2) // half_px
        row = (y - self._overhead.top + (half_px - _WALL_PX) // 2) // half_px
        if not (self._ending or (not self.speed and self.trap.point_at(column, row))):
            return False
        self.click_a()
        return True

    def menu_entries(self) -> "list[Entry]":
        new = Entry("new", tr("New maze"), self._restart, icon="restart")
        return [new] + self._options.entries(_SIZES, lambda: None)

    def _new_maze(self) -> None:
        self.play_round(Round(self.game.random.below(SEEDS), False, self._options.size))

    def _restart(self) -> None:
        self._new_maze()
        self.game.resume()

    def _rewind(self) -> None:
        self._hand, self.speed = self._options.hand, 0
        self.trap.rewind(self._hand)

    def _update(self) -> None:
        self._overhead.frame(self.trap.show)
        self._place_cursor()
        if not self.speed:
            is_left = self._hand == LEFT
            self._write(
                0, later("Can you trap the left hand?") if is_left else later("Can you trap the right hand?")
            )
            self._write(1, self._advice())
        elif not self._ending:
            hand = self.trap.show.guide.hand
            self._write(0, _CIRCLED if hand == TREMAUX else words.method(hand))
            self._write(1, _SPEEDS[self.speed])

    def _advice(self) -> str:
        trap = self.trap
        if trap.cursor == trap.round.goal:
            return later("Tilt to move the frame")
        if trap.is_on_cell():
            return later("A puts the smiley here")
        if trap.round.maze.tiles[trap.cursor]:
            return later("A removes this wall")
        return later("A builds a wall here")

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _place_cursor(self) -> None:
        trap, maze = self.trap, self.trap.round.maze
        x = self._overhead.left + trap.chart.scale.px(x_of(maze, trap.cursor)) - self._cursor.width // 2
        y = self._overhead.top + trap.chart.scale.px(y_of(maze, trap.cursor)) - self._cursor.height // 2
        self._cursor.place(x, y, 0 if trap.is_on_cell() else 1 + trap.cursor % maze.width % 2)
        self._cursor.fade(0 if self.speed else OPAQUE)

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _write(self, row: int, text: str) -> None:
        if text != self._lines[row]:
            self._lines[row] = text
            screen, top = self.game.screen, row * _LINE_PX
            screen.canvas.shapes.fill_rect(0, top, WIDTH, _LINE_PX, colours.BACKGROUND)
            SMALL.centre(screen.canvas, tr(text), WIDTH // 2, top + 1, colours.FAINT if row else colours.TEXT)
            screen.send(0, top, WIDTH, _LINE_PX)

    def _draw_hints(self) -> None:
        if self._ending:
            parts = [("A", tr("go on"))]
        elif self.speed:
            parts = [("A", tr("stop")), ("B", tr("faster"))]
        else:
            parts = [("A", tr("change")), ("B", tr("go"))]
        widgets.hints(self.game.screen.canvas, *parts + [("hold A", tr("menu"))])
