"""The choice of Classic's next maze, as Settings asks."""

import mazes
from marble import maze_library
from marble.store.save import DIFFICULTIES, record_key
from mazes.grid import PACKED_BYTES, STANDARD_HEIGHT, STANDARD_WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from marble.store.save import Save

_FEWEST_ROUTE_CELLS = 27  # about one depth-first maze in five is shorter
_ENDLESS_TRIES = 2


def choices() -> "list[str]":
    """Return the values of `Save.mazes` that this library can serve."""
    grades = [name for grade, name in enumerate(DIFFICULTIES) if bytes([grade]) in maze_library.DIFFICULTY]
    return ["all"] + grades + ["number", "endless"]


def chosen(save: "Save") -> str:
    """Return the saved choice, or all the mazes if this library cannot serve it."""
    is_missing = save.mazes == "number" and not 1 <= save.maze_number <= maze_library.COUNT
    return save.mazes if save.mazes in choices() and not is_missing else "all"


class Deck:
    """Numbers in random order, with no repeats until all have been dealt."""

    def __init__(self, cards: "list[int]", random: "mazes.Random") -> None:
        self._cards = cards  # those not yet seen come first
        self._random = random
        self._unseen = len(cards)

    def deal(self) -> int:
        cards = self._cards
        first = 0
        if not self._unseen:
            self._unseen = len(cards)
            first = min(1, len(cards) - 1)  # the last card dealt lies at 0, and must not come twice running
        pick = first + self._random.below(self._unseen - first)
        self._unseen -= 1
        cards[pick], cards[self._unseen] = cards[self._unseen], cards[pick]
        return cards[self._unseen]


class Dealer:
    def __init__(self, save: "Save", random: "mazes.Random") -> None:
        self._random = random
        self.number = 0  # the maze that was dealt last, if it came from the library
        self.choice = chosen(save)
        indexes = list(range(maze_library.COUNT))
        if self.choice == "number":
            indexes = [save.maze_number - 1]
        elif self.choice in DIFFICULTIES:
            grade = DIFFICULTIES.index(self.choice)
            indexes = [index for index in indexes if maze_library.DIFFICULTY[index] == grade]
        self._deck = Deck(indexes, random)

    def deal(self) -> "Generator[object, None, tuple[mazes.Maze, str]]":
        """Return the next maze and the key of its record, if it has one. This is a job."""
        if self.choice == "endless":
            for _ in range(_ENDLESS_TRIES):
                maze = mazes.Maze(STANDARD_WIDTH, STANDARD_HEIGHT)
                yield from mazes.carve("backtracker", maze, self._random.below(1 << 29))
                if len(mazes.shortest_route(maze)) >= _FEWEST_ROUTE_CELLS:
                    break
            return maze, ""
        index = self._deck.deal()
        self.number = index + 1
        packed = maze_library.ROWS[index * PACKED_BYTES : self.number * PACKED_BYTES]
        return mazes.Maze.unpack(packed), record_key(packed)
