"""The choice of a language. Each is written in itself."""

from marble.text import languages, later, tr
from marble.ui.choices import Choices, Entry, mark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from marble.game import Game


def entry(game: "Game", back: "Callable[[], None]") -> Entry:
    name = dict(languages.NAMES).get(game.save.language, "English")
    return Entry("language", tr("Language"), lambda: game.show(LanguageChoice(game, back)), name)


class LanguageChoice(Choices):
    def __init__(self, game: "Game", back: "Callable[[], None]") -> None:
        super().__init__(game, later("Language"), back)
        self.point_at(game.save.language)

    def entries(self) -> "list[Entry]":
        return [self._entry(tag, name) for tag, name in languages.NAMES]

    def _entry(self, tag: str, name: str) -> Entry:
        return Entry(tag, name, lambda: self._choose(tag), mark(tag == self.game.save.language))

    def _choose(self, tag: str) -> None:
        self.game.change("language", tag)
        languages.choose(tag)
        self.back()
