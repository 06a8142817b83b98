"""Stored trials: pages of checked lines, in numbered files. docs/formats.md describes them.

File 0 holds the open page. It begins with whose turn it is, so one rename stores a trial together with the
number of the next. Full pages follow one another in the other files.
"""

import json
from binascii import crc32

from marble.lab.trial import FIELDS, Trial
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any

FOLDER = "data/lab"
FORMAT = const(3)
OPEN = const(0)

_DIGITS = const(6)
_SUFFIX = ".txt"
_CHECK_BYTES = const(9)
_ROW_VALUES = const(10)


def path(number: int) -> str:
    return f"{FOLDER}/{number:06}{_SUFFIX}"


def numbers(paths: "Iterable[str]") -> "list[int]":
    """Return the numbers of Lab's files among these paths. The oldest is first, and the open page last."""
    start = len(FOLDER) + 1
    parts = [(found, found[start : start + _DIGITS]) for found in paths]
    kept = [int(digits) for found, digits in parts if _is_number(digits) and found == path(int(digits))]
    return sorted([number for number in kept if number != OPEN]) + [OPEN] * (OPEN in kept)


def line(value: object) -> bytes:
    return _checked(json.dumps(value, separators=(",", ":")).encode())


def row(trial: Trial) -> bytes:
    return line(tuple(trial))


def trial_of(text: bytes) -> "Trial | None":
    """Return the trial in a line, or None unless the line is an intact row."""
    found = _value(text) if _is_intact(text) else None
    return Trial(*found) if isinstance(found, list) and _ROW_VALUES <= len(found) <= len(FIELDS) else None


def encode(
    code: str, last_number: int, participant: "dict[str, object] | None", lines: "list[bytes]", file: int = 1
) -> bytes:
    """Return a page. `file` is the one that takes its rows when it is full."""
    heading = {
        "format": FORMAT,
        "rows": len(lines),
        "file": file,
        "code": code,
        "last_number": last_number,
        "participant": participant,
    }
    return b"\n".join([line(heading)] + lines) + b"\n"


class Page:
    """As much of a page as can be read. A lost `heading` is empty, and `lines` are the intact rows."""

    def __init__(self, found: "list[bytes]") -> None:
        self.lines = [text for text in found if _is_intact(text)]
        self.heading: dict[str, Any] = {}
        all_intact = len(self.lines) == len(found)
        if self.lines and _is_heading(self.lines[0]):
            self.heading = _value(self.lines.pop(0))
        else:  # Its format is unknown.
            self.lines = [text for text in self.lines if trial_of(text)]
        self.is_newer = self.heading.get("format", FORMAT) not in (1, 2, FORMAT)
        if self.is_newer:
            self.heading, self.lines = {}, []
        self.is_whole = all_intact and self.heading.get("rows") == len(self.lines)

    def last_number(self) -> int:
        """Return the highest participant's number that this page shows to have been given out."""
        if self.heading:
            return int(self.heading["last_number"])
        labels = [_value(text)[1] for text in self.lines]
        return max([0] + [label for label in labels if isinstance(label, int)])


def split(data: bytes) -> "list[Page]":
    """Return the pages of a file. There is always at least one."""
    found = data.splitlines()
    starts = [0] + [index for index, text in enumerate(found) if index and _is_heading(text)]
    return [Page(found[start:end]) for start, end in zip(starts, starts[1:] + [len(found)])]


def trials(files: "Mapping[str, bytes]", unsaved: bytes = b"") -> "list[Trial]":
    """Return every readable trial in a stick's files, oldest first.

    `unsaved` is an open page that the stick holds only in memory. After a power cut, a page can begin with
    all the rows of the page before it. Those count once.
    """
    found = [page for number in numbers(files) for page in split(files[path(number)])]
    if unsaved:
        is_replaced = path(OPEN) in files and found[-1].is_whole
        found[len(found) - is_replaced :] = split(unsaved)
    lines: list[bytes] = []
    before: list[bytes] = []
    for page in found:
        lines += page.lines[len(before) :] if page.lines[: len(before)] == before else page.lines
        before = page.lines
    return [Trial(*_value(text)) for text in lines]


def rows(files: "Mapping[str, bytes]") -> "list[tuple[Any, ...]]":
    """Return the first ten values of each of those trials."""
    return [tuple(trial)[:_ROW_VALUES] for trial in trials(files)]


def _is_number(text: str) -> bool:
    return bool(text) and not text.strip("0123456789")


def _is_heading(text: bytes) -> bool:
    return text.startswith(b"{", _CHECK_BYTES)


def _is_intact(text: bytes) -> bool:
    return text == _checked(text[_CHECK_BYTES:])


def _value(text: bytes) -> "Any":
    return json.loads(text[_CHECK_BYTES:])


def _checked(text: bytes) -> bytes:
    return f"{crc32(text):08x} ".encode() + text
