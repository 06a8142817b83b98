"""Settings, and its question before best times are reset."""

from marble.audio import tunes
from marble.settings.screens.self_test import SelfTest
from marble.settings.screens.tilt_setup import TiltSetup
from marble.store.save import STEPS
from marble.ui.choices import Choices, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from marble.game import Game

    EntryMaker = Callable[[Game, Callable[[], None]], Entry]  # The second argument leads back to Settings.

_SWITCH = ("Off", "On")


class Settings(Choices):
    def __init__(self, game: "Game", back: "Callable[[], None]", mazes: "EntryMaker") -> None:
        super().__init__(game, "Settings", back)
        self._mazes = mazes

    def entries(self) -> "list[Entry]":
        game = self.game
        return [
            self._mazes(game, self._return),
            Entry("volume", "Volume", self._step_volume, game.save.volume),
            self._switch("Music", "music"),
            self._switch("Effects", "effects"),
            Entry("brightness", "Brightness", lambda: self._step("brightness"), game.save.brightness),
            Entry("sensitivity", "Sensitivity", lambda: self._step("sensitivity"), game.save.sensitivity),
            Entry("flip", "Flip for left hand", self._flip, _SWITCH[game.save.flip]),
            Entry("tilt_setup", "Tilt set-up", lambda: game.show(TiltSetup(game, self._return))),
            Entry("self_test", "Self-test", lambda: game.show(SelfTest(game, self._return))),
            Entry("reset", "Reset best times", lambda: game.show(_ResetQuestion(game, self._return))),
        ]

    def _return(self) -> None:
        self.game.show(self)

    def _switch(self, label: str, name: str) -> Entry:
        on = getattr(self.game.save, name)
        return Entry(name, label, lambda: self.game.change(name, not on), _SWITCH[on])

    def _flip(self) -> None:
        """The stick is about to be turned round in the hand, and the level pose with it."""
        save = self.game.save
        if save.level:
            up = abs(save.axes[2]) - 1
            save.level = [part if axis == up else -part for axis, part in enumerate(save.level)]
        self.game.change("flip", not save.flip)

    def _step(self, name: str) -> None:
        self.game.change(name, getattr(self.game.save, name) % len(STEPS) + 1)

    def _step_volume(self) -> None:
        self._step("volume")
        if not self.game.muted:
            self.game.sound.play(tunes.CHIME, self.game.save.volume)


class _ResetQuestion(Choices):
    def __init__(self, game: "Game", back: "Callable[[], None]") -> None:
        super().__init__(game, "Forget every best time?", back)

    def entries(self) -> "list[Entry]":
        return [Entry("no", "No, keep them", self.back), Entry("yes", "Yes, forget them", self._reset)]

    def _reset(self) -> None:
        self.game.change("best", {})
        self.game.bar.notify(b"Times reset; medals kept")
        self.back()
