"""Playing one level of Journey."""

from micropython import const

from marble.assets import journey_pictures
from marble.assets.journey_tunes import TUNES
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.sprite import OPAQUE, OWN_COLOURS, Sprite
from marble.display.text import LARGE, SMALL, clock_text
from marble.display.widgets import hints, panel, stamp
from marble.journey import medals, progress
from marble.journey.elements.gem import Gem
from marble.journey.level_run import FALL_MS, SINK_MS, LevelRun
from marble.journey.screens.summary import next_aim
from marble.rules.physics import STEP_MS
from marble.store.save import record_key
from marble.text import tr
from marble.ui.race import Race

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol

    from marble.game import Game
    from marble.journey.screens.board import Board, Scenery
    from marble.journey.worlds import World

    class Chooser(Protocol):
        """The picker, or the editor in its place."""

        game: Game
        number: int

        def page(self) -> World: ...
        def prepare_next(self) -> None: ...
        def go_on(self) -> None: ...


_RETURN_MS = FALL_MS - SINK_MS
_GAP = const(8)
_GHOST_OPACITY = const(20)


class JourneyRace(Race):
    run: LevelRun

    def __init__(self, picker: "Chooser", board: "Board", scenery: "Scenery") -> None:
        """Play the level that the picker has chosen. The picker also says what follows a win."""
        self._world, self._number = picker.page(), picker.number
        self._listing = self._world.listings()[picker.number]
        run, art = scenery.run, scenery.art
        run.restart()
        super().__init__(picker.game, run, self._listing[0], record_key(run.level.content))
        self._picker = picker
        self._board = board
        self._view = board.view
        self._scenery = scenery
        self._props = scenery.props
        self._fell = False
        self._sinking = Sprite(journey_pictures.SINKING["steel"])
        self._sinking.fade(0)
        self._scrolls = self.full_speed = run.level.scrolls
        self._has_clockwork = run.has_clockwork()
        self.melody = TUNES.get(self._world.tune(picker.number))
        self.floor = art.floor

    def name(self) -> str:
        return self._world.title(self._number)

    def go_on(self) -> None:
        self._picker.go_on()

    def again(self) -> None:
        self.game.play(JourneyRace(self._picker, self._board, self._scenery))

    def leave(self) -> None:
        """Save which level was last played. Doing so any sooner would slow its opening."""
        self.game.store.later()

    def paint(self) -> "Iterator[None]":
        view = self._view
        yield from self._board.show(self._scenery)
        view.track(self.run.ball, self.ball_sprite)
        yield
        view.fill_canvas()
        self._sinking.become(journey_pictures.SINKING[self.game.preferences.material()], OWN_COLOURS)
        self.game.screen.sprites.append(self._sinking)

    def spare_frame(self) -> None:
        run = self.run
        if run.finished:
            return
        if run.tune:
            self.game.sound.play(run.tune)
            run.tune = ()
        if run.falling_ms or self._fell:
            self._show_fall(run.falling_ms)
        self._props.others.update(run.time_ms)

    def frame(self) -> None:
        run, view, turn = self.run, self._view, self.game.turn
        if run.finished or not (self._scrolls or self._has_clockwork):
            Race.frame(self)
            if view.unsent:
                view.send_unsent(view.unsent)
            if run.finished and self.can_pause:
                self._picker.prepare_next()
        elif self._scrolls:
            view.track(run.ball, self.ball_sprite)
            if view.has_moved() or not turn or self.game.screen.stale:
                self._show_ghost_and_clock()
            if run.falling_ms:  # The sinking ball must keep up with the camera.
                self._show_fall(run.falling_ms)
            self._move_props(turn)
            if view.unsent:
                view.send_unsent(view.unsent)
            view.refresh()
        else:  # The ball goes out first. A prop is painted after that, and goes out with the next ball.
            self.ball_sprite.roll_to(run.ball.x, run.ball.y)
            if turn == 3 or self.game.screen.stale:
                self._show_ghost_and_clock()
            if view.unsent:
                view.send_unsent(view.unsent)
            if turn:
                self.game.screen.send_changes()
                self._move_props(turn)

    def _move_props(self, turn: int) -> None:
        time_ms = self.run.time_ms
        if turn == 2:
            self.spare_frame()
        elif turn & 1 and not self._props.movers.update(time_ms) and turn == 1 and self._has_clockwork:
            self._props.others.update(time_ms)

    def _show_ghost_and_clock(self) -> None:
        """Draw the ghost, if it is in the window, and the clock. A busy level does so half as often."""
        self.game.bar.show_time(self.run.time_ms)
        sprite, ghost = self.ghost_sprite, self.ghost
        if 0 < self.run.time_ms < ghost.time_ms:
            ghost.seek(self.run.time_ms + STEP_MS)
            sprite.left, sprite.top = self.ball_sprite.left, self.ball_sprite.top
            sprite.roll_to(ghost.x, ghost.y)
            if self._view.shows(sprite):
                sprite.fade(_GHOST_OPACITY)
                return
        sprite.fade(0)

    def win(self) -> None:
        Race.win(self)
        self._view.refresh()  # the celebration is drawn over the canvas
        has_gem = self.run.keys & Gem.bit != 0
        self.game.work(progress.add_win(self.game.save, self._listing[1], self._medal(), has_gem))
        self.game.store.later()

    def draw_result(self) -> "Iterator[None]":
        game = self.game
        canvas = game.screen.canvas
        time = clock_text(self.run.time_ms)
        panel(canvas, 16, 21, WIDTH - 32, 107, colours.BACKGROUND)
        medal_px = journey_pictures.LARGE_MEDALS[0] + _GAP
        gem_px = journey_pictures.GEMS[0] + _GAP if self.run.level.gem else 0
        left = (WIDTH - medal_px - LARGE.width(time) - gem_px) // 2
        stamp(canvas, journey_pictures.LARGE_MEDALS, left, 27, frame=self._medal())
        left = LARGE.draw(canvas, time, left + medal_px, 25, colours.TEXT)
        if gem_px:
            stamp(canvas, journey_pictures.GEMS, left + _GAP, 36, frame=self._listing[1] in game.save.gems)
        yield
        words, colour = self.verdict()
        SMALL.centre(canvas, words, WIDTH // 2, 67, colour)
        yield
        SMALL.centre(canvas, next_aim(game.save, self._listing), WIDTH // 2, 85, colours.ACCENT)
        yield
        if self.has_next:
            hints(canvas, ("A", tr("go on")), ("B", tr("again")), y=107)
        else:
            hints(canvas, ("A", tr("again")), y=107)

    def _medal(self) -> int:
        return medals.earned(self._listing[2], self.run.time_ms)

    def _show_fall(self, left_ms: int) -> None:
        """Shrink the ball into the dark, and then fade it in where it will go on from."""
        self._fell = left_ms > 0
        if left_ms > _RETURN_MS:
            frame = (FALL_MS - left_ms) * journey_pictures.SINKING_FRAMES // SINK_MS
            self._sinking.place(self.ball_sprite.x, self.ball_sprite.y, frame)
            self._sinking.fade(OPAQUE)
            self.ball_sprite.fade(0)
        else:
            self._sinking.fade(0)
            self.ball_sprite.fade(OPAQUE - OPAQUE * left_ms // _RETURN_MS)
