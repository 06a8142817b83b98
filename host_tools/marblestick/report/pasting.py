"""Lines of CSV that were pasted into one cell, cut at another separator, or run together."""

import csv
import re

from marble.lab.columns import COLUMNS, INPUTS
from marblestick.report.tables import SEPARATORS, Cells, unquoted

# What the header and every trial end in. It tells them from a note that has many commas.
_LAST_VALUE = re.compile("|".join((COLUMNS[-1], *INPUTS)), re.IGNORECASE)
_SEAM = re.compile(rf"({_LAST_VALUE.pattern})\s+(\S.*)", re.IGNORECASE)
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


def unjoined(row: Cells) -> list[Cells]:
    """The rows of a line whose breaks have become spaces, so that each one's last cell begins the next."""
    rows: list[Cells] = []
    last = len(COLUMNS) - 1
    line = list(row)
    first = 0
    while any(line[first + last + 1 : first + last + 3]) and (
        seam := _SEAM.fullmatch(str(line[first + last]))
    ):
        rows.append([*line[first : first + last], seam[1]])
        first += last
        line[first] = seam[2]
    return [*rows, line[first:]] if rows else []


def as_sent(row: Cells) -> Cells:
    """The cells of a trial that was pasted without regard to the columns above it, or none."""
    filled = [at for at, cell in enumerate(row) if cell != ""]
    trial = row[filled[0] : filled[-1] + 1] if filled else []
    return trial if len(trial) == len(COLUMNS) and trial[-1] in INPUTS else []


def _split(text: str, separators: str) -> list[tuple[str, Cells]]:
    mark = max(separators, key=text.count)
    if text.count(mark) < len(COLUMNS) - 1 or not _LAST_VALUE.search(text):
        return []
    lines = unquoted(text).splitlines()
    return [(mark, next(csv.reader([line], delimiter=mark, skipinitialspace=True))) for line in lines]
