"""The menu that holding A opens, from every mode."""

from marble.text import tr
from marble.ui.choices import Choices, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game
    from marble.scenes import Mode


class Menu(Choices):
    def __init__(self, game: "Game") -> None:
        super().__init__(game, "Marblestick", game.resume)

    def entries(self) -> "list[Entry]":
        own = [Entry("resume", tr("Resume"), self.back, icon="resume")] + self.game.playing.menu_entries()
        return own + [self._entry(mode) for mode in self.game.modes if mode.label]

    def _entry(self, mode: "Mode") -> Entry:
        return Entry(mode.id, tr(mode.label), lambda: self.game.open_mode(mode.id), icon=mode.icon)
