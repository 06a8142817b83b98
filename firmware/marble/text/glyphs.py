"""The glyphs of characters beyond ASCII.

A table is `(codes, sheets)`. Its sheets are for the bar, small text and body text, and the last one also
serves any that are missing. A sheet is `(side, rows above the baseline, advances, cells)`. A cell is a
square of pixels in four shades, packed three to a byte, first pixel lowest, and counted from the digit 0.
That is printable ASCII, so a table is as small in a source file or JSON as it is in memory.
"""

from marble.text import table_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    Sheet: TypeAlias = tuple[int, int, Sequence[int], bytes]
    Table: TypeAlias = tuple[Sequence[int], Sequence[Sheet]]
    Indexed: TypeAlias = tuple[dict[int, int], Sequence[Sheet]]

_SHEETS = 3

of_language: "list[Indexed]" = []
_added: "list[Indexed]" = []


def add(tables: "Sequence[Table]") -> None:
    """Add the glyphs of names that users wrote. They stay in every language."""
    _added.extend([indexed(table) for table in tables])


def find(code: int) -> "Indexed | None":
    for table in of_language:
        if code in table[0]:
            return table
    for table in _added:
        if code in table[0]:
            return table
    return None


def indexed(table: "Table") -> "Indexed":
    codes, sheets = table
    return table_of(codes, range(len(codes))), list(sheets) + [sheets[-1]] * (_SHEETS - len(sheets))
