"""A level as its maker sees it, and the mistakes that one can hold."""

from marble.journey.level import CELL, CORNER, EDGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

START, GOAL, FLOOR, BLOCK = "S", "G", ".", "#"
WALLS = "-|#+"
SORTS = {CORNER: "corner", EDGE: "edge", CELL: "cell"}

# The worlds whose art or tune a level can have. Links count them, so a new one goes at the end.
LOOKS = ("own", "meadow", "castle", "coast", "arcade", "foundry", "summit", "clockwork", "expedition")
MOST_CELLS = 546  # six screens
LONGEST_MS = 9_999_900  # of a mark, or of a ghost in a link


class Mistake(Exception):
    """A kind of mistake, at a tile or a line of the file. The command and the editor each word it."""

    def __init__(
        self, kind: str, tile: "int | None" = None, line: "int | None" = None, **details: object
    ) -> None:
        super().__init__(kind)
        self.kind = kind
        self.tile = tile
        self.line = line
        self.details = details

    def data(self) -> "dict[str, object]":
        return {"kind": self.kind, "tile": self.tile, "line": self.line, "details": self.details}


class Design:
    """A level's name, its rows with one character for each tile, and what its note lines say."""

    def __init__(
        self, name: str, rows: "list[str]", look: str = LOOKS[0], tune: str = LOOKS[0], gold_ms: int = 0
    ) -> None:
        self.name = name
        self.rows = rows
        self.look = look
        self.tune = tune
        self.gold_ms = gold_ms  # 0 if its maker has set no marks
        self.width = len(rows[0])

    def data(self) -> "dict[str, Any]":
        """Return the arguments that make this design again."""
        return {name: getattr(self, name) for name in ("name", "rows", "look", "tune", "gold_ms")}

    def marks(self) -> "tuple[int, ...]":
        """Return the maker's marks for bronze, silver and gold in ms, or none."""
        return (3 * self.gold_ms, 3 * self.gold_ms // 2, self.gold_ms) if self.gold_ms else ()


def gold_for(time_ms: int) -> int:
    """Return a time as a gold mark: cut to a tenth of a second, as the result shows it."""
    return min(LONGEST_MS, max(100, time_ms // 100 * 100))
