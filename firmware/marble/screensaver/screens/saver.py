"""The screensaver: one round of the 3D maze after another, for ever."""

import gc
from time import ticks_diff, ticks_ms

from micropython import const

from marble.display.screen import rotation
from marble.display.widgets import hints
from marble.screensaver import words
from marble.screensaver.hud import Hud
from marble.screensaver.loading import Loader
from marble.screensaver.overhead import Overhead
from marble.screensaver.round import Round
from marble.screensaver.show import CARVED, OVER, Show
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game

FIRST_PERSON = const(0)
WITH_MAP = const(1)
FROM_ABOVE = const(2)

_ISLAND_EVERY = const(3)  # rounds
_SEEDS = const(1 << 22)
_VIEW_NAME_MS = const(1200)
_PAUSE_FRAME = const(2)  # of a round. The one before it shows the new maze, standing still.
_LONGEST_FRAME_MS = const(100)  # A frame that takes longer moves the show on by only this much.


class Screensaver(Scene):
    lit_on_usb = True
    has_steps = False

    def __init__(self, game: "Game", has_buttons: bool = False) -> None:
        """Begin the first round. Without `has_buttons` it shows no hints, as any button ends it."""
        super().__init__(game)
        self.view = FIRST_PERSON
        self._rounds = 0
        self._has_buttons = has_buttons
        self._overhead = Overhead(game.screen)
        self._hud = Hud()
        self._loader = Loader(game.screen.lcd, self._hud)
        self._frames_to_pause = _PAUSE_FRAME
        self._view_name_ms = 0
        self._last_frame = ticks_ms()
        self._next_round()

    def play_round(self, played: Round) -> None:
        self._rounds += 1
        self.show = Show(played)
        self._overhead.forget()
        self._hud.forget()

    def draw(self) -> "Iterator[None]":
        if self._has_buttons:
            hints(self.game.screen.canvas, *words.button_hints())
        yield
        self._hud.draw(self._has_buttons)
        self._overhead.draw()
        self._last_frame = ticks_ms()

    def click_a(self) -> None:
        self._next_round()
        self.show.plan()

    def click_b(self) -> None:
        self.view = (self.view + 1) % len(words.VIEWS)
        self._view_name_ms = _VIEW_NAME_MS
        self._hud.has_map = self.view == WITH_MAP
        self._hud.remind()

    def frame(self) -> None:
        elapsed_ms = self._tick()
        if self.game.rest.dimmed and not self.game.screen.stale:
            return
        if self._frames_to_pause:
            self._stand_still()
        else:
            self.show.advance(elapsed_ms)
        if self.show.phase == OVER:
            self._next_round()
            self._frames_to_pause = _PAUSE_FRAME - 1
        if self._view_name_ms:
            self._view_name_ms = max(0, self._view_name_ms - elapsed_ms)
        if self.show.phase <= CARVED or self.view == FROM_ABOVE:
            self._look_from_above()
        else:
            self._look_ahead(elapsed_ms)

    def _next_round(self) -> None:
        has_island = self._rounds % _ISLAND_EVERY == 1
        self.play_round(Round(self.game.random.below(_SEEDS), has_island))

    def _tick(self) -> int:
        """Return the time since the last frame. The game's steps of 8 ms would make the camera judder."""
        before, self._last_frame = self._last_frame, ticks_ms()
        return min(ticks_diff(self._last_frame, before), _LONGEST_FRAME_MS)

    def _caption(self) -> str:
        if self._view_name_ms:
            return words.VIEWS[self.view]
        return words.caption(self.show, self.view == FROM_ABOVE)

    def _stand_still(self) -> None:
        """Collect garbage before the round's first move, as that takes up to a third of a second."""
        self._frames_to_pause -= 1
        if not self._frames_to_pause:
            gc.collect()
            self.show.plan()
            self._loader.step()
            self._last_frame = ticks_ms()

    def _look_from_above(self) -> None:
        self._overhead.frame(self.show, self._caption())
        if not (self._frames_to_pause or self.game.screen.stale):  # Otherwise this frame has enough to do.
            self._hud.catch_up(self.show)
            self._loader.step()

    def _look_ahead(self, elapsed_ms: int) -> None:
        first_person = self._loader.view or self._loader.finish()  # in case frames have been very slow
        self._overhead.hide(self.show)
        self._hud.catch_up(self.show)
        self._hud.update(self.show, self._caption(), elapsed_ms)
        first_person.frame(self.show, rotation(self.game.save.flip))
