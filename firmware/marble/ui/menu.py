"""The menu, which holding A opens from every mode."""

from marble.ui.choices import Choices, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game

_MODES = ("Classic", "Journey", "Lab", "Screensaver")


class Menu(Choices):
    def __init__(self, game: "Game") -> None:
        super().__init__(game, "Marblestick", lambda: game.show(game.playing))

    def entries(self) -> "list[Entry]":
        return (
            [Entry("Resume", self.back, icon="resume")]
            + self.game.playing.menu_entries()
            + [self._mode(label) for label in _MODES]
            + [Entry("Settings", self._open_settings, icon="settings")]
        )

    def _mode(self, label: str) -> Entry:
        return Entry(label, lambda: self.game.open_mode(label.lower()), icon=label.lower())

    def _open_settings(self) -> None:
        from marble.settings.screens.options import Settings

        self.game.show(Settings(self.game, lambda: self.game.show(self)))
