"""The 3D maze from the menu: the show, with buttons, until a tilt takes over from the walker."""

from micropython import const

from marble.audio import tunes
from marble.display import colours, widgets
from marble.display.screen import HEIGHT, WIDTH
from marble.rules.physics import TOP_SPEED, length
from marble.screensaver.round import SIZES
from marble.screensaver.screens import words
from marble.screensaver.screens.options import Options
from marble.screensaver.screens.overhead import HINTS_EDGE
from marble.screensaver.screens.result import Result
from marble.screensaver.screens.saver import FIRST_PERSON, FROM_ABOVE, WITH_MAP, Screensaver
from marble.screensaver.show import ARRIVED, CARVED, CARVING, RISING, SINKING, STEERING, TOUCHING, WALKING
from marble.screensaver.space import CELL, ONE
from marble.text import tr
from marble.ui import menu
from marble.ui.choices import Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game

# Leans, as `Tilt` gives them. The first, about 13 degrees, takes over if the stick was nearly flat before.
_CLEAR_LEAN = const(250)
_NEARLY_FLAT = const(100)
# A player who waits to walk sees these phases so many times faster. The last is the walker's way in.
_HURRY = {CARVING: 8, CARVED: 8, RISING: 2, WALKING: 2}
_NOTICE_MS = const(1200)
_STRIDE = CELL * 3 // 5
_STEP_KNOCK = TOP_SPEED // 4
_BUMP = ((392, 32), (330, 56))
_ROCK = ((1047, 64), (784, 64), (587, 64), (784, 64), (1047, 128))


class Walk(Screensaver):
    """A show that only covers the game under it. It becomes the game once the player steers or chooses."""

    def __init__(self, game: "Game", options: "Options | None" = None) -> None:
        self.options = options or Options(game)
        self._was_flat = False
        self._notice = ""
        self._notice_ms = self._walked = 0
        self.steers = self.has_steps = self.music = False
        self.lit_on_usb = self.can_pause = True
        super().__init__(game, self.options.size, self.options.hand)

    def next_round(self) -> None:
        super().next_round()
        self.show.is_steered = self.steers

    def draw(self) -> "Iterator[None]":
        self.options.apply_pose()
        self._was_flat = False
        self.game.bar.notify("")  # A notice would wait, and cover the next screen's title.
        self._draw_hints()
        if self.size != self.options.size:
            self.size, self.hand = self.options.size, self.options.hand
            self.next_round()
        elif self.hand != self.options.hand:
            self.hand = self.options.hand
            self.show.guide.use_hand(self.hand)
        yield from super().draw()

    def advance(self, elapsed_ms: int) -> None:
        show, phase = self.show, self.show.phase
        self._follow_tilt()
        if show.is_steered and self._first_person is not None:
            elapsed_ms *= _HURRY.get(phase, 1)
        super().advance(elapsed_ms)
        self._notice_ms = max(0, self._notice_ms - elapsed_ms)
        if phase == STEERING and show.camera is show.body:
            self._sound_walk()
        elif show.phase == STEERING and not show.moves and phase < STEERING:
            self._notify(words.STEERING, 2 * _NOTICE_MS)
        elif show.phase == SINKING and show.camera is show.body:
            self.game.play(Result(self))

    def caption(self) -> str:
        if self._notice_ms:
            return self._notice
        if self.show.phase == RISING and not self.show.is_steered:
            return words.INVITATION
        return super().caption()

    def remind(self) -> None:
        if self._first_person is not None:
            self._first_person.hud.remind()

    def click_a(self) -> None:
        if self.show.is_steered:
            self._set_steered(False)
        else:
            self.next_round()
            self.game.show(self)  # The game can then collect what skipped mazes leave behind.

    def click_b(self) -> None:
        self.view = (self.view + 1) % len(words.VIEWS)
        self._notify(words.VIEWS[self.view], _NOTICE_MS)

    def hold_a(self) -> None:
        self.game.preferences.apply()  # Other modes must not take this one's pose as flat.
        if self.game.playing is self:
            self.game.open_menu()
        else:
            self.game.show(Menu(self))

    def hold_b(self) -> None:
        self._notify(words.NEW_POSE if self.options.take_pose() else words.SHAKEN, _NOTICE_MS)

    def arrow(self, right: int, down: int) -> None:
        """Take over, also for a press that is too short to make a clear tilt."""
        self._take_over()

    def menu_entries(self) -> "list[Entry]":
        trap = Entry("trap", tr("Try to trap it"), self._open_trap, icon="trap")
        return [trap] + self.options.entries(SIZES, self._become_game)

    def _follow_tilt(self) -> None:
        show, tilt = self.show, self.game.tilt
        if show.is_steered:
            is_mirrored = show.upside_down and self.view != FROM_ABOVE
            show.body.steer(-tilt.x if is_mirrored else tilt.x, -tilt.y)
        elif length(tilt.x, tilt.y) < _NEARLY_FLAT:
            self._was_flat = True
        elif length(tilt.x, tilt.y) >= _CLEAR_LEAN:
            self._take_over()

    def _take_over(self) -> None:
        if self._was_flat and self.show.phase < ARRIVED:
            self._become_game()
            self._set_steered(True)

    def _set_steered(self, is_steered: bool) -> None:
        self.show.is_steered = self.steers = self.has_steps = self.music = is_steered
        self.lit_on_usb = self.can_pause = not is_steered
        self._was_flat = False
        if is_steered and self.view == FIRST_PERSON:
            self.view = WITH_MAP
        self._draw_hints()
        self.remind()

    def _become_game(self) -> None:
        if self.game.playing is not self:
            self.game.adopt(self)
            self.options.apply_pose()

    def _open_trap(self) -> None:
        from marble.screensaver.screens.trapping import Trapping

        self._become_game()
        self.game.play(Trapping(self.game, self.options))

    def _sound_walk(self) -> None:
        sound, body = self.game.sound, self.show.body
        self._walked += body.walked
        if self.show.phase != STEERING:
            sound.play(_ROCK if self.show.phase == TOUCHING else tunes.WIN)
        elif body.bump > ONE // 3:  # and not a glancing touch
            sound.knock(TOP_SPEED * body.bump // ONE)
            sound.play(_BUMP)
        elif self._walked >= _STRIDE:
            self._walked %= _STRIDE
            sound.knock(_STEP_KNOCK)

    def _notify(self, notice: str, duration_ms: int) -> None:
        self._notice, self._notice_ms = notice, duration_ms
        self.remind()

    def _draw_hints(self) -> None:
        screen, top = self.game.screen, HINTS_EDGE
        screen.canvas.shapes.fill_rect(0, top, WIDTH, HEIGHT - top, colours.BACKGROUND)
        widgets.shown_hints.clear()
        # Translators: this gives the steering back to the walker.
        first = tr("walker") if self.show.is_steered else tr("next")
        widgets.hints(screen.canvas, ("A", first), ("B", tr("view")), ("hold A", tr("menu")))
        if self._title is not None:
            screen.send(0, top, WIDTH, HEIGHT - top)


class Menu(menu.Menu):
    """The menu over a show that is only watched. It has the show's rows, and Resume leads to the game."""

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk.game)
        self._walk = walk

    def entries(self) -> "list[Entry]":
        usual = super().entries()
        return usual[:1] + self._walk.menu_entries() + usual[1 + len(self.game.playing.menu_entries()) :]

    def hold_a(self) -> None:
        self.game.show(self._walk)
