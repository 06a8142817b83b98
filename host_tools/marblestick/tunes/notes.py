"""Notes: their names, their limits, and the headings under which people list them."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from marblestick.errors import UserError

LOWEST_HZ, HIGHEST_HZ = 30, 5000
# In a list of lengths, a smaller number is not milliseconds. A rest or a calculated length may be 1 ms.
SHORTEST_MS, LONGEST_MS = 20, 16_000

_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11, "h": 11}
_NAMES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
_NAME = re.compile(r"(?:note_)?([a-h])([#s♯]|[b♭])?(\d)")
_REST = re.compile(r"(?:note_)?(?:rest|pause|silence|none|r|p|-)|休止符?")
_MIDI_A4, _HIGHEST_MIDI = 69, 127
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\dA-Za-z_]+")

# Patterns for one word of a heading or name. An earlier one in each group is the more certain.
HERTZ_WORDS = r"hz|hertz|fre?q.*|f|.*[頻频]率.*"
PITCH_WORDS = HERTZ_WORDS, "midi", r"(pitch|note|tone|key)(e?s)?|.*音[高符名].*"
DURATION_WORDS = r"dur.*|len|lengths?|d|.*([時时音][長长]|[長长]度|持[續续]).*"
_UNITS = r"ms|msecs?|milli.*|seconds?|secs?|.*秒.*"
_TIMES = r"times?|delays?|t|.*[時时][間间].*"
LENGTH_WORDS = DURATION_WORDS, _UNITS, _TIMES
_MOMENTS = "start|onset|offset|end|at|.*[開开起]始.*"


class Note(NamedTuple):
    hertz: float  # A rest has 0.
    ms: float


class Tune(NamedTuple):
    kind: str  # of its file, as in "read as RTTTL"
    notes: list[Note]


def checked(line: int, hertz: float, ms: float, shortest: int = SHORTEST_MS) -> Note:
    if hertz and not LOWEST_HZ <= hertz <= HIGHEST_HZ:
        raise UserError(f"line {line}: a pitch is {LOWEST_HZ} to {HIGHEST_HZ} Hz, not {hertz:g}")
    if not (shortest if hertz else 1) <= ms <= LONGEST_MS:
        raise UserError(f"line {line}: a note lasts {shortest} to {LONGEST_MS} milliseconds, not {ms:g}")
    return Note(float(hertz), ms)


def pitch_named(word: str) -> float | None:
    """Return the hertz of a name such as E4, NOTE_CS5 or rest."""
    if name := _NAME.fullmatch(word.lower()):
        shift = 0 if not name[2] else -1 if name[2] in "b♭" else 1
        return of_midi(_SEMITONES[name[1]] + shift + 12 * (int(name[3]) + 1))
    return 0 if _REST.fullmatch(word.lower()) else None


def of_midi(number: float) -> float:
    return 440 * math.pow(2, (min(number, 2 * _HIGHEST_MIDI) - _MIDI_A4) / 12)


def may_be_midi(pitches: Sequence[float]) -> bool:
    """Return whether all are whole numbers that MIDI has. As hertz they would be too low to hear well."""
    return any(pitches) and all(each <= _HIGHEST_MIDI and each == int(each) for each in pitches)


def name_of(hertz: float) -> str:
    """Return the note's name, or the hertz if they lie between two notes."""
    if not hertz:
        return "rest"
    number = _MIDI_A4 + 12 * math.log2(hertz / 440)
    octave, step = divmod(round(number), 12)
    return f"{_NAMES[step]}{octave - 1}" if abs(number - round(number)) < 0.3 else f"{hertz:.0f} Hz"


def says(heading: str, *patterns: str) -> bool:
    """Return whether some word of a heading, or of a name such as noteDurations, fits one of the patterns."""
    return any(re.fullmatch(pattern, word.lower()) for word in _WORD.findall(heading) for pattern in patterns)


def best(line: int, headings: Sequence[str], patterns: Sequence[str]) -> int | None:
    """Return the place of the heading that fits best. Two that fit equally are refused."""
    for pattern in patterns:
        places = [at for at, heading in enumerate(headings) if says(heading, pattern)]
        if places[1:]:
            one, other = (headings[at][:20] for at in places[:2])
            raise UserError(f"line {line}: {one!r} and {other!r} could both be meant: keep one of them")
        if places:
            return places[0]
    return None


def columns(line: int, headings: Sequence[str]) -> tuple[int | None, int | None]:
    """Return the places of the pitch and of the length, as far as the headings tell them."""
    pitches = ["" if says(each, *LENGTH_WORDS) else each for each in headings]
    lengths = ["" if says(each, _MOMENTS) else each for each in headings]
    # Beside "duration" or "ms", a "time (ms)" says when the note starts.
    if any(says(each, DURATION_WORDS, _UNITS) and not says(each, _TIMES) for each in lengths):
        lengths = ["" if says(each, _TIMES) and not says(each, DURATION_WORDS) else each for each in lengths]
    return best(line, pitches, PITCH_WORDS), best(line, lengths, LENGTH_WORDS)
