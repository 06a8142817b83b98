"""Finding hand-in tokens in any text, however it was wrapped or quoted."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from marble.lab import code, token
from marble.lab.trial import RUN_BYTES, Trial, run_name
from marblestick.report.notes import Damaged
from marblestick.text import plain

# Between a token's letters, wrapping puts spaces and quote marks, a link puts %0A, and a page puts tags.
_MARKUP = r"%[0-9A-F]{2}|<(?!MARBLE)[^<>]{1,20}>|&\w{2,6};"
_GAP = rf"(?:{_MARKUP}|[\W_]){{0,20}}?"
_LETTER = re.compile(f"{_MARKUP}|([0-9A-Z])", re.IGNORECASE | re.ASCII)
_START = re.compile(_GAP.join(token.START), re.IGNORECASE)
_SENTENCE = re.compile(r"[Mm]arble\W+\d(?![g-zG-Z]\w\w)")  # as in "my marble 1st"
# "run-" as a token holds it. Each student's trials begin with these letters.
_RUN = re.compile(_GAP.join("J7N7Y6X2"), re.IGNORECASE)
_LONG_WORD = f"(?:[{token.LETTERS}]{{20,}}|[{token.LETTERS.lower()}]{{20,}})"
_LONG_WORDS = re.compile(rf"{_LONG_WORD}(?:\W++{_LONG_WORD})*")
# No number or hexadecimal id has several of these, so such a long word is a token that has lost its start.
_LATE_LETTERS = re.compile("(?:[^G-Z]*[G-Z]){4}")
_LETTERS_WITH_LENGTH = 16
_LETTERS_BEFORE_RUN = 24
_LETTERS_WITH_NAME = 250
_LONGEST_NAME = 40

Read = list[Trial] | Damaged


def find(text: str) -> Iterator[tuple[int, Read]]:
    """Yield the number of the line on which each token starts, and its trials or a note of its damage."""
    text = plain(text)
    line, counted = 1, 0
    for at, read in _places(text):
        line, counted = line + text.count("\n", counted, at), at
        yield line, read


def _places(text: str) -> Iterator[tuple[int, Read]]:
    starts = [found.start() for found in _START.finditer(text)]
    yield from _without_start(text, 0, starts[0] if starts else len(text))
    for at, end in pairwise([*starts, len(text)]):
        trials, length = _read(text[at:end])
        if trials:
            yield at, trials
            yield from _without_start(text, at + length, end)
        elif _SENTENCE.match(text, at):
            yield from _without_start(text, at, end)
        else:
            yield from _damaged(text, at, end)


def _without_start(text: str, at: int, end: int) -> Iterator[tuple[int, Damaged]]:
    """Yield what is left of tokens that have lost their start."""
    run = _RUN.search(text, at, end)
    first = max(at, run.start() - len(_last_word(text, run.start()))) if run else end
    for piece in _LONG_WORDS.finditer(text, at, first):
        if _LATE_LETTERS.match(piece[0].upper()) and not piece[0].isalpha():
            yield piece.start(), Damaged()
    if run:
        yield from _damaged(text, first, end)


def _damaged(text: str, at: int, end: int) -> Iterator[tuple[int, Damaged]]:
    """Yield a note for the token at `at`, and one for each further student whose run shows before `end`."""
    runs = list(_RUN.finditer(text, at, end))
    has_own_run = runs and len(list(_letters(text, at, runs[0].start()))) <= _LETTERS_BEFORE_RUN
    name, run = _student(text, runs.pop(0).end(), end) if has_own_run else ("", "")
    yield at, Damaged(name, run, _words_before(text, at))
    for other in runs:
        yield other.start(), Damaged(*_student(text, other.end(), end))


def _student(text: str, at: int, end: int) -> tuple[str, str]:
    """Return the name and run that follow "run-". A name counts only if a class code still follows it."""
    numbers = token.numbers(_joined(list(islice(_letters(text, at, end), _LETTERS_WITH_NAME))))
    name = run = ""
    with suppress(ValueError, StopIteration, OverflowError):
        run = run_name(bytes.fromhex("".join([chr(next(numbers)) for _ in range(2 * RUN_BYTES)])))
        label = str(token.read_value(numbers))
        code.parse(str(token.read_value(numbers)))
        name = label if label.isprintable() else ""
    return name, run


def _words_before(text: str, at: int) -> str:
    """Return the name that the game writes before a token, without what a chat or a form has put there."""
    start = max(0, at - _LONGEST_NAME)
    *earlier, words = re.split(r'[\n\t"|>]|: |\d:\d\d[\d:]*[,; ]', text[start:at])
    return words.strip(" ,;") if (earlier or not start) and not _LONG_WORDS.search(words) else ""


def _last_word(text: str, end: int) -> str:
    return re.split("[^0-9A-Za-z]", text[max(0, end - _LETTERS_BEFORE_RUN) : end])[-1]


def _read(part: str) -> tuple[list[Trial], int]:
    """Return the trials of the token that `part` begins with, and how much of `part` belongs to it."""
    matches = _letters(part, 0, len(part))
    letters = list(islice(matches, _LETTERS_WITH_LENGTH))
    with suppress(ValueError, TypeError):
        letters += islice(matches, min(token.length(_joined(letters)), len(part)) - len(letters))
        return [Trial(*row) for row in token.decode(_joined(letters))], letters[-1].end()  # type: ignore[arg-type]
    return [], 0


def _letters(text: str, at: int, end: int) -> Iterator[re.Match[str]]:
    return (found for found in _LETTER.finditer(text, at, end) if found[1])


def _joined(letters: list[re.Match[str]]) -> str:
    return "".join(found[1] for found in letters).upper()
