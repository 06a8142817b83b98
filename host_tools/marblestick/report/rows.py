"""One row as a trial: where its columns are, and what is wrong if it is none."""

import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from operator import call
from typing import Any, NamedTuple

from marble.lab import code, experiment
from marble.lab.columns import CHOICE, COLUMNS, LATER_COLUMNS
from marble.lab.trial import INPUTS, Trial
from marblestick.report import cells, tables
from marblestick.report.notes import Note
from marblestick.report.tables import Cells
from marblestick.text import later

NAMES = (*COLUMNS, *LATER_COLUMNS)
LOST_ROUTE = "?"  # in a trial whose route is damaged

_INPUT = COLUMNS.index("input")
_CHOICE = NAMES.index(CHOICE)
_FASTEST_MS_A_CELL = 10
_NOWHERE = sys.maxsize  # the place of a column that a table lacks

# These patterns find rows in text that has lost its lines. Class marks and routes are all consonants.
_MARK = f'"?[{tables.SEPARATORS}] ?"?'
_END = f"(?:[01]|finished){_MARK}(?:{'|'.join(INPUTS)}|input)"
_CONSONANT = "[B-DF-HJ-NP-TV-Z]"
_LATER_CELLS = (
    rf"(?:middle|long)?{_MARK}(?:\d+(?:[.,]\d+)?)?{_MARK}{_CONSONANT}*{_MARK}"
    rf"(?:(?!run-)(?-i:{_CONSONANT}(?!(?!run)[a-z])))*"
)
_AFTER_END = f"{_MARK.join(LATER_COLUMNS)}|{_LATER_CELLS}|middle|long|{CHOICE}"
# The place where a row or a header ends, or the next begins.
SEAM = re.compile(
    f'({_END}(?:{_MARK}(?:{_AFTER_END}))?"?)|(?="?(?:run-|run{_MARK}participant))', re.IGNORECASE
)
# A class mark or a route that was cut off from its row.
LAST_CELLS = re.compile(
    rf"{_MARK}(?:[a-z]{{5}})?{_MARK}{_CONSONANT}{{2,}}\b|{_MARK}[b-df-hj-np-tv-z]{{5}}{_MARK}"
)
_MARK_AND_ROUTE = re.compile(rf"{_CONSONANT}{{5}} |{_CONSONANT}* (?-i:{_CONSONANT}+)\b", re.IGNORECASE)
# What only a trial has: a run, a class code before two numbers, or the end of a row.
PART = re.compile(
    rf"{cells.RUN_BEGUN.pattern}|\b(?:{code.PATTERN})(?:{_MARK}\d+){{2}}|\b{_END}", re.IGNORECASE
)


class Layout(NamedTuple):
    """The place of each column in a row. If the last column is a number, nothing may stand after `width`."""

    places: tuple[int, ...]
    width: int | None = None
    has_later_headings: bool = False


@lru_cache
def as_sent(first: int) -> Layout:
    """Return the game's own order of columns, from the cell `first` on."""
    return Layout(tuple(range(first, first + len(NAMES))))


def under_header(row: Cells) -> Layout | None:
    """Return the layout that the row gives, if it is a whole header and holds no part of a trial."""
    header = _headings(row)
    others = (cell for cell, name in zip(row, header, strict=False) if name not in NAMES)
    if any(header.count(name) != 1 for name in COLUMNS) or _has_part(others):
        return None
    places = [header.index(name) if name in header else _NOWHERE for name in NAMES]
    if CHOICE not in header:
        places[_CHOICE] = places[_INPUT] + 1
    return Layout(tuple(places), None if header[-1] in NAMES[_INPUT:] else len(header), True)


def readings(row: Cells, separator: str, layout: Layout) -> list[Trial]:
    """Return the different trials that the row gives under this layout and in the game's own order."""
    if len(row) <= _INPUT:
        return []
    layouts = [layout]
    if end := next((at for at in range(_INPUT, len(row)) if row[at] in INPUTS), None):
        first = end - _INPUT
        if (own := as_sent(first)).places[: len(row) - first] != layout.places[: len(row) - first]:
            layouts.append(own)
    trials: list[Trial] = []
    for each in layouts:
        with suppress(ValueError):
            trial = _reading(row, separator, each)
            if trials and trial.result() == trials[0].result():
                if trials[0].idle_ms is None and not trials[0].route:  # The header lacks the later columns.
                    trials = [trial]
            elif not trials or cells.RUN.fullmatch(trial.run):
                trials.append(trial)
    return trials


