"""Finding hand-in tokens in any text, however it was wrapped or quoted."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from marble.lab import token
from marble.lab.trial import Trial
from marblestick.text import plain

# Between a token's letters, wrapping puts spaces and quote marks, a link puts %0A, and a page puts tags.
_MARKUP = r"%[0-9A-F]{2}|<[^<>]{1,20}>|&\w{2,6};"
_LETTER = re.compile(f"{_MARKUP}|([0-9A-Z])", re.IGNORECASE | re.ASCII)
_START = re.compile(rf"(?:{_MARKUP}|\W){{0,20}}?".join(token.START), re.IGNORECASE)
_LONG_WORD = f"(?:[{token.LETTERS}]{{20,}}|[{token.LETTERS.lower()}]{{20,}})"
_LONG_WORDS = re.compile(rf"{_LONG_WORD}(?:\W++{_LONG_WORD})*")
# No number or hexadecimal id has several of these, so such a long word is a token that has lost its start.
_LATE_LETTERS = re.compile("(?:[^G-Z]*[G-Z]){4}")
_LETTERS_WITH_LENGTH = 16


def find(text: str) -> Iterator[tuple[int, list[Trial]]]:
    """Yield the number of the line on which each token starts, and its trials. A damaged one has none."""
    text = plain(text)
    line, counted = 1, 0
    for at, trials in _places(text):
        line, counted = line + text.count("\n", counted, at), at
        yield line, trials


def _places(text: str) -> Iterator[tuple[int, list[Trial]]]:
    starts = list(_START.finditer(text))
    for start, end in zip([None, *starts], [*(each.start() for each in starts), len(text)], strict=True):
        at = start.start() if start else 0
        if start:
            trials, length = _read(text[at:end])
            if trials or start[0].isupper():  # people write "marble 1" too, but seldom in capitals
                yield at, trials
                at += length
        for piece in _LONG_WORDS.finditer(text, at, end):
            if _LATE_LETTERS.match(piece[0].upper()) and not piece[0].isalpha():
                yield piece.start(), []


def _read(part: str) -> tuple[list[Trial], int]:
    """Return the trials of the token that `part` begins with, and how much of `part` belongs to it."""
    matches = (found for found in _LETTER.finditer(part) if found[1])
    letters = list(islice(matches, _LETTERS_WITH_LENGTH))
    with suppress(ValueError, TypeError):
        letters += islice(matches, min(token.length(_joined(letters)), len(part)) - len(letters))
        return [Trial(*row) for row in token.decode(_joined(letters))], letters[-1].end()  # type: ignore[arg-type]
    return [], len(part)


def _joined(letters: list[re.Match[str]]) -> str:
    return "".join(found[1] for found in letters).upper()
