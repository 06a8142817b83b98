"""Holding A opens this menu, from every mode."""

import gc
import sys

from marble.text import tr
from marble.ui.choices import Choices, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


class Mode:
    """A mode is a row of the table in `marble.scenes`. Its module is loaded when it is first opened."""

    def __init__(
        self, id: str, label: str, icon: str, module: str, for_class: bool = False, is_played: bool = True
    ) -> None:
        self.id = id
        self.label = label  # A mode without a label is not in the menu.
        self.icon = icon
        self.module = module
        self.for_class = for_class  # It opens muted, and the stick starts in it until it is left.
        self.is_played = is_played  # If not, it only covers what is being played.

    def start(self, game: "Game") -> None:
        if self.module not in sys.modules and gc.isenabled():
            gc.disable()  # The heap then grows without first collecting, which would find little to free.
            try:
                return self.start(game)
            except MemoryError:  # It can grow no more.
                pass
            finally:
                gc.enable()
        return __import__(self.module, None, None, ["start"]).start(game)  # type: ignore[no-any-return]


class Menu(Choices):
    def __init__(self, game: "Game") -> None:
        super().__init__(game, "Marblestick", game.resume)

    def entries(self) -> "list[Entry]":
        own = [Entry("resume", tr("Resume"), self.back, icon="resume")] + self.game.playing.menu_entries()
        return own + [self._entry(mode) for mode in self.game.modes if mode.label]

    def _entry(self, mode: Mode) -> Entry:
        return Entry(mode.id, tr(mode.label), lambda: self.game.open_mode(mode.id), icon=mode.icon)
