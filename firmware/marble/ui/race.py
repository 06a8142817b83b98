"""A run against the clock and the ghost, which Classic and Journey share."""

from micropython import const

from marble.assets import ball as ball_pictures
from marble.assets import pictures
from marble.audio import tunes
from marble.display import colours
from marble.display.ball_sprite import BallSprite, Marble
from marble.display.screen import WIDTH
from marble.display.sprite import OPAQUE
from marble.display.status_bar import BAR_HEIGHT, LABEL_PX
from marble.display.text import BAR, LARGE, SMALL, clock_text, seconds_text
from marble.display.widgets import hints, panel, stamp
from marble.rules.ghost import Track
from marble.rules.physics import STEP_MS
from marble.store import records
from marble.text import tr
from marble.ui.rolling import Rolling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.display.sparks import Sparks
    from marble.game import Game
    from marble.rules.run import Run

BOARD_LEFT = const(8)
BOARD_TOP = BAR_HEIGHT

# The celebration. The melody gives way, and the record is saved in that silence while the result is read.
_PAUSE_AT_MS = const(480)
_SPARKS_MS = const(720)
_CARD_AT_MS = const(824)
_PAUSE_MS = const(640)

_GHOST_OPACITY = const(20)
_GHOST_COLOUR = colours.rgb(0xD8F0FF)
_TRACKS = Track(), Track()  # There is one race at a time, and large garbage is slow to find room for.