def _reading(row: Cells, separator: str, layout: Layout) -> Trial:
    picked = _picked(row, layout)
    values = list(map(call, _parsers(separator), picked))
    run, label, maze, number, time_ms, errors, path, shortest, finished, kind = values[: len(COLUMNS)]
    choice, idle_ms, mark, route = values[len(COLUMNS) :]
    # A row that is just as the game wrote it has no room for another trial.
    is_plain = row == picked and (run, choice, route) == (picked[0], picked[_CHOICE], picked[-1])
    if len(row) > len(COLUMNS) and not is_plain:
        _check_other_cells(row, layout)
    if not finished and time_ms is errors is path is None:  # an interrupted attempt
        time_ms = errors = path = 0
    is_blocked = bool(number) and maze.role(number) in (experiment.NEAR_BLOCK, experiment.FAR_BLOCK)
    if None in (number, time_ms, errors, path, shortest) or (finished and is_blocked and not choice):
        raise Note(later("a cell is empty: copy the row again from the original"))
    possible = path >= shortest > 1 and time_ms >= shortest * _FASTEST_MS_A_CELL
    if not 0 < number <= (maze.trials or number) or errors > path or (finished and not possible):
        raise Note(later("no trial can have these numbers: copy the row again from the original"))
    choice = choice if is_blocked else ""
    result = run, label, maze.code, number, time_ms, errors, path, shortest, finished, kind, choice
    return Trial(*result, idle_ms, mark, LOST_ROUTE if route is None else route)


def _check_other_cells(row: Cells, layout: Layout) -> None:
    """Refuse a row that holds a second trial, or whose cells have slipped out of their columns."""
    run_at, *used = layout.places[: len(COLUMNS)]
    others = {at: cell for at, cell in enumerate(row) if at not in used}
    others[run_at] = str(row[run_at]).partition("run-")[0]
    if _has_part(others.values()):
        raise Note(later("there is more than one trial here: give each a row of its own"))
    if layout.width and any(row[layout.width :]):
        raise Note(later('it has more cells than the header: put "quotes" around a cell with a comma'))


def _picked(row: Cells, layout: Layout) -> Cells:
    """Return a cell for each column. With no heading, the last three count only if they are the game's."""
    picked = [row[at] if at < len(row) else "" for at in layout.places]
    *result, _, mark, route = picked
    if layout.has_later_headings or _MARK_AND_ROUTE.match(f"{mark} {route}"):
        return picked
    return [*result, "", "", ""]


def is_summary(row: Cells, layout: Layout) -> bool:
    """Return whether the row has neither a maze nor an input, as a teacher's row of totals has not."""
    picked = _picked(row, layout)
    return picked[COLUMNS.index("maze")] == picked[_INPUT] == ""


def _has_part(row: Iterable[object]) -> bool:
    return bool(PART.search("\t".join(map(str, row))))


@lru_cache
def _parsers(separator: str) -> list[Callable[[object], Any]]:
    """Return a parser for each column. It remembers its results, since most values come many times."""
    time, count = (partial(parse, separator=separator) for parse in (cells.milliseconds, cells.count))
    numbers = count, time, count, count, count
    later_ones = cells.choice, time, cells.class_mark, cells.route
    parsers = cells.run, cells.label, cells.maze, *numbers, cells.finished, cells.input_kind, *later_ones
    return [lru_cache(1 << 15, typed=True)(parse) for parse in parsers]


def _headings(row: Cells) -> list[str]:
    return [re.sub("[ -]", "_", cells.word(cell)) for cell in row] if len(row) >= tables.MOST_OF_A_ROW else []


def fault(row: Cells, separator: str, layout: Layout) -> Note:
    """Return why the row is no trial. A kept note drops its traceback, which would hold on to the row."""
    if tables.is_header(names := _headings(row)):
        column = next((name for name in COLUMNS if names.count(name) != 1), COLUMNS[0])
        return Note(later('the header must have the column "{column}" once'), column=column)
    if len(row) > max(layout.places[: len(COLUMNS)]):
        for column, parse, cell in zip(NAMES, _parsers(separator), _picked(row, layout), strict=True):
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
