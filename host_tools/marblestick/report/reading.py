"""Finding the trials in a table. Whatever looks like part of one is either read or named.

A row is read under the header above it, and also in the order that the game writes. If neither gives one
trial, its text is cut into lines, and then at the ends of trials, and each piece is read in the same way.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from operator import call
from typing import Any, NamedTuple

from marble.lab import code, experiment
from marble.lab.columns import CHOICE, COLUMNS, csv_text
from marble.lab.trial import INPUTS, Trial
from marblestick.report import cells, tables, tokens
from marblestick.report.notes import Note
from marblestick.report.tables import Cells, Table
from marblestick.text import later

_NAMES = (*COLUMNS, CHOICE)
_INPUT = COLUMNS.index("input")
_FASTEST_MS_A_CELL = 10
_MARK = f'"?[{tables.SEPARATORS}] ?"?'
_END = f"(?:[01]|finished){_MARK}(?:{'|'.join(INPUTS)}|input)"
_SEAM = re.compile(
    f'({_END}(?:{_MARK}(?:middle|long|{CHOICE}))?"?)|(?="?(?:run-|run{_MARK}participant))', re.IGNORECASE
)
_PART = re.compile(
    rf"{cells.RUN_BEGUN.pattern}|\b(?:{code.PATTERN})(?:{_MARK}\d+){{2}}|\b{_END}", re.IGNORECASE
)


class Found(NamedTuple):
    trial: Trial
    table: Table
    line: int

    @property
    def where(self) -> Note:
        return self.table.where(self.line)


class _Layout(NamedTuple):
    """The place of each column in a row. If the last column is a number, nothing may stand after `width`."""

    places: tuple[int, ...]
    width: int | None = None


@lru_cache
def _as_sent(first: int) -> _Layout:
    return _Layout(tuple(range(first, first + len(_NAMES))))


class Reader:
    """The trials and faults of one table. `other_lines` hold nothing like a trial, and are no titles."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.found: list[Found] = []
        self.faults: list[tuple[int, Note]] = []
        self.other_lines: set[int] = set()
        self.has_header = False
        self._taken = 0
        self._layouts = {False: _as_sent(0), True: _as_sent(0)}  # of the table, and of text pasted into it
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
        if len(trials := _readings(row, separator, self._layouts[pasted])) == 1:
            self.found.append(Found(trials[0], self.table, line))
        elif trials:
            fault = later("it fits both this header and the game's order: put the columns back in order")
            self.faults.append((line, Note(fault)))
        else:
            names = _names(row)
            others = (cell for cell, name in zip(row, names, strict=False) if name not in _NAMES)
            if any(names.count(name) != 1 for name in COLUMNS) or _has_part(others):
                return False
            places = [names.index(name) for name in COLUMNS]
            places.append(names.index(CHOICE) if CHOICE in names else places[-1] + 1)
            self._layouts[pasted] = _Layout(tuple(places), None if names[-1] in _NAMES[_INPUT:] else len(row))
            if not (self.has_header or self.found):
                self.other_lines.clear()
            self.has_header = True
        self._taken += 1
        return True

    def _take_apart(self, row: Cells, line: int) -> None:
        texts, taken = self.table.texts(row, line), self._taken
        left = [piece for text in texts for piece in self._pieces_left(text, line)]
        fills_columns = len(texts) == 1 and len(row) - row.count("") >= tables.MOST_OF_A_ROW
        if self._taken == taken and fills_columns and (left or self.has_header):
            self.faults.append((line, _fault(row, self.table.separator, self._layouts[False])))
        elif left:
            self.faults += [(line, _fault(*tables.split(piece), self._layouts[True])) for piece in left]
        elif self._taken == taken:
            self.other_lines.add(line)

    def _pieces_left(self, text: str, line: int) -> Iterator[str]:
        """Take the trials in a text, and yield what else looks like part of one."""
        for whole in tables.unquoted(text).splitlines():
            if not self._take(*tables.split(whole), line, pasted=True):
                for piece in _SEAM.sub("\\1\n", whole).splitlines():
                    if _PART.search(piece) and not self._take(*tables.split(piece), line, pasted=True):
                        yield piece


