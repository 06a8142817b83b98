"""A class's mark: four random letters and a check letter, which keep two classes with one code apart."""

from os import urandom

from marble.lab.typed import plain
from marble.rules.const import const

_LETTERS = "bcdfghjkmnpqrstvwxz"  # a prime number of them, so the check finds any one wrong letter or swap
_RANDOM_LETTERS = const(4)


def new() -> str:
    return _checked("".join([_LETTERS[byte % len(_LETTERS)] for byte in urandom(_RANDOM_LETTERS)]))


def read(text: str) -> str:
    """Return the mark as it is stored, or "" for no text. Raise ValueError if it is mistyped."""
    mark = plain(text).lower()
    if mark and (
        mark.strip(_LETTERS) or len(mark) <= _RANDOM_LETTERS or mark != _checked(mark[:_RANDOM_LETTERS])
    ):
        raise ValueError("the class's mark has a wrong letter")
    return mark


def _checked(start: str) -> str:
    total = sum([(place + 1) * _LETTERS.index(letter) for place, letter in enumerate(start)])
    return start + _LETTERS[total % len(_LETTERS)]
