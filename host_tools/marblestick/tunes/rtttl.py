"""RTTTL, the text of Nokia's ring tones: `Name:d=4,o=5,b=120:8e,16p,a`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from marblestick.errors import UserError
from marblestick.tunes.choosing import chosen
from marblestick.tunes.notes import Note, Tune, checked, pitch_named

_SETTING = r"([a-z]{1,9}+)\s*+=\s*+(\d[\d\s]{0,9}+|[a-z])"
_HEAD = re.compile(
    rf"(?::|^(?=[ \t]*+[a-z]++ *+=))\s*+(?P<settings>(?:{_SETTING}[\s,]*+){{0,9}}+):"
    r"(?=\s*+\d*+\.?[a-hp](?!\s*+=))",
    re.MULTILINE | re.IGNORECASE,
)
_NOTE = re.compile(r"(\d{0,3})\.{0,2}([a-hp])([#_]?)\.{0,2}(\d?)(#?)\.{0,2}")
_ANY_HEAD = re.compile(r"\b[dob] *+= *+\d++ *+, *+[dob] *+= *+\d", re.IGNORECASE)
_SOME_NOTES = re.compile(rf"(?:^|,) *+{_NOTE.pattern} *+(?:,|$)|^[\d#.]++ *+(?:,|$)", re.IGNORECASE)
_ONLY_NOTES = re.compile(rf",? *+(?:{_NOTE.pattern}, *+)++(?:{_NOTE.pattern})?", re.IGNORECASE)
_BEFORE_NAME = re.compile(r"[`\"\n]")
_PARAGRAPH = re.compile(r"\n\s*\n(?=(.*))")
_USUAL = {"d": 4, "o": 6, "b": 63}


class _RingTone(NamedTuple):
    name: str
    line: int
    settings: str
    notes: str


def recognises(text: str) -> bool:
    return bool(_HEAD.search(text) or _ANY_HEAD.search(text))


def read(texts: Iterable[tuple[int, str]], wanted: str | None, kind: str = "RTTTL") -> Tune:
    """Return the wanted ring tone in these texts. Each text comes after the number of its line."""
    found = {(each.settings, each.notes): each for line, text in texts for each in _ring_tones(text, line)}
    tones = list(found.values())
    tone = tones[chosen([each.name for each in tones], wanted)]
    return Tune(f"{kind}, {tone.name}" if tones[1:] else kind, list(_notes(tone)))


def _ring_tones(text: str, line: int) -> Iterator[_RingTone]:
    heads = list(_HEAD.finditer(text))
    if not heads and _ANY_HEAD.search(text):
        raise UserError(f"line {line}: RTTTL has a colon before its notes, as in Name:d=4,o=5,b=120:8e,a")
    if _ONLY_NOTES.fullmatch(text):
        raise UserError(f"line {line}: these notes are apart from their ring tone: write it as one string")
    between = _HEAD.split(text)[:: _HEAD.groups + 1]
    names = [_BEFORE_NAME.split(each)[-1] for each in between[:-1]]
    for at, head in enumerate(heads):
        line += between[at].count("\n")
        next_name = "".join(names[at + 1 : at + 2])  # With a comma, it may be this tune's last notes too.
        after = between[at + 1].removesuffix("" if "," in next_name else next_name)
        ends = (gap.start() for gap in _PARAGRAPH.finditer(after) if not _SOME_NOTES.search(gap[1]))
        notes = "\n" * head[0].count("\n") + after[: next(ends, None)].partition("`")[0]
        yield _RingTone(names[at].strip(), line, head["settings"], notes)
        line += head[0].count("\n")


def _notes(tone: _RingTone) -> Iterator[Note]:
    """Yield the notes. Other settings, such as how often to repeat, do not change them."""
    line = tone.line
    given = {key: "".join(value.split()) for key, value in re.findall(_SETTING, tone.settings.lower())}
    numbers = {key: int(value) for key, value in given.items() if value.isdigit()}
    usual = _USUAL | {("b" if key == "bpm" else key): value for key, value in numbers.items()}
    if strange := sorted(given.keys() - {*_USUAL, "bpm", "l", "s"}):
        raise UserError(f"line {line}: {strange[0]}= is not a setting of RTTTL, which has d=, o= and b=")
    if not usual["d"] * usual["b"] or usual["o"] > 9:
        raise UserError(f"line {line}: d and b must be above 0, and o is an octave such as 5")
    for line, word in _words(tone.notes.lower(), tone.line):
        note = _NOTE.fullmatch(word)
        if not note or not int(note[1] or 1):
            raise UserError(f"line {line}: {word[:20]!r} is not an RTTTL note, such as 8c#5")
        divider, letter, sharp, octave, late_sharp = note.groups()
        hertz = pitch_named(f"{letter}{'#' if sharp or late_sharp else ''}{octave or usual['o']}") or 0
        dotted = 2 - 0.5 ** word.count(".")
        yield checked(line, hertz, 240_000 / usual["b"] / int(divider or usual["d"]) * dotted, shortest=1)


def _words(text: str, line: int) -> Iterator[tuple[int, str]]:
    """Yield each note's letters after the number of its line. A line may end in the middle of a note."""
    for piece in re.sub("[\"';]", " ", text).split(","):
        joined = "".join(piece.split())
        for below, part in enumerate([joined] if _NOTE.fullmatch(joined) else piece.split("\n")):
            yield from ((line + below, word) for word in part.split())
        line += piece.count("\n")
