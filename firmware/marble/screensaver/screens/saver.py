"""The screensaver: one round of the 3D maze after another, for ever."""

from time import ticks_diff, ticks_ms

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH, rotation
from marble.display.text import BAR
from marble.screensaver.chart import Chart
from marble.screensaver.round import WIDE, Round
from marble.screensaver.screens import words
from marble.screensaver.screens.loading import loader
from marble.screensaver.screens.overhead import HINTS_EDGE, Overhead
from marble.screensaver.show import CARVED, OVER, Show
from marble.text import tr
from marble.ui.scene import Scene
from mazes import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game
    from marble.screensaver.screens.first_person import FirstPerson

FIRST_PERSON = const(0)
WITH_MAP = const(1)
FROM_ABOVE = const(2)
SEEDS = const(1 << 22)

_ISLAND_EVERY = const(3)  # rounds
_PLAN_PX = const(100)  # the height of all rows of cells
_TITLE_PX = const(14)
_LONGEST_FRAME_MS = const(100)  # A frame that takes longer moves the show on by only this much.
_SIGHT_MS = const(128)  # From above, what comes into sight is shown this often.


class Screensaver(Scene):
    """The show alone, as it starts by itself. Any button ends it, so it offers none."""

    lit_on_usb = True
    has_steps = False
    full_speed = True

    def __init__(self, game: "Game", size: "tuple[int, int, int]" = WIDE, hand: int = LEFT) -> None:
        super().__init__(game)
        self.size, self.hand = size, hand
        self.view = FIRST_PERSON
        self._rounds = 0
        self._first_person: FirstPerson | None = None  # It is set once it has begun with this show.
        self._title: str | None = None  # of the view from above; None while the LCD does not show that view
        self._last_frame = ticks_ms()
        self._sight_ms = 0
        self.next_round()

    def next_round(self) -> None:
        has_island = self._rounds % _ISLAND_EVERY == 1
        self._rounds += 1
        self.play_round(Round(self.game.random.below(SEEDS), has_island, self.size))

    def play_round(self, played: Round) -> None:
        cell_px = _PLAN_PX // played.size[1]
        chart = Chart(played.maze, cell_px, cell_px // 5)
        self.show = Show(played, chart, self.hand)
        self._overhead = Overhead(self.game.screen, chart)
        self._begin_views()

    def draw(self) -> "Iterator[None]":
        yield
        self._begin_views()

    def frame(self) -> None:
        show, elapsed_ms = self.show, self.tick()
        if self.game.rest.dimmed and not self.game.screen.stale:
            return
        is_shown = self._title is not None
        if loader.first_person is None:
            if is_shown:
                loader.step(self.game.screen)
        elif self._first_person is None:
            self._first_person = loader.first_person
            self._first_person.begin(self.show, self.game.save.language)
            self.remind()
        if self._first_person is not None or (is_shown and self.show.phase < CARVED):
            self.advance(elapsed_ms)
        if self.game.scene is not self or self.show is not show:
            return
        if self._first_person is None or self.show.phase <= CARVED or self.view == FROM_ABOVE:
            self._look_from_above(elapsed_ms)
        else:
            self._look_ahead(self._first_person, elapsed_ms)

    def tick(self) -> int:
        """Return the time since the last frame. The game's steps of 8 ms would make the camera judder."""
        before, self._last_frame = self._last_frame, ticks_ms()
        return min(ticks_diff(self._last_frame, before), _LONGEST_FRAME_MS)

    def advance(self, elapsed_ms: int) -> None:
        self.show.advance(elapsed_ms)
        if self.show.phase == OVER:
            self.next_round()
        elif self.show.phase == CARVED and self._is_at_rest():
            self.game.tidy()

    def caption(self) -> str:
        return words.caption(self.show, self.view == FROM_ABOVE)

    def remind(self) -> None:
        """Show the buttons' hints for a while, if there are any."""

    def _is_at_rest(self) -> bool:
        """Return whether the plan is on the screen with its title, and nobody would hear or feel a halt."""
        return self._title == self.caption() and self.can_pause and self.game.sound.is_quiet()

    def _begin_views(self) -> None:
        self._overhead.draw()
        self._first_person = self._title = None
        self._last_frame = ticks_ms()

    def _look_from_above(self, elapsed_ms: int) -> None:
        screen, chart = self.game.screen, self.show.chart
        if self._title is None:
            self._title = ""
            screen.canvas.shapes.fill_rect(0, 0, WIDTH, HINTS_EDGE, colours.BACKGROUND)
            screen.invalidate()
            chart.touch_all()
        elif self.caption() != self._title and chart.right - chart.left < chart.maze.width:
            self._write_title()  # never with the whole plan, as that would make a long frame
        self._sight_ms += elapsed_ms
        if self.show.phase > CARVED and self._sight_ms >= _SIGHT_MS and self._first_person is not None:
            self._first_person.look_around(self.show)
            if chart.is_hidden:
                chart.touch_all()
        self._sight_ms %= _SIGHT_MS
        self._overhead.frame(self.show)

    def _write_title(self) -> None:
        self._title = self.caption()
        canvas = self.game.screen.canvas
        canvas.shapes.fill_rect(0, 0, WIDTH, _TITLE_PX, colours.BACKGROUND)
        BAR.centre(canvas, tr(self._title), WIDTH // 2, 0, colours.TEXT)
        self.game.screen.send(0, 0, WIDTH, _TITLE_PX)

    def _look_ahead(self, first_person: "FirstPerson", elapsed_ms: int) -> None:
        self._title = None
        self.game.screen.lend()
        first_person.hud.update(self.show, self.caption(), self.view == WITH_MAP, elapsed_ms)
        first_person.frame(self.show, rotation(self.game.save.flip))
