"""What each kind of cell means, in the forms that spreadsheets and people give it.

A cell that cannot be read raises ValueError, with the cause and the way out.
"""

import datetime
import math
import re
import unicodedata

from marble.lab import code, columns

RUN = re.compile(f"run-[0-9a-f]{{{2 * columns.RUN_BYTES}}}")

_RESTORE = "copy it again from the original file"
_FINISHED = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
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
    """The cell as a spreadsheet would show it, on one line."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return " ".join(str(cell).split())


def word(cell: object) -> str:
    """The cell without what tells it apart only in form: case, full-width letters, stray marks around it."""
    return unicodedata.normalize("NFKC", text(cell)).lower().strip(" ',;\u200b\u200e\u200f")


def run(cell: object) -> str:
    """Any text will do. A number is the same run however a spreadsheet has padded it."""
    name = word(cell)
    if found := RUN.search(name):
        return found[0]
    if not name or _LOST_NAME.fullmatch(text(cell)):
        raise ValueError(f"{_shown(cell)}: {_RESTORE}")
    name = _ZERO_DECIMALS.sub(r"\1", name)
    return re.sub(r"^0+(?=\d+$)", "", name)


def label(cell: object) -> str:
    name = unicodedata.normalize("NFC", text(cell))
    if type(cell) not in (str, int, float) or _LOST_NAME.fullmatch(name):
        raise ValueError(
            f'is "{name}", which is what a spreadsheet has left of a name: type it again after an'
            ' apostrophe, and save as xlsx or as "CSV UTF-8"'
        )
    return columns.unprotect(_ZERO_DECIMALS.sub(r"\1", name))


def maze(cell: object) -> str:
    try:
        return code.parse(word(cell)).code
    except ValueError as error:
        raise ValueError(f"{_shown(cell)}, but {error}: {_RESTORE}") from None


def trial(cell: object, separator: str) -> int:
    number = count(cell, separator)
    if not number:
        raise ValueError(f"is 0, but trials count from 1: {_RESTORE}")
    return number


def count(cell: object, separator: str) -> int:
    readings = {mark: value for mark, value in _readings(cell).items() if value.is_integer()}
    return int(_only(readings, cell, separator, "a whole number, 0 or more"))


def seconds(cell: object, separator: str) -> float:
    readings = _readings(cell)
    likely = {mark: value for mark, value in readings.items() if value < _LONGEST_LIKELY_SECONDS}
    value = _only(likely or readings, cell, separator, "a number, 0 or more")
    if value.is_integer() and int(value) in _DAY_NUMBERS:
        raise _taken_for_date(cell)
    return round(value, 6)


def finished(cell: object) -> bool:
    answer = _ZERO_DECIMALS.sub(r"\1", word(cell))
    if answer not in _FINISHED:
        raise ValueError(f"{_shown(cell)}: it must be 1 or 0")
    return _FINISHED[answer]


def input_kind(cell: object) -> str:
    if word(cell) not in columns.INPUTS:
        raise ValueError(f"{_shown(cell)}: it must be one of {', '.join(columns.INPUTS)}")
    return word(cell)


def _readings(cell: object) -> dict[str, float]:
    """The value for each decimal mark under which the cell is a number."""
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


def _only(readings: dict[str, float], cell: object, separator: str, wanted: str) -> float:
    values = sorted(set(readings.values()))
    if len(values) == 1:
        return values[0]
    if values:
        if readings.get(_USUAL_DECIMAL_MARK.get(separator, "")) == values[0]:
            return values[0]
        raise ValueError(
            f"{_shown(cell)}, which could be {values[0]:g} or {values[1]:g}:"
            " write it with no thousands mark and at most two decimals"
        )
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta) or _DATE_OR_TIME.fullmatch(
        text(cell)
    ):
        raise _taken_for_date(cell)
    raise ValueError(f"{_shown(cell)}, but must be {wanted}: {_RESTORE}")


def _taken_for_date(cell: object) -> ValueError:
    return ValueError(
        f"{_shown(cell)}, so a spreadsheet took it for a date or time:"
        " import the original file again with that column as Text"
    )


def _shown(cell: object) -> str:
    return f'is "{text(cell)[:40]}"' if text(cell) else "is empty"
