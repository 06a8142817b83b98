"""The CSV form of Lab trials, which is the same from a stick and from a browser.

Teachers open these files in spreadsheets, so no cell may turn into something else there.
"""

from marble.lab.experiment import DESIGNS, INSIGHT
from marble.lab.letters import FIRST_LETTERS
from marble.lab.trial import Trial, hundredths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

COLUMNS = (
    "run",
    "participant",
    "maze",
    "trial",
    "seconds",
    "errors",
    "path_cells",
    "shortest_cells",
    "finished",
    "input",
)
CHOICE = "choice"
LATER_COLUMNS = (CHOICE, "idle_seconds", "class_mark", "route")  # A file has those that its trials need.

_INSIGHT_LETTER = FIRST_LETTERS[DESIGNS.index(INSIGHT)]
_LONGEST_NUMBER = 5
_DIGITS = "0123456789"
# Spreadsheets also read the full-width forms of digits and of = + - @, and the Arabic digits.
_OTHER_DIGITS = (("\uff10", "\uff19"), ("\u0660", "\u0669"), ("\u06f0", "\u06f9"))
_WIDE_SIGNS = "\uff1d\uff0b\uff0d\uff20"
_TRUTH_WORDS = (
    "true false wahr falsch vrai faux vero falso verdadero verdadeiro waar onwaar"
    " sant falskt sand falsk sann usann tosi prawda pravda nepravda igaz hamis"
)


def csv_text(rows: "Iterable[Iterable[Any]]") -> str:
    """Return a header, and a line for each trial or row of its values. Files of it are UTF-8 with a BOM."""
    trials = [row if isinstance(row, Trial) else Trial(*row) for row in rows]
    if any(trial.idle_ms is not None or trial.class_mark or trial.route for trial in trials):
        header: tuple[str, ...] = COLUMNS + LATER_COLUMNS
    elif any(trial.maze[0] == _INSIGHT_LETTER for trial in trials):
        header = COLUMNS + (CHOICE,)
    else:
        header = COLUMNS
    lines = [header] + [_cells(trial)[: len(header)] for trial in trials]
    return "".join([",".join(cells) + "\r\n" for cells in lines])


def is_number(label: str) -> bool:
    """Tell whether a participant's label is a stick's count or a seat number, and not a name."""
    return 0 < len(label) <= _LONGEST_NUMBER and label[0] != "0" and not label.strip(_DIGITS)


def protect(label: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would not keep as text.

    Where the list separator is a semicolon, each part of a name opens in a cell of its own.
    """
    if is_number(label):
        return label
    return ";".join("'" + part if _is_at_risk(part) else part for part in label.split(";"))


def unprotect(cell: str) -> str:
    """Undo `protect`, and leave other apostrophes alone."""
    parts = cell.split(";")
    return ";".join(part[1:] if part[:1] == "'" and _is_at_risk(part[1:]) else part for part in parts)


def _is_at_risk(text: str) -> bool:
    text = text.strip()
    if not text:
        return False
    first = text[0]
    if first in _WIDE_SIGNS or (first < "\x80" and not first.isalpha()):
        return True
    return any(_is_digit(letter) for letter in text) or text.lower() in _TRUTH_WORDS.split()


def _is_digit(letter: str) -> bool:
    return letter in _DIGITS or any(low <= letter <= high for low, high in _OTHER_DIGITS)


def _label_cell(label: str) -> str:
    one_line = "".join(" " if letter < " " else letter for letter in label).strip()
    cell = protect(one_line)
    if any(mark in cell for mark in ',;"'):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _seconds(time_ms: int) -> str:
    # There are two decimals because, where the decimal mark is a comma, three would be read as thousands.
    whole, part = divmod(hundredths(time_ms), 100)
    return f"{whole}.{part:02}"


def _cells(trial: Trial) -> "tuple[str, ...]":
    measures = (_seconds(trial.time_ms), str(trial.errors), str(trial.path_cells))
    return (
        (trial.run, _label_cell(str(trial.participant)), trial.maze, str(trial.trial))
        + (("", "", "") if trial.interrupted else measures)
        + (str(trial.shortest_cells), str(int(trial.finished)), trial.input, trial.choice)
        + ("" if trial.idle_ms is None else _seconds(trial.idle_ms), trial.class_mark, trial.route)
    )
