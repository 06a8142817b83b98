"""The player chooses which mazes Classic deals, and one of them starts."""

from marble import maze_library
from marble.classic import dealer
from marble.classic.screens.race import Classic
from marble.ui.choices import Choices, Entry
from marble.ui.dial import Dial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from marble.game import Game

LABELS = {
    "all": "All",
    "easy": "Easy",
    "medium": "Medium",
    "hard": "Hard",
    "number": "By number",
    "endless": "Endless",
}
_DIGITS = len(str(maze_library.COUNT))


def entry(game: "Game", back: "Callable[[], None]") -> Entry:
    return Entry(
        "mazes", "Mazes", lambda: game.show(MazeChoice(game, back)), LABELS[dealer.chosen(game.save)]
    )


class MazeChoice(Choices):
    def __init__(self, game: "Game", back: "Callable[[], None]") -> None:
        super().__init__(game, "Mazes for Classic", back)
        self.index = dealer.choices().index(dealer.chosen(game.save))

    def entries(self) -> "list[Entry]":
        return [self._entry(choice) for choice in dealer.choices()]

    def _entry(self, choice: str) -> Entry:
        action = self._ask_number if choice == "number" else lambda: self._play(choice)
        return Entry(choice, LABELS[choice], action, "now" if choice == dealer.chosen(self.game.save) else "")

    def _ask_number(self) -> None:
        game = self.game
        number = str(max(1, min(game.save.maze_number, maze_library.COUNT)))
        title = f"Maze 1 to {maze_library.COUNT}"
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
    """The digits with which `start` can still become the number of a maze."""
    rest = _DIGITS - len(start) - 1
    return "".join(
        digit
        for digit in "0123456789"
        if int(start + digit + "0" * rest) <= maze_library.COUNT and int(start + digit + "9" * rest) > 0
    )
