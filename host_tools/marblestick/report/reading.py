"""Finding the trials in a table, among titles, notes, repeated headers and rows pasted in whole.

Whatever looks like a trial is either read or refused by name. None is passed over.
"""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import lru_cache, partial
from operator import call, itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from marble.lab import code
from marble.lab.columns import COLUMNS, INPUTS
from marblestick.errors import UserError
from marblestick.report import cells, pasting
from marblestick.report.tables import SEPARATORS, SUFFIXES, Cells, Table, files_in, is_header, tables_in

_HEADER = ",".join(COLUMNS)
_CODE = re.compile(f"[{code.LETTERS.lower()}]{{{code.LENGTH}}}")
_RUN_BEGUN = re.compile("run-[0-9a-f]{4}")
_ANY_SEPARATOR = re.compile(f'[{SEPARATORS}" ]+')


class Trial(NamedTuple):
    """The values of COLUMNS, then where they stood."""

    run: str
    label: str
    maze: str
    number: int
    seconds: float
    errors: int
    path_cells: int
    shortest_cells: int
    finished: bool
    input: str
    table: Table
    line: int

    @property
    def where(self) -> str:
        return self.table.where(self.line)


def read(paths: Iterable[Path], tell: Callable[[str], None]) -> Iterator[Trial]:
    """The trials in these files and folders. `tell` hears of what is left out."""
    for path in paths:
        if not path.is_dir():
            if not (yield from _read_file(path, tell)):
                raise UserError(f"{path} holds no Lab trials: they stand under the header {_HEADER}")
            continue
        for file in files_in(path):
            if file.suffix.lower() not in SUFFIXES:
                if file.suffix != ".html":
                    tell(f"left out {file}, which is not a CSV file or a workbook")
            elif not (yield from _read_file(file, tell)):
                tell(f"left out {file}, which holds no Lab trials")


def _read_file(path: Path, tell: Callable[[str], None]) -> Generator[Trial, None, bool]:
    """Returns whether the file has a header or a trial."""
    is_ours = False
    for table in tables_in(path):
        reader = _TableReader(table)
        for line, row in table.rows:
            yield from reader.trials_in(row, line, table.separator)
        is_ours |= reader.has_begun
        if reader.notes:
            more = f" and {len(reader.notes) - 1} more" if reader.notes[1:] else ""
            tell(f"left out {table.where(reader.notes[0])}{more}: not a trial")
    return is_ours


class _Layout(NamedTuple):
    """Where a header puts the columns."""

    pick: Callable[[Cells], Cells] = itemgetter(*range(len(COLUMNS)))
    width: int = len(COLUMNS)

    def padded_pick(self, row: Cells) -> Cells:
        return self.pick([*row, *[""] * self.width])


class _TableReader:
    """Rows that were pasted in whole keep the order they were sent in, so they have their own layout."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.has_begun = False
        self.notes: list[int] = []
        self._layouts = {False: _Layout(), True: _Layout()}

    def trials_in(self, row: Cells, line: int, separator: str, *, pasted: bool = False) -> list[Trial]:
        layout = self._layouts[pasted]
        parsers = _parsers(separator)
        try:
            trial = Trial._make((*map(call, parsers, layout.pick(row)), self.table, line))
        except (ValueError, IndexError):
            pass  # what else the row may be is worked out below
        else:
            if len(row) > len(COLUMNS):
                self._check_other_cells(row, line, layout)
            self.has_begun = True
            return [trial]

        inside = [(separator, inner) for inner in pasting.unjoined(row)]
        if not inside and not pasted:
            inside = pasting.pasted_rows(row, separator)
            if layout.padded_pick(row)[-1] not in INPUTS and (trial_cells := pasting.as_sent(row)):
                inside = [(separator, trial_cells)]
        if inside:
            return [
                trial for mark, inner in inside for trial in self.trials_in(inner, line, mark, pasted=True)
            ]
        words = [cells.word(cell) for cell in row]
        if header := self._header(words, line):
            self._layouts[pasted] = header
            self.has_begun = True
        elif self._looks_like_trial(words, layout):
            raise UserError(f"{self.table.where(line)}: {_fault(row, layout, parsers)}")
        elif self.has_begun and any(words):
            self.notes.append(line)
        return []

    def _header(self, words: list[str], line: int) -> _Layout | None:
        names = [re.sub("[ -]", "_", word.rpartition(": ")[2]) for word in words]
        if not is_header(names):
            return None
        for column in COLUMNS:
            if column not in names:
                fault = f'has no column "{column}": put it back, as in {_HEADER}'
            elif names.count(column) > 1:
                fault = f'has "{column}" twice: rename one, and keep all trials in one set of columns'
            else:
                continue
            raise UserError(f"{self.table.where(line)}: the header {fault}")
        return _Layout(itemgetter(*map(names.index, COLUMNS)), len(names))

    def _looks_like_trial(self, words: list[str], layout: _Layout) -> bool:
        pieces = _ANY_SEPARATOR.split(" ".join(words))
        has_run = any(map(_RUN_BEGUN.search, pieces))
        has_code = any(map(_CODE.fullmatch, pieces))
        has_input = any(piece in INPUTS for piece in pieces)
        numbers = sum(piece[:1].isdigit() for piece in pieces)
        # A trial has six numbers. A title or a total may have the class code, the input kind and a few.
        if not self.has_begun:
            return (has_run or has_code) and has_input and numbers >= 6
        run, _, maze, number, *_ = layout.padded_pick(words)
        in_columns = bool(run and maze) and str(number).isdigit()
        return has_run or in_columns or ((has_code or has_input) and numbers >= 5)

    def _check_other_cells(self, row: Cells, line: int, layout: _Layout) -> None:
        """Notes may stand beside a trial, but not the cut-off end of its last cell, nor a second trial."""
        beyond = any(cells.text(cell) for cell in row[layout.width :])
        if beyond and cells.word(row[layout.width - 1]) not in INPUTS:
            raise UserError(f"{self.table.where(line)}: {_too_many(row, layout)}")
        if len(cells.RUN.findall(joined := str(row))) > 1 and sum(map(joined.count, INPUTS)) > 1:
            raise UserError(
                f"{self.table.where(line)}: there are two trials here: give each a row of its own"
            )


@lru_cache
def _parsers(separator: str) -> list[Callable[[object], Any]]:
    """One for each of COLUMNS. Most values come again and again, so each is worked out once."""
    trial, seconds, count = (
        partial(parse, separator=separator) for parse in (cells.trial, cells.seconds, cells.count)
    )
    parsers = cells.run, cells.label, cells.maze, trial, seconds, count, count, count
    return [lru_cache(1 << 15, typed=True)(parse) for parse in (*parsers, cells.finished, cells.input_kind)]


def _fault(row: Cells, layout: _Layout, parsers: list[Callable[[object], Any]]) -> str:
    filled = sum(bool(cells.text(cell)) for cell in row)
    if any(cells.text(cell) for cell in row[layout.width :]):
        return _too_many(row, layout)
    if len(row) >= layout.width and filled > 1:
        for column, parse, cell in zip(COLUMNS, parsers, layout.pick(row), strict=True):
            try:
                parse(cell)
            except ValueError as error:
                return f"{column} {error}"
    return f"this row fills {filled} of the {len(COLUMNS)} columns: copy it again whole, or delete it"


def _too_many(row: Cells, layout: _Layout) -> str:
    return (
        f"this row has {len(row)} cells under a header of {layout.width}:"
        ' put "quotes" around a name or number that holds the separator'
    )
