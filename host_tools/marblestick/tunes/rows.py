"""A tune as rows of a pitch and a length, from a spreadsheet or a text editor."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from marblestick.errors import UserError
from marblestick.tunes import notes
from marblestick.tunes.notes import Tune, says

_NUMBER = re.compile(r"(\d{1,9}(?:[.,]\d*+)?(?:e\+\d\d)?|\.\d++) ?(?:hz|ms)?", re.IGNORECASE)
_NO_CELL = re.compile(r"(^|\s)#.*|(?<=\d) (?=hz|ms)", re.IGNORECASE)  # a comment, or the space before a unit
_SEPARATORS = "\t;,|"
_BROKEN_CELL = re.compile(r'(?:^|(?<=[,;\t]))"[^"\n]*+\n[^"]{0,500}+"(?:[,;\t].*)?$', re.MULTILINE)
_TOTAL = "totals?|sum|mean|average|[合總总][計计和]|平均"
_SECONDS = "s|secs?|seconds?|秒"
_OTHER_UNITS = "beats?|ticks?|us|μs|micro.*|.*拍.*"
_STARTS = "times?|start|onset|.*([時时][間间]|[開开起]始).*"
_CHANGES_THE_TUNE = "gaps?|pauses?|rests?|delays?|octaves?|repeats?"


class Row(NamedTuple):
    line: int
    cells: list[str]


def read(text: str) -> Tune:
    """Return the notes in the columns that a header names. Without one, a row is a pitch and a length."""
    rows = [row for row in _rows(text) if not any(says(cell, _TOTAL) for cell in row.cells[:1])]
    first = next((at for at, row in enumerate(rows) if _looks_like_a_note(row.cells)), len(rows))
    above, rows = rows[:first], rows[first:]
    header = next((row for row in reversed(above) if _is_header(row)), None)
    pitch, length = notes.columns(*header) if header else _without_header(above[-1:], rows)
    assert pitch is not None and length is not None
    for row in rows:
        if _is_header(row):
            raise UserError(f"line {row.line} starts a second tune: keep one in a file")
    for line, cells in rows:
        if len(cells) <= max(pitch, length) if header else len(cells) != 2:
            raise UserError(f"line {line}: give a pitch and milliseconds, such as 330, 180")
    pitches = _pitches(header.cells[pitch] if header else "", rows, pitch)
    lengths = _milliseconds(header, rows, length)
    if header:
        _check_other_columns(header, rows, (pitch, length), lengths)
    if rows[2:] and all(abs(sum(each[:-1]) - each[-1]) < 0.1 for each in (pitches, lengths)):
        raise UserError(f"line {rows[-1].line} is the sum of the rows above it: delete it")
    found = [
        notes.checked(row.line, hertz, ms) for row, hertz, ms in zip(rows, pitches, lengths, strict=True)
    ]
    return Tune(f"the columns {header.cells[pitch]} and {header.cells[length]}" if header else "rows", found)


def _rows(text: str) -> Iterator[Row]:
    """Yield the cells of each line. A title may have another separator than the rows, or a stray quote."""
    text = _BROKEN_CELL.sub(lambda cell: cell[0].replace("\n", " ") + "\n" * cell[0].count("\n"), text)
    marks = _SEPARATORS
    for number, whole in enumerate(text.split("\n"), 1):
        line = _NO_CELL.sub("", whole)[: csv.field_size_limit() - 1].strip(" ").rstrip(",;\t| ")
        separator = next((mark for mark in marks if mark in re.sub('"[^"]*+"', "", line)), " ")
        cells = next(csv.reader([line.strip("|")], delimiter=separator, skipinitialspace=True), [])
        if _is_header(Row(number, cells)):
            marks = separator.strip(" ") + _SEPARATORS  # The header's own comes first.
        if any(cell.strip("-: ") for cell in cells):
            yield Row(number, [cell.strip(" '") for cell in cells])


def _without_header(above: list[Row], rows: list[Row]) -> tuple[int, int]:
    """Return the two places. A line above may be a title, but it may also say that the length comes first."""
    for line, cells in above:
        if len(cells) == 2 and rows and rows[0].line == line + 1:
            pitch, length = notes.columns(line, cells)
            if (pitch, length) in ((1, None), (None, 0)):
                unclear = cells[1 if pitch is None else 0][:20]
                raise UserError(f"line {line}: the heading {unclear!r} is not clear: write ms and hz")
    return 0, 1


def _pitches(heading: str, rows: list[Row], place: int) -> list[float]:
    names = [notes.pitch_named(row.cells[place]) for row in rows]
    what = "a pitch, such as 329.63, E4 or rest"
    found = [
        _number(row, place, what) if name is None else name for row, name in zip(rows, names, strict=True)
    ]
    if says(heading, notes.HERTZ_WORDS) or any(names):
        return found
    if says(heading, "midi"):
        return [number and notes.of_midi(number) for number in found]
    if notes.may_be_midi(found):
        column = f"the column {heading!r}" if heading else "the first column"
        raise UserError(
            f"line {rows[0].line}: {column} could be MIDI numbers: give it the heading midi or hz"
        )
    return found


def _milliseconds(header: Row | None, rows: list[Row], place: int) -> list[float]:
    heading = header.cells[place] if header else ""
    found = [_number(row, place, "a number of milliseconds") for row in rows]
    if header and says(heading, _OTHER_UNITS):
        raise UserError(f"line {header.line}: give the column {heading!r} in milliseconds")
    return [each * 1000 for each in found] if says(heading, _SECONDS) else found


def _check_other_columns(header: Row, rows: list[Row], used: tuple[int, int], lengths: list[float]) -> None:
    """Refuse a column that tells of other timing than the lengths alone give."""
    for place, heading in enumerate(header.cells):
        cause = ""
        if place == used[1]:
            rises = rows[2:] and all(one < other for one, other in pairwise(lengths))
            if rises and says(heading, _STARTS) and not says(heading, notes.DURATION_WORDS):
                cause = "could be when each note starts: call it duration if it is not"
        elif says(heading, _CHANGES_THE_TUNE) and place != used[0]:
            cause = "cannot be used: give only a pitch and a length, and a row for each rest"
        elif says(heading, _STARTS) and not _times_fit(header, rows, place, lengths):
            cause = "has gaps or overlaps: give a row for each rest, and one note at a time"
        if cause:
            raise UserError(f"line {header.line}: the column {heading[:20]!r} {cause}")


def _times_fit(header: Row, rows: list[Row], place: int, lengths: list[float]) -> bool:
    """Tell whether a column has the notes' starts or ends, as their lengths give them, or no numbers."""
    if not all(place < len(row.cells) and _NUMBER.fullmatch(row.cells[place]) for row in rows):
        return True
    steps = [other - one for one, other in pairwise(_milliseconds(header, rows, place))]
    return any(
        all(abs(step - ms) <= 1 for step, ms in zip(steps, each, strict=False))
        for each in (lengths, lengths[1:])
    )


def _is_header(row: Row) -> bool:
    return bool(row.cells[1:]) and not _looks_like_a_note(row.cells) and None not in notes.columns(*row)


def _looks_like_a_note(cells: list[str]) -> bool:
    """Return True for a mistyped note too, so that it is named and not taken for a title."""
    are_values = [bool(_NUMBER.fullmatch(cell)) or notes.pitch_named(cell) is not None for cell in cells]
    is_pair = len(cells) == 2 and re.match(r"[1-9]\d\d|[2-9]\d", cells[1]) and are_values[1]
    return bool(is_pair or are_values[0] or sum(are_values) > 1 or re.match(r"[a-hA-H]#?\d", cells[0]))


def _number(row: Row, place: int, what: str) -> float:
    found = _NUMBER.fullmatch(row.cells[place])
    if not found:
        raise UserError(f"line {row.line}: {row.cells[place][:20]!r} is not {what}")
    if re.fullmatch(r"[1-9]\d?,\d{3}", found[1]):
        raise UserError(f"line {row.line}: {found[1]} could be thousands or a fraction: leave the comma out")
    return float(found[1].replace(",", "."))
