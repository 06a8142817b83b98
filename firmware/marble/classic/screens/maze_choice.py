"""The screens on which the player chooses which mazes Classic deals."""

from marble import maze_library
from marble.classic import dealer
from marble.classic.screens.race import Classic
from marble.text import later, tr
from marble.ui.choices import Choices, Entry, mark
from marble.ui.dial import Dial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from marble.game import Game

LABELS = {
    "all": later("All"),
    "easy": later("Easy"),
    "medium": later("Medium"),
    "hard": later("Hard"),
    "number": later("By number"),
    "endless": later("Endless"),
}
_DIGITS = len(str(maze_library.COUNT))


def entry(game: "Game", back: "Callable[[], None]") -> Entry:
    value = tr(LABELS[dealer.chosen(game.save)])
    return Entry("mazes", tr("Mazes"), lambda: game.show(MazeChoice(game, back)), value)


class MazeChoice(Choices):
    def __init__(self, game: "Game", back: "Callable[[], None]") -> None:
        super().__init__(game, later("Mazes for Classic"), back)
        self.point_at(dealer.chosen(game.save))

    def entries(self) -> "list[Entry]":
        return [self._entry(choice) for choice in dealer.choices()]

    def _entry(self, choice: str) -> Entry:
        action = self._ask_number if choice == "number" else lambda: self._play(choice)
        return Entry(choice, tr(LABELS[choice]), action, mark(choice == dealer.chosen(self.game.save)))

    def _ask_number(self) -> None:
        game = self.game
        number = str(max(1, min(game.save.maze_number, maze_library.COUNT)))
        title = tr("Maze 1 to {last}").format(last=maze_library.COUNT)
        shown = "0" * (_DIGITS - len(number)) + number
        game.show(Dial(game, title, shown, _digits_after, self._play_number, lambda: game.show(self)))

    def _play_number(self, digits: str) -> None:
        self.game.change("maze_number", int(digits))
        self._play("number")

    def _play(self, choice: str) -> None:
        game = self.game
        game.change("mazes", choice)
        Classic.dealer = None
        game.open_mode("classic")


def _digits_after(start: str) -> str:
    """Return the digits with which `start` can still become the number of a maze."""
    rest = _DIGITS - len(start) - 1
    return "".join(
        digit
        for digit in "0123456789"
        if int(start + digit + "0" * rest) <= maze_library.COUNT and int(start + digit + "9" * rest) > 0
    )