def _readings(row: Cells, separator: str, layout: _Layout) -> list[Trial]:
    """Return the different trials that the row gives under this layout and in the game's own order."""
    end = next((at for at in range(_INPUT, len(row)) if row[at] in INPUTS), 0)
    trials: list[Trial] = []
    for each in dict.fromkeys([layout, _as_sent(end - _INPUT) if end else layout]) if row[_INPUT:] else ():
        with suppress(ValueError):
            trial = _reading(row, separator, each)
            if not trials or (trial != trials[0] and cells.RUN.fullmatch(trial.run)):
                trials.append(trial)
    return trials


def _reading(row: Cells, separator: str, layout: _Layout) -> Trial:
    values = list(map(call, _parsers(separator), _picked(row, layout)))
    run, label, maze, number, time_ms, errors, path, shortest, finished, kind, choice = values
    if len(row) > len(COLUMNS):
        before_run = {layout.places[0]: str(row[layout.places[0]]).partition("run-")[0]}
        if _has_part(
            before_run.get(at, cell) for at, cell in enumerate(row) if at not in layout.places[1:-1]
        ):
            raise Note(later("there is more than one trial here: give each a row of its own"))
        if layout.width and any(row[layout.width :]):
            raise Note(later('it has more cells than the header: put "quotes" around a cell with a comma'))
    if not finished and time_ms is errors is path is None:  # an interrupted attempt
        time_ms = errors = path = 0
    is_blocked = bool(number) and maze.role(number) in (experiment.NEAR_BLOCK, experiment.FAR_BLOCK)
    if None in (number, time_ms, errors, path, shortest) or (finished and is_blocked and not choice):
        raise Note(later("a cell is empty: copy the row again from the original"))
    possible = path >= shortest > 1 and time_ms >= shortest * _FASTEST_MS_A_CELL
    if not 0 < number <= (maze.trials or number) or errors > path or (finished and not possible):
        raise Note(later("no trial can have these numbers: copy the row again from the original"))
    choice = choice if is_blocked else ""
    return Trial(run, label, maze.code, number, time_ms, errors, path, shortest, finished, kind, choice)


def _picked(row: Cells, layout: _Layout) -> Cells:
    return [row[at] if at < len(row) else "" for at in layout.places]


def _has_part(row: Iterable[object]) -> bool:
    return bool(_PART.search("\t".join(map(str, row))))


@lru_cache
def _parsers(separator: str) -> list[Callable[[object], Any]]:
    """Return a parser for each column. It remembers its results, since most values come many times."""
    time, count = (partial(parse, separator=separator) for parse in (cells.milliseconds, cells.count))
    numbers = count, time, count, count, count
    parsers = cells.run, cells.label, cells.maze, *numbers, cells.finished, cells.input_kind, cells.choice
    return [lru_cache(1 << 15, typed=True)(parse) for parse in parsers]


def _names(row: Cells) -> list[str]:
    return [re.sub("[ -]", "_", cells.word(cell)) for cell in row] if len(row) >= tables.MOST_OF_A_ROW else []


def _fault(row: Cells, separator: str, layout: _Layout) -> Note:
    if tables.is_header(names := _names(row)):
        column = next((name for name in COLUMNS if names.count(name) != 1), COLUMNS[0])
        return Note(later('the header must have the column "{column}" once'), column=column)
    if len(row) > max(layout.places[:-1]):
        for column, parse, cell in zip(_NAMES, _parsers(separator), _picked(row, layout), strict=True):
            try:
                parse(cell)
            except Note as cause:
                return Note(later("in {column}, {cause}"), column=column, cause=cause.with_traceback(None))
        try:
            _reading(row, separator, layout)
        except Note as cause:
            return cause.with_traceback(None)
    piece = (separator or ",").join(map(cells.text, row)).strip(tables.SEPARATORS)[:60]
    return Note(later('"{piece}" is only part of a trial: copy it again whole'), piece=piece)
