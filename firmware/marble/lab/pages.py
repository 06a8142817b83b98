"""Trials are stored as numbered pages of checked lines. docs/lab.md describes the format.

A page begins with whose turn it is, so one rename stores a trial together with the number of the next.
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
FORMAT = const(2)

_DIGITS = const(6)
_SUFFIX = ".txt"
_CHECK_BYTES = const(9)
_ROW_VALUES = const(10)


def path(number: int) -> str:
    return f"{FOLDER}/{number:06}{_SUFFIX}"


def number(name: str) -> int:
    """Return the number of the page with this file name, or 0 if it is some other file."""
    digits = name[:_DIGITS]
    return int(digits) if name[_DIGITS:] == _SUFFIX and not digits.strip("0123456789") else 0


def numbers(paths: "Iterable[str]") -> "list[int]":
    """Return the numbers of the pages among these paths, oldest first."""
    inside = FOLDER + "/"
    return sorted(filter(None, [number(found[len(inside) :]) for found in paths if found.startswith(inside)]))


def line(value: object) -> bytes:
    return _checked(json.dumps(value, separators=(",", ":")).encode())


def row(trial: Trial) -> bytes:
    """Return a trial's line, which leaves out an empty choice."""
    return line(tuple(trial)[: len(FIELDS) if trial.choice else _ROW_VALUES])


def value(checked_line: bytes) -> "Any":
    return json.loads(checked_line[_CHECK_BYTES:])


def encode(
    code: str, last_number: int, participant: "dict[str, object] | None", lines: "list[bytes]"
) -> bytes:
    heading = {
        "format": FORMAT,
        "rows": len(lines),
        "code": code,
        "last_number": last_number,
        "participant": participant,
    }
    return b"\n".join([line(heading)] + lines) + b"\n"


class Page:
    """A page is as much as can be read of a file. A lost `heading` is empty. `lines` are the intact rows."""

    def __init__(self, data: bytes) -> None:
        found = data.splitlines()
        self.lines = [text for text in found if text == _checked(text[_CHECK_BYTES:])]
        self.heading: dict[str, Any] = {}
        all_sound = len(self.lines) == len(found)
        if self.lines and self.lines[0][_CHECK_BYTES:].startswith(b"{"):
            self.heading = value(self.lines.pop(0))
        else:  # so its format is unknown
            self.lines = [text for text in self.lines if _is_row(value(text))]
        self.is_newer = self.heading.get("format", FORMAT) not in (1, FORMAT)
        if self.is_newer:
            self.heading, self.lines = {}, []
        self.is_whole = all_sound and self.heading.get("rows") == len(self.lines)

    def trials(self) -> "list[Trial]":
        return [Trial(*value(text)) for text in self.lines]

    def last_number(self) -> int:
        """Return the highest participant's number that this page shows to have been given out."""
        if self.heading:
            return int(self.heading["last_number"])
        return max([0] + [each.participant for each in self.trials() if isinstance(each.participant, int)])


def trials(files: "Mapping[str, bytes]") -> "list[Trial]":
    """Return every readable trial in a stick's files, oldest first."""
    return [trial for page in numbers(files) for trial in Page(files[path(page)]).trials()]


def rows(files: "Mapping[str, bytes]") -> "list[tuple[Any, ...]]":
    """Return the first ten values of each of those trials."""
    return [tuple(trial)[:_ROW_VALUES] for trial in trials(files)]


def _is_row(found: object) -> bool:
    return isinstance(found, list) and _ROW_VALUES <= len(found) <= len(FIELDS)


def _checked(text: bytes) -> bytes:
    return f"{crc32(text):08x} ".encode() + text
