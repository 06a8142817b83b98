"""Reading a tune: RTTTL, an Arduino table of `{NOTE_E4, 180}`, or rows of hertz and milliseconds."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from marblestick.errors import UserError

LOWEST_HZ, HIGHEST_HZ = 30, 5000
SHORTEST_MS, LONGEST_MS = 20, 16_000  # A rest may be as short as 1 ms.

_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11, "h": 11}
_NAME = re.compile(r"(?:note_)?([a-h])([#s♯]|[b♭])?(\d)")
_REST = re.compile(r"(?:note_)?(?:rest|pause|silence|none|r|p|-)")
_NUMBER = re.compile(r"(\d{1,9}(?:[.,]\d*+)?(?:e\+\d\d)?|\.\d++) ?(?:hz|ms|f|ul?|l)?")
_COMMENT = re.compile(r"/\*(?s:.*?)(?:\*/|\Z)|//.*")
_RTTTL = re.compile(r":\s*+((?:[a-z]\s*+=\s*+\d{1,9}[\s,]*+)*+):(?=\s*+\d*+\.?[a-hp])")
_RTTTL_NOTE = re.compile(r"(\d{0,3})(\.?)([a-hp][#_]?)(\.?)(\d?)(\.?)")
# The brace that opens a table of short entries. A sketch may have tables of long ones too, such as mazes.
_TABLE = r"(?:\{\s*+(?=(?:[\w\s.,]*,)?\s*+\{(?!(?:[^{},]*+,){4})))++"
_PITCH_HEADINGS = "hz|hertz|freq|頻率|频率", r"\b(pitch|note|tone)s?\b|音高|音符"
_LENGTH_HEADINGS = r"\bms\b|_ms|milli|毫秒", r"dur|length|\btime\b|[時时音][長长間间]|[長长]度"


class Note(NamedTuple):
    hertz: float  # A rest has 0.
    ms: float


def notes_in(text: str) -> list[Note]:
    text = "\n".join(unicodedata.normalize("NFKC", text).lower().splitlines())
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    reader = _rtttl if _RTTTL.search(text) else _table if "{" in text else _rows
    return [_checked(line, note) for line, note in reader(text)]


def _checked(line: int, note: Note) -> Note:
    if note.hertz and not LOWEST_HZ <= note.hertz <= HIGHEST_HZ:
        raise UserError(f"line {line}: a pitch is {LOWEST_HZ} to {HIGHEST_HZ} Hz, not {note.hertz:g}")
    if not (SHORTEST_MS if note.hertz else 1) <= note.ms <= LONGEST_MS:
        raise UserError(
            f"line {line}: a note lasts {SHORTEST_MS} to {LONGEST_MS} milliseconds, not {note.ms:g}"
        )
    return note


def _lines(text: str, pattern: str, start: int = 0) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield each match from `start` on, after the number of its line."""
    line, counted = 1, 0
    for found in re.compile(pattern).finditer(text, start):
        at = found.start(found.lastindex or 0)
        line, counted = line + text.count("\n", counted, at), at
        yield line, found


def _only(starts: Iterator[tuple[int, re.Match[str]]]) -> list[tuple[int, re.Match[str]]]:
    """Return the start of the file's one tune, if it has one."""
    if (found := list(starts))[1:]:
        raise UserError(f"line {found[1][0]} starts a second tune: keep one in a file")
    return found


def _rtttl(text: str) -> Iterator[tuple[int, Note]]:
    [(first, head)] = _only(_lines(text, _RTTTL.pattern))
    usual = {"d": 4, "o": 6, "b": 63} | {key: int(n) for key, n in re.findall(r"(\w)\s*=\s*(\d+)", head[1])}
    if not usual["d"] * usual["b"] or usual["o"] > 9:
        raise UserError(f"line {first}: d and b must be above 0, and o is an octave such as 5")
    for line, word in _lines(text, r"""[^\s,"';]+""", head.end()):
        note = _RTTTL_NOTE.fullmatch(word[0])
        if not note or not int(note[1] or 1):
            raise UserError(f"line {line}: {word[0][:20]!r} is not an RTTTL note, such as 8c#5")
        name = "rest" if "p" in note[3] else note[3].replace("_", "#") + (note[5] or str(usual["o"]))
        length = 240_000 / usual["b"] / int(note[1] or usual["d"]) * (1.5 if "." in word[0] else 1)
        yield line, _note(line, name, f"{length:f}")


