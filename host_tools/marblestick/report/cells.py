"""What each kind of cell means, in the forms that spreadsheets and people give it.

A cell that cannot be read raises a Note with the cause and the way out.
"""

import datetime
import math
import re
import unicodedata
from contextlib import suppress

from marble.lab import code, columns, marks, routes
from marble.lab.experiment import Experiment
from marble.lab.trial import INPUTS, PATHS, RUN_BYTES
from marblestick.report.notes import Note
from marblestick.text import later

RUN = re.compile(f"run-[0-9a-f]{{{2 * RUN_BYTES}}}")
RUN_BEGUN = re.compile(r"run-(?:[0-9a-f]{4}|[0-9a-f]*(?!\w))", re.IGNORECASE)

_TAKEN_FOR_DATE = later('a spreadsheet took "{value}" for a date: import the original again as Text')
_FINISHED = {"1": 1, "true": 1, "yes": 1, "0": 0, "false": 0, "no": 0}
_LONGEST_SEAT = 3  # digits
_NUMBER_FORMS = {
    decimal: re.compile(rf"(\d+|[1-9]\d{{0,2}}(?:[{group} '\u2019]\d{{3}})+)(?:[{decimal}](\d+))?(e[+-]\d+)?")
    for decimal, group in (".,", ",.")
}
_USUAL_DECIMAL_MARK = {",": ".", ";": ","}
_LARGEST = 10_000_000
# 61.230 is a minute shown with three decimals. Nobody takes seventeen hours over one trial.
_LONGEST_LIKELY_SECONDS = 10_000
# What is left of 12.05 or 1.45 once it has been a date and is shown as a number again: days since 1900.
_DAY_NUMBERS = range(11_000, 55_000)
# As in 12.05.2027, 1:01, 12. Mai, May-25 and 12月5日.
_DATE_OR_TIME = re.compile(
    r"\d+([./-]\d+){2}.*|\d+:\d.*|\d+[./-] ?[^\W\d]{3,}\.?|[^\W\d]{3,4}\.?[ -]\d\d|\d+[年月].*"
)
# Letters that the encoding lacked, a name taken for a formula, or a long number cut short.
_LOST_NAME = re.compile(r"\?[? ]*\?|.*\ufffd.*|#[A-Z/0]+[!?]|#N/A|\d[.,]\d+[eE]\+\d+")
_ZERO_DECIMALS = re.compile(r"^(\d+)[.,]0+$")


def text(cell: object) -> str:
    """Return the cell as a spreadsheet would show it, on one line."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return " ".join(str(cell).split())


def word(cell: object) -> str:
    """Return the cell in lower case and half-width letters, without stray marks around it."""
    return unicodedata.normalize("NFKC", text(cell)).lower().strip(" ',;\u200b\u200e\u200f")


def run(cell: object) -> str:
    """Return the run, which may be any text. A number loses the zeros that a spreadsheet has added."""
    name = word(cell)
    if not name or _LOST_NAME.fullmatch(text(cell)) or len(RUN_BEGUN.findall(name)) > 1:
        raise _wrong(cell)
    found = RUN.search(name.replace(" ", ""))
    return found[0] if found else re.sub(r"^0+(?=\d+$)", "", _ZERO_DECIMALS.sub(r"\1", name))


def label(cell: object) -> str:
    name = unicodedata.normalize("NFC", text(cell))
    if RUN.search(name):
        raise _wrong(cell)
    if type(cell) not in (str, int, float) or _LOST_NAME.fullmatch(name):
        way_out = later('"{value}" is what a spreadsheet has left of a name: retype it after an apostrophe')
        raise Note(way_out, value=name)
    name = columns.unprotect(_ZERO_DECIMALS.sub(r"\1", name))
    return str(int(name)) if name.isdecimal() and len(name) <= _LONGEST_SEAT else name


def maze(cell: object) -> Experiment:
    try:
        return code.parse(word(cell))
    except code.CodeError as error:
        newer = Note(later('"{value}" is a class code from a later Marblestick: upgrade'), value=text(cell))
        raise newer if error.reason == "newer" else _wrong(cell) from None


def count(cell: object, separator: str) -> int | None:
    readings = {mark: value for mark, value in _readings(cell).items() if value.is_integer()}
    return int(_only(readings, cell, separator)) if text(cell) else None


def milliseconds(cell: object, separator: str) -> int | None:
    readings = _readings(cell)
    likely = {mark: value for mark, value in readings.items() if value < _LONGEST_LIKELY_SECONDS}
    if any(value.is_integer() and int(value) in _DAY_NUMBERS for value in readings.values()) and not likely:
        raise Note(_TAKEN_FOR_DATE, value=text(cell))
    return round(1000 * _only(likely or readings, cell, separator)) if text(cell) else None


def finished(cell: object) -> int:
    if (answer := _ZERO_DECIMALS.sub(r"\1", word(cell))) not in _FINISHED:
        raise _wrong(cell)
    return _FINISHED[answer]


def input_kind(cell: object) -> str:
    if word(cell) not in INPUTS:
        raise _wrong(cell)
    return word(cell)


def choice(cell: object) -> str:
    """Return Insight's choice, or nothing for other text, such as a teacher's note."""
    return word(cell) if word(cell) in PATHS else ""


def class_mark(cell: object) -> str:
    try:
        return marks.read(word(cell))
    except ValueError:
        raise _wrong(cell) from None


def route(cell: object) -> str | None:
    """Return the route without any chat after it, or None if it is damaged."""
    letters = re.split(" (?![A-Z]+\\b)", text(cell))[0]
    for candidate in letters, letters.partition(" ")[0]:
        with suppress(ValueError):
            return routes.read(candidate)
    return None


def _readings(cell: object) -> dict[str, float]:
    """Return the value for each decimal mark under which the cell is a number."""
    readings = {}
    if isinstance(cell, int | float):
        readings["."] = math.nan if isinstance(cell, bool) else float(cell)
    else:
        written = word(cell).replace("\u066b", ".")  # the Arabic decimal mark
        for mark, form in _NUMBER_FORMS.items():
            if found := form.fullmatch(written):
                whole = "".join(filter(str.isdigit, found[1]))
                readings[mark] = float(f"{whole}.{found[2] or 0}{found[3] or ''}")
    return {mark: value for mark, value in readings.items() if 0 <= value < _LARGEST}


def _only(readings: dict[str, float], cell: object, separator: str) -> float:
    values = sorted(set(readings.values()))
    if values[1:] and readings.get(_USUAL_DECIMAL_MARK.get(separator, "")) != values[0]:
        way_out = later('"{value}" could be {one:g} or {other:g}: write it with no thousands mark')
        raise Note(way_out, value=text(cell), one=values[0], other=values[1])
    if values:
        return values[0]
    is_date = isinstance(cell, datetime.date | datetime.time | datetime.timedelta)
    if is_date or _DATE_OR_TIME.fullmatch(text(cell)):
        raise Note(_TAKEN_FOR_DATE, value=text(cell))
    raise _wrong(cell)


def _wrong(cell: object) -> Note:
    return Note(later('"{value}" cannot be right: copy it again from the original'), value=text(cell)[:40])