class Race(Rolling):
    has_next = True  # If not, A too races here again.

    def __init__(self, game: "Game", run: "Run", title: str, key: str) -> None:
        """Make a race. `key` names the record to beat; with "" nothing is kept."""
        super().__init__(game, run)
        self.title = title
        self.key = key
        self.ball_sprite = Marble(game.preferences.material(), game.tilt, BOARD_LEFT, BOARD_TOP)
        self.ghost_sprite = BallSprite(ball_pictures.GHOST, BOARD_LEFT, BOARD_TOP, _GHOST_COLOUR)
        self.track, self.ghost = _TRACKS
        self.track.clear()
        self.beaten_ms = 0  # the record as it stood when this run ended
        self.won_ms = 0  # since the ball reached the goal
        self._sparks: Sparks | None = None
        self._chosen: Callable[[], None] | None = None  # by a click that came before the result
        self.ghost_sprite.fade(0)
        game.work(records.load_ghost(game.store, key, self.ghost))

    def name(self) -> str:
        """Return the label for the status bar, in the player's language."""
        return self.title

    def go_on(self) -> None:
        """Do what A does after a win."""
        raise NotImplementedError

    def again(self) -> None:
        """Do what B does after a win: race here once more."""
        raise NotImplementedError

    def paint(self) -> "Iterator[None]":
        """Paint the board, without the things that move."""
        raise NotImplementedError

    def mark_ends(self) -> None:
        canvas, arena = self.game.screen.canvas, self.run.arena
        for picture, cell in (pictures.START, self.run.start), (pictures.GOAL, self.run.goal):
            stamp(canvas, picture, BOARD_LEFT + arena.left_px(cell), BOARD_TOP + arena.top_px(cell))

    def draw(self) -> "Iterator[None]":
        game = self.game
        if self.key not in game.save.best:
            self.ghost.clear()
        self.ball_sprite.make_of(game.preferences.material())
        self._open_bar()
        yield from self.paint()
        if self.run.finished:
            self.won_ms = _CARD_AT_MS
            self.can_pause, self.full_speed = True, False
            yield from self.draw_result()
        else:
            game.screen.sprites.extend((self.ghost_sprite, self.ball_sprite))

    def step(self) -> None:
        run = self.run
        if run.finished:
            self._celebrate()
            return
        Rolling.step(self)
        if run.time_ms >= self.track.due_ms:
            self.track.record(run.time_ms, run.ball.x, run.ball.y)
        if run.finished:
            self.win()

    def frame(self) -> None:
        run, ball = self.run, self.ball
        self.ball_sprite.roll_to(ball.x, ball.y)
        turn = self.game.turn
        if run.finished and self._sparks and not self.shows_result():
            self._sparks.fly(self.won_ms * 256 // _SPARKS_MS, turn & 1)
        # The ghost is drawn as often as the panel refreshes. All else has the frames between.
        if turn & 1 or self.game.screen.stale:
            if self.ghost.time_ms:
                self.ghost.seek(run.time_ms + STEP_MS)
            if turn == 3 and not self.game.screen.stale:
                self.spare_frame()
            else:
                self.game.bar.show_time(run.time_ms)
        elif 0 < run.time_ms < self.ghost.time_ms and not run.finished:
            self.ghost_sprite.roll_to(self.ghost.x, self.ghost.y)
            if not self.ghost_sprite.opacity:
                self.ghost_sprite.fade(_GHOST_OPACITY)
        elif self.ghost_sprite.opacity:
            self.ghost_sprite.fade(0)

    def spare_frame(self) -> None:
        """Use the time that is left in every fourth frame, which draws only the ball."""

    def click_a(self) -> None:
        if self.run.finished:
            self._after_result(self.go_on)
        else:
            self.restart()

    def click_b(self) -> None:
        if self.run.finished:
            self._after_result(self.again)
        else:
            Rolling.click_b(self)

    def shows_result(self) -> bool:
        return self.won_ms >= _CARD_AT_MS

    def restart(self) -> None:
        self.run.restart()
        self.track.clear()
        self.ghost_sprite.fade(0)
        self.game.bar.show_time(0)

    def win(self) -> None:
        game, run = self.game, self.run
        self.track.finish(run.time_ms, run.ball.x, run.ball.y)
        self.beaten_ms = game.save.best.get(self.key, 0)
        if self.key and not 0 < self.beaten_ms <= run.time_ms:
            records.set_record(game.store, self.key, self.track)
        game.sound.play(tunes.RECORD if run.time_ms < self.beaten_ms else tunes.WIN)
        game.work(self._light_sparks())
        self.can_pause = False

    def verdict(self) -> "tuple[str, int]":
        """Return words that compare the run with the record, and their colour."""
        gain_ms = self.beaten_ms - self.run.time_ms
        if not self.beaten_ms:
            return tr("Well rolled"), colours.GOOD
        if gain_ms > 0:
            return tr("New best, by {time}").format(time=seconds_text(gain_ms)), colours.GOOD
        if gain_ms < 0:
            return tr("{time} behind your best").format(time=seconds_text(-gain_ms)), colours.FAINT
        return tr("Equal to your best"), colours.FAINT

    def draw_result(self) -> "Iterator[None]":
        canvas = self.game.screen.canvas
        panel(canvas, 20, 28, WIDTH - 40, 93, colours.BACKGROUND)
        LARGE.centre(canvas, clock_text(self.run.time_ms), WIDTH // 2, 32, colours.TEXT)
        yield
        words, colour = self.verdict()
        SMALL.centre(canvas, words, WIDTH // 2, 74, colour)
        if self.has_next:
            hints(canvas, ("A", tr("next maze")), ("B", tr("again")), y=98)
        else:
            hints(canvas, ("A", tr("again")), y=98)

    def _after_result(self, action: "Callable[[], None]") -> None:
        if not self.shows_result():
            self._chosen = action
            return
        if self.game.store.pending and self.game.sound.is_quiet():  # The next race may read this ghost.
            self.game.tidy()
        action()

    def _open_bar(self) -> None:
        label, best_ms = self.name(), self.game.save.best.get(self.key)
        if best_ms:
            forms = tr("{name}, best {time}"), tr("{name}, {time}")
            labels = [form.format(name=label, time=clock_text(best_ms)) for form in forms]
            label = ([fuller for fuller in labels if BAR.width(fuller) <= LABEL_PX] + [label])[0]
        self.game.bar.open(label, has_clock=True)

    def _light_sparks(self) -> "Iterator[None]":
        from marble.display.sparks import Sparks  # Start-up does without it.

        yield
        self._sparks = Sparks()
        yield from self._sparks.light(self.game.screen, self.ball_sprite.x + 2, self.ball_sprite.y + 2)

    def _celebrate(self) -> None:
        if self.shows_result():
            return
        self.won_ms += STEP_MS
        game = self.game
        self.run.sink()
        self.ball_sprite.fade(max(0, min(OPAQUE, (_PAUSE_AT_MS - self.won_ms) // STEP_MS)))
        self.can_pause = self.shows_result()
        self.full_speed = not self.can_pause  # The sparks are many sprites.
        if self.won_ms == _PAUSE_AT_MS:
            game.pause_music(_PAUSE_MS)
        elif self.won_ms == _CARD_AT_MS:
            if self._chosen:
                self._after_result(self._chosen)
            else:
                game.screen.sprites.clear()
                game.screen.invalidate()
                self._open_bar()
                game.work(self.draw_result())