def _table(text: str) -> Iterator[tuple[int, Note]]:
    """All that stands in the table must be a note. The rest of a sketch only gives names to numbers."""
    names = dict(re.findall(r"\b(?:define\s++|(?=\w++\s*+=))(\w++)[ \t=]++\(?([\w.]++)\)?[ \t]*+[;\n]", text))
    if text.count("{") != text.count("}"):
        raise UserError(f"line {text.count(chr(10)) + 1}: the braces do not match: is the file cut short?")
    start = next((table.end() for _, table in _only(_lines(text, _TABLE))), text.index("{"))
    for line, item in _lines(text, r"\{([^{}]*+)\}|\}|[^\s,;`}]+", start):
        if item[0] == "}":
            return
        cells = [names.get(cell.strip(), cell.strip()) for cell in (item[1] or "").strip(" \n,").split(",")]
        if len(cells) != 2:
            raise UserError(f"line {line}: write each note as a pair, such as {{NOTE_E4, 180}}")
        yield line, _note(line, *cells)


def _rows(text: str) -> Iterator[tuple[int, Note]]:
    """Yield the notes in the columns that a header names. Without one, a row is a pitch and a length."""
    columns, has_begun = None, False
    for line, cells in _cells(text):
        pitch, length = (_column(cells, headings) for headings in (_PITCH_HEADINGS, _LENGTH_HEADINGS))
        is_note = _looks_like_a_note(cells)
        if not is_note and -1 != length != pitch != -1:
            columns = pitch, length
        elif "midi" in cells and length != -1:
            raise UserError(f"line {line}: give each pitch in hertz or by name, not as a MIDI number")
        elif is_note or has_begun:  # Above the first note, other lines are titles.
            has_begun = True
            if len(cells) <= max(columns) if columns else len(cells) != 2:
                raise UserError(f"line {line}: give a pitch and milliseconds, such as 330, 180")
            yield line, _note(line, *(cells[at] for at in columns or (0, 1)))


def _cells(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row after the number of its line. A list in Python or JSON has several on a line."""
    for line, whole in enumerate(text.split("\n"), 1):
        whole = re.sub(r"(^|\s)#.*|^```.*|^\w+ *+= *+(?=[(\[])|(?<=\d) (?=hz|ms)", "", whole)
        for row in re.split(r"(?<=\d)[)\]] *+,", whole):
            row = re.sub(r"[\"'()\[\]]", "", row).strip(" ")
            separator = next((mark for mark in "\t;,|" if mark in row.rstrip(",")), None)
            if any(cells := [cell.strip() for cell in row.rstrip(",;\t| ").split(separator)]):
                yield line, cells


def _column(cells: list[str], headings: tuple[str, ...]) -> int:
    return next((at for one in headings for at, cell in enumerate(cells) if re.search(one, cell)), -1)


def _looks_like_a_note(cells: list[str]) -> bool:
    """Return True for a mistyped note too, so that it is named and not taken for a title."""
    values = [_pitch(cell) for cell in cells]
    is_pair = len(cells) == 2 and ((values[1] or 0) >= SHORTEST_MS or bool(re.match(r"[a-h]#?\d", cells[0])))
    return is_pair or values[0] is not None or len(values) - values.count(None) > 1


def _note(line: int, pitch: str, length: str) -> Note:
    hertz, ms = _pitch(pitch), _NUMBER.fullmatch(length)
    if hertz is None:
        raise UserError(f"line {line}: {pitch[:20]!r} is not a pitch, such as 329.63, E4 or rest")
    if not ms:
        raise UserError(f"line {line}: {length[:20]!r} is not a number of milliseconds")
    return Note(hertz, _number(line, ms[1]))


def _number(line: int, digits: str) -> float:
    if re.fullmatch(r"[1-9]\d?,\d{3}", digits):
        raise UserError(f"line {line}: {digits} could be thousands or a fraction: leave the comma out")
    return float(digits.replace(",", "."))


def _pitch(word: str) -> float | None:
    if name := _NAME.fullmatch(word):
        shift = 0 if not name[2] else -1 if name[2] in "b♭" else 1
        return float(440 * 2 ** ((_SEMITONES[name[1]] + shift - 9) / 12 + int(name[3]) - 4))
    if number := _NUMBER.fullmatch(word):
        return float(number[1].replace(",", "."))
    return 0 if _REST.fullmatch(word) else None
