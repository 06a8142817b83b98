"""The list of settings, with its question before best times are reset."""

from marble.audio import tunes
from marble.settings.screens import ball, language
from marble.settings.screens.self_test import SelfTest
from marble.settings.screens.tilt_setup import TiltSetup
from marble.store.save import STEPS
from marble.text import later, tr
from marble.ui.choices import Choices, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from marble.game import Game

    EntryMaker = Callable[[Game, Callable[[], None]], Entry]  # The second argument leads back to Settings.


def _state(is_on: bool) -> str:
    return tr("On") if is_on else tr("Off")


class Settings(Choices):
    def __init__(self, game: "Game", back: "Callable[[], None]", mazes: "EntryMaker") -> None:
        super().__init__(game, later("Settings"), back)
        self._mazes = mazes

    def entries(self) -> "list[Entry]":
        game = self.game
        return [
            self._mazes(game, self._return),
            ball.entry(game, self._return),
            language.entry(game, self._return),
            self._bars(tr("Volume"), "volume"),
            self._switch(tr("Music"), "music"),
            self._switch(tr("Effects"), "effects"),
            self._bars(tr("Brightness"), "brightness"),
            self._bars(tr("Sensitivity"), "sensitivity"),
            Entry("flip", tr("Flip for left hand"), self._flip, _state(game.save.flip)),
            Entry("tilt_setup", tr("Tilt set-up"), lambda: game.show(TiltSetup(game, self._return))),
            Entry("self_test", tr("Self-test"), lambda: game.show(SelfTest(game, self._return))),
            Entry("reset", tr("Reset best times"), lambda: game.show(_ResetQuestion(game, self._return))),
        ]

    def _return(self) -> None:
        self.game.show(self)

    def _switch(self, label: str, name: str) -> Entry:
        on = getattr(self.game.save, name)
        return Entry(name, label, lambda: self.game.change(name, not on), _state(on))

    def _flip(self) -> None:
        """Turn the screen round, and the saved pose with it."""
        save = self.game.save
        if save.level:
            up = abs(save.axes[2]) - 1
            save.level = [part if axis == up else -part for axis, part in enumerate(save.level)]
        self.game.change("flip", not save.flip)
        self.game.forget_pose()

    def _bars(self, label: str, name: str) -> Entry:
        def set_value(value: int) -> None:
            self.game.change(name, value)
            if name == "volume" and not self.game.preferences.muted:
                self.game.sound.play(tunes.CHIME, value)

        now = getattr(self.game.save, name)
        return Entry(name, label, lambda: set_value(now % len(STEPS) + 1), now, set_value=set_value)


class _ResetQuestion(Choices):
    def __init__(self, game: "Game", back: "Callable[[], None]") -> None:
        super().__init__(game, later("Forget every best time?"), back)

    def entries(self) -> "list[Entry]":
        return [
            Entry("no", tr("No, keep them"), self.back),
            Entry("yes", tr("Yes, forget them"), self._reset),
        ]

    def _reset(self) -> None:
        self.game.change("best", {})
        self.game.bar.notify(later("Best times forgotten"))
        self.back()
