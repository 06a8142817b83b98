"""Lines of CSV that were pasted into one cell, or that another separator has cut in the wrong places."""

import csv
import re

from marble.lab.columns import COLUMNS, INPUTS
from marblestick.report.tables import SEPARATORS, Cells

# What the header and every trial end in. It tells them from a note that has many commas.
_LAST_VALUE = re.compile("|".join((COLUMNS[-1], *INPUTS)), re.IGNORECASE)
# A line is cut at its decimal comma and within its name. With more cells, the row stands in its columns.
_MOST_PIECES = 7


def pasted_rows(row: Cells, separator: str) -> list[tuple[str, Cells]]:
    """The rows inside `row`, each with its own separator. `separator` is the table's, if it has one."""
    texts = [cell for cell in row if isinstance(cell, str) and cell.strip()]
    rows = [found for text in texts for found in _split(text, SEPARATORS)]
    if rows or not 2 <= len(row) - row.count("") <= _MOST_PIECES:
        return rows
    for cut in separator or ",;":
        rows += _split(cut.join(texts), SEPARATORS.replace(cut, ""))
    return rows


def _split(text: str, separators: str) -> list[tuple[str, Cells]]:
    mark = max(separators, key=text.count)
    if text.count(mark) < len(COLUMNS) - 1 or not _LAST_VALUE.search(text):
        return []
    lines = text.splitlines()
    return [(mark, next(csv.reader([line], delimiter=mark, skipinitialspace=True))) for line in lines]
