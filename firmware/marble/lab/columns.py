"""The CSV form of Lab trials, which is the same from a stick and from a browser.

Teachers open these files in spreadsheets, so no cell may turn into something else there.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    # The values of COLUMNS, except that the time is in milliseconds.
    Row = tuple[str, int | str, str, int, int, int, int, int, int, str]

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
INPUTS = ("tilt", "keys", "touch")
RUN_BYTES = 6

_LONGEST_NUMBER = 5
_DIGITS = "0123456789"
# Spreadsheets also read the full-width forms of digits and of = + - @, and the Arabic digits.
_OTHER_DIGITS = (("\uff10", "\uff19"), ("\u0660", "\u0669"), ("\u06f0", "\u06f9"))
_WIDE_SIGNS = "\uff1d\uff0b\uff0d\uff20"
_TRUTH_WORDS = (
    "true false wahr falsch vrai faux vero falso verdadero verdadeiro waar onwaar"
    " sant falskt sand falsk sann usann tosi prawda pravda nepravda igaz hamis"
)


def run_name(random_bytes: bytes) -> str:
    """The `run` of a new participant, from RUN_BYTES random bytes."""
    return "run-" + "".join(f"{byte:02x}" for byte in random_bytes)


def csv_text(rows: "Iterable[Row]") -> str:
    """A header and a line for each row. A file of it is UTF-8 with a byte order mark."""
    return ",".join(COLUMNS) + "\r\n" + "".join(_line(row) for row in rows)


def is_number(label: str) -> bool:
    """Whether a participant's label is a stick's count or a seat number, as opposed to a name."""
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


def _line(row: "Row") -> str:
    run, label, maze, trial, milliseconds, errors, path_cells, shortest_cells, finished, kind = row
    # Two decimals: where the decimal mark is a comma, three would be read as thousands.
    whole, hundredths = divmod((milliseconds + 5) // 10, 100)
    measures = f"{whole}.{hundredths:02},{errors},{path_cells},{shortest_cells}"
    return f"{run},{_label_cell(str(label))},{maze},{trial},{measures},{int(finished)},{kind}\r\n"
