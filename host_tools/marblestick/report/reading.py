"""Finding the trials in a table. Whatever looks like part of one is either read or named.

A row is read under the header above it, and also in the order that the game writes. If neither gives one
trial, its text is cut into lines, and then at the ends of trials, and each piece is read in the same way.
"""

from collections.abc import Iterator
from typing import NamedTuple

from marble.lab.columns import csv_text
from marble.lab.trial import Trial
from marblestick.report import cells, rows, tables, tokens
from marblestick.report.notes import Note
from marblestick.report.tables import Cells, Table
from marblestick.text import later


class Found(NamedTuple):
    trial: Trial
    table: Table
    line: int

    @property
    def where(self) -> Note:
        return self.table.where(self.line)


class Reader:
    """The trials and faults of one table. `other_lines` hold nothing like a trial, and are no titles."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.found: list[Found] = []
        self.faults: list[tuple[int, Note]] = []
        self.other_lines: set[int] = set()
        self.lost_routes: list[int] = []
        self.has_header = False
        self._taken = 0
        # Text that was pasted into the table may have a header of its own.
        self._layout = self._pasted_layout = rows.as_sent(0)
        for line, row in table.rows:
            if not self._take(row, table.separator, line) and any(map(cells.text, row)):
                self._take_apart(row, line)
        if not (self.found or self.has_header):
            self.other_lines.clear()
        for line, trials in tokens.find("".join(table.lines)):
            self.other_lines.discard(line)
            if isinstance(trials, Note):
                self.faults.append((line, trials))
            else:  # as CSV they are checked and rounded as all others are
                self._take_apart([csv_text(trials)], line)

    def _take(self, row: Cells, separator: str, line: int, pasted: bool = False) -> bool:
        """Return whether the row is one trial or a header."""
        trials = rows.readings(row, separator, self._pasted_layout if pasted else self._layout)
        if len(trials) == 1:
            if trials[0].route == rows.LOST_ROUTE:
                trials[0].route = ""
                self.lost_routes.append(line)
            self.found.append(Found(trials[0], self.table, line))
        elif trials:
            fault = later("it fits both this header and the game's order: put the columns back in order")
            self.faults.append((line, Note(fault)))
        elif layout := rows.under_header(row):
            if pasted:
                self._pasted_layout = layout
            else:
                self._layout = layout
            if not (self.has_header or self.found):  # The lines above were titles.
                self.other_lines.clear()
            self.has_header = True
        else:
            return False
        self._taken += 1
        return True

    def _take_apart(self, row: Cells, line: int) -> None:
        """Take what trials the text of a row holds, and name the rest."""
        texts, before = self.table.texts(row, line), self._taken
        left = [piece for text in texts for piece in self._pieces_left(text, line)]
        gave_nothing = self._taken == before
        fills_columns = len(texts) == 1 and len(row) - row.count("") >= tables.MOST_OF_A_ROW
        is_under_header = self.has_header and not rows.is_summary(row, self._layout)
        if gave_nothing and fills_columns and (left or is_under_header):
            self.faults.append((line, rows.fault(row, self.table.separator, self._layout)))
        elif left:
            for piece in left:
                self.faults.append((line, rows.fault(*tables.cells_of(piece), self._pasted_layout)))
        elif gave_nothing:
            self.other_lines.add(line)

    def _pieces_left(self, text: str, line: int) -> Iterator[str]:
        """Take the trials in a text, and yield what else looks like part of one."""
        for whole in tables.unquoted(text).splitlines():
            if not self._take(*tables.cells_of(whole), line, pasted=True):
                for piece in rows.SEAM.sub("\\1\n", whole).splitlines():
                    is_part = rows.PART.search(piece) or rows.LAST_CELLS.search(piece)
                    if is_part and not self._take(*tables.cells_of(piece), line, pasted=True):
                        yield piece
