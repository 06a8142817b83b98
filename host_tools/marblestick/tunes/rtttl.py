"""RTTTL, the text of Nokia's ring tones: `Name:d=4,o=5,b=120:8e,16p,a`."""

import re
from collections.abc import Iterator

from marblestick.errors import UserError
from marblestick.tunes.notes import Note, checked, pitch_named, second_tune

_SETTING = r"([a-z]{1,9}+)\s*+=\s*+(\d[\d\s]{0,9}+|[a-z])"
_HEAD = re.compile(
    rf"(?::|^(?=[ \t]*+[a-z]++ *+=))\s*+(?P<settings>(?:{_SETTING}[\s,]*+){{0,9}}+):"
    r"(?=\s*+\d*+\.?[a-hp](?!\s*+=))",
    re.MULTILINE | re.IGNORECASE,
)
_NOTE = re.compile(r"(\d{0,3})\.{0,2}([a-hp][#_]?)\.{0,2}(\d?)(#?)\.{0,2}")
_ANY_HEAD = re.compile(r"\b[dob] *+= *+\d++ *+, *+[dob] *+= *+\d", re.IGNORECASE)
_USUAL = {"d": 4, "o": 6, "b": 63}


def recognises(text: str) -> bool:
    return bool(_HEAD.search(text) or _ANY_HEAD.search(text))


def notes(text: str, first_line: int = 1) -> Iterator[Note]:
    """Yield the notes. Other settings, such as how often to repeat, do not change them."""
    if not _HEAD.search(text):
        raise UserError(
            f"line {first_line}: RTTTL has a colon before its notes, as in Name:d=4,o=5,b=120:8e,a"
        )
    head, *others = _HEAD.finditer(text)
    line = first_line + text.count("\n", 0, head.start())
    if others:
        raise second_tune(first_line + text.count("\n", 0, others[0].start()))
    given = {key: "".join(value.split()) for key, value in re.findall(_SETTING, head["settings"].lower())}
    usual = _USUAL | {
        {"bpm": "b"}.get(key, key): int(value) for key, value in given.items() if value.isdigit()
    }
    if strange := sorted(given.keys() - {*_USUAL, "bpm", "l", "s"}):
        raise UserError(f"line {line}: {strange[0]}= is not a setting of RTTTL, which has d=, o= and b=")
    if not usual["d"] * usual["b"] or usual["o"] > 9:
        raise UserError(f"line {line}: d and b must be above 0, and o is an octave such as 5")
    for line, word in _words(text[head.end() :].lower(), first_line + text.count("\n", 0, head.end())):
        note = _NOTE.fullmatch(word)
        if not note or not int(note[1] or 1):
            raise UserError(f"line {line}: {word[:20]!r} is not an RTTTL note, such as 8c#5")
        hertz = (
            pitch_named(note[2][0] + "#" * bool(note[2][1:] or note[4]) + (note[3] or str(usual["o"]))) or 0
        )
        dotted = 2 - 0.5 ** word.count(".")
        yield checked(line, hertz, 240_000 / usual["b"] / int(note[1] or usual["d"]) * dotted, shortest=1)


def _words(text: str, line: int) -> Iterator[tuple[int, str]]:
    """Yield each note's letters after the number of its line. A line may end in the middle of a note."""
    for piece in re.sub("[\"';]", " ", text).split(","):
        joined = "".join(piece.split())
        for below, part in enumerate([joined] if _NOTE.fullmatch(joined) else piece.split("\n")):
            yield from ((line + below, word) for word in part.split())
        line += piece.count("\n")
