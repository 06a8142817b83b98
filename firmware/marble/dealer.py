"""Chooses Classic's next maze, as Settings asks."""

import mazes
from marble import maze_library
from marble.deck import Deck
from marble.save import DIFFICULTIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from marble.save import Save

_STANDARD_SIZE = (15, 27)


def choices() -> "list[str]":
    """The values of `Save.mazes` that this library can serve."""
    grades = [name for grade, name in enumerate(DIFFICULTIES) if bytes([grade]) in maze_library.DIFFICULTY]
    return ["all"] + grades + ["number", "endless"]


class Dealer:
    def __init__(self, save: "Save", random: "mazes.Random") -> None:
        """A choice that was saved for another library falls back to all the mazes."""
        self._random = random
        self.choice = save.mazes if save.mazes in choices() else "all"
        if self.choice == "number" and not 1 <= save.maze_number <= maze_library.COUNT:
            self.choice = "all"
        indexes = list(range(maze_library.COUNT))
        if self.choice == "number":
            indexes = [save.maze_number - 1]
        elif self.choice in DIFFICULTIES:
            grade = DIFFICULTIES.index(self.choice)
            indexes = [index for index in indexes if maze_library.DIFFICULTY[index] == grade]
        self._deck = Deck(indexes, random)

    def deal(self, work: "Callable[[Iterable[object]], None]") -> "tuple[int, mazes.Maze]":
        """A maze and its number, which is 0 for one made on the spot. `work` sees a long job through."""
        if self.choice == "endless":
            maze = mazes.Maze(*_STANDARD_SIZE)
            work(mazes.carve("backtracker", maze, self._random.below(1 << 29)))
            return 0, maze
        index = self._deck.deal()
        return index + 1, mazes.Maze.unpack(maze_library.ROWS, index)
