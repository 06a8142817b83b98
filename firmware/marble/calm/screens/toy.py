"""The screen of Calm: a ball in a clear plastic ruler."""

from micropython import const

from marble import maze_library
from marble.assets import sounds
from marble.audio.melody import usual_melody
from marble.calm.course import MAZE_PX, Course
from marble.calm.glide import Glide
from marble.calm.phrases import OwnTune, Variations
from marble.calm.screens.chimes import Chimes
from marble.calm.screens.ruler import EDGE_PX, Ruler
from marble.display.ball_sprite import Marble
from marble.display.screen import WIDTH
from marble.display.scrolling import ScrollingView
from marble.rules.physics import PIXEL_BITS
from marble.text import later
from marble.ui.rolling import Rolling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game

_MOST_MAZES = const(4_000_000)  # 92 km, within which a pixel's place is a small integer
_MARGIN_PX = const(8)  # beside a maze, and the least between the ball's centre and the screen's side
_HOLLOW_PLASTIC = (300, 680, 150)  # a floor, as in `marble.audio.floors`


class Toy(Rolling):
    run: Course
    floor = _HOLLOW_PLASTIC
    knock_gain = 3
    rest_steps = 200  # Only a real rest may be used for saving, and not a pause in a corner.

    def __init__(self, game: "Game") -> None:
        super().__init__(game, Course(maze_library.ROWS, game.save.calm_mazes % _MOST_MAZES))
        tune = usual_melody()
        if tune is sounds.MELODY:
            self.melody = self._chimes = Chimes(Variations(game.random), sounds.BELL)
        else:
            self.melody = self._chimes = Chimes(OwnTune(game.random, tune), sounds.SOFT)
        self.ball_sprite = Marble(game.preferences.material(), game.tilt, 0, EDGE_PX)
        self.view = ScrollingView(game.screen, top=0)
        self._number = self.run.number
        self._glide = Glide(_home(self._number))
        self._view_is_due = False
        self.full_speed = False  # It is True for as long as the view glides.

    def draw(self) -> "Iterator[None]":
        self.ball_sprite.make_of(self.game.preferences.material())
        self.game.screen.sprites.append(self.ball_sprite)
        self.view.look_at(Ruler(self.run))
        self._aim()
        yield
        self.view.window.slide_to(self.view.x, 0)
        yield

    def step(self) -> None:
        Rolling.step(self)
        if self.run.number != self._number:
            self._cross()
        if self.full_speed:
            self._glide_on()

    def frame(self) -> None:
        sprite, bar = self.ball_sprite, self.game.bar
        sprite.roll_to(self.ball.x, self.ball.y)
        has_notice = bar.notice != "" and not self.full_speed  # Only then does the bar cover the marks.
        if bar.visible and not has_notice:
            bar.visible = False
            self._view_is_due = self.view.lcd_is_behind = True
        if self._view_is_due or self.game.screen.stale:
            self._view_is_due = self.view.refresh()
        if has_notice and not (bar.visible or self._view_is_due):
            bar.open("")

    def click_a(self) -> None:
        self.run.restart()

    def click_b(self) -> None:
        Rolling.click_b(self)
        self.game.bar.notify(later("Sound off") if self.game.preferences.muted else later("Sound on"))

    def _cross(self) -> None:
        if self.run.number > self._number:
            self._chimes.close()
        self._number = self.game.save.calm_mazes = self.run.number
        self.game.store.later()
        self.game.bar.notify("")
        self._glide.target = _home(self._number)
        self.full_speed = True

    def _glide_on(self) -> None:
        glide, ball_x = self._glide, self.run.left_px + (self.ball.x >> PIXEL_BITS)
        glide.step()
        glide.keep_within(ball_x + _MARGIN_PX - WIDTH, ball_x - _MARGIN_PX)
        self._aim()
        self.full_speed = glide.x != glide.target
        self.can_pause = False

    def _aim(self) -> None:
        self.view.x = self._glide.x
        self.ball_sprite.left = self.run.left_px - self.view.x
        self._view_is_due = True


def _home(number: int) -> int:
    """Return where the view rests for a maze."""
    return number * MAZE_PX - _MARGIN_PX
