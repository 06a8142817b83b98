"""A tune in the lists of a program: a table of pairs, two lists side by side, or notes with dividers."""

from collections.abc import Mapping, Sequence

from marblestick.c_code.values import CHAR, Cells, Named, Value, depends_on, number
from marblestick.errors import UserError
from marblestick.tunes import notes
from marblestick.tunes.choosing import chosen
from marblestick.tunes.notes import Tune, says

_MOST_CELLS = 4  # of a note. A program may have tables of longer rows too, such as mazes.
_TUNE_WORDS = (*notes.PITCH_WORDS, "melod.*|songs?|tunes?|music")
_LENGTH_WORDS = (*notes.LENGTH_WORDS, "tempos?|rhythms?|beats?|dividers?")
_LARGEST_DIVIDER = 64
_TEMPOS = range(20, 401)

Item = tuple[int, Value]  # after the number of its line


def read(lists: Sequence[Cells], numbers: Mapping[str, float], wanted: str | None) -> Tune:
    """Return the wanted tune in the lists. `numbers` are the program's variables, which may give a tempo."""
    found = _tune_lists(lists)
    if not found:
        return Tune("", [])
    at = chosen([each.name for each in found], wanted)
    tune, beside = found[at], _lengths_of(at, found, lists)
    for each in tune, *beside:
        _check_unchanged(each)
    if _rows(tune):
        kind = f"the table {tune.name}" if found[1:] else "a table of notes"
        pairs = [_pair(*item) for item in _items(tune)]
    elif beside[1:]:
        one, other = beside[:2]
        raise UserError(f"line {other.line}: both {one.name} and {other.name} look like lengths")
    elif beside:
        kind, pairs = f"the lists {tune.name} and {beside[0].name}", _side_by_side(tune, beside[0])
    else:
        kind, pairs = f"the list {tune.name}", _in_turn(tune)
    played = [(pitch[0], _number(pitch, "pitch"), _number(length, "length")) for pitch, length in pairs]
    if played[-1][1:] in ((0, 0), (-1, 0), (-1, -1)):  # it marks the end
        played.pop()
    if not _has_names(tune) and notes.may_be_midi([hertz for _, hertz, _ in played]):
        cause = "the pitches look like numbers of keys: give them in hertz or by name"
        raise UserError(f"line {tune.line}: {cause}")
    if not _are_dividers([length for _, _, length in played]):
        return Tune(kind, [notes.checked(*each) for each in played])
    tempo = _tempo(numbers, played[0][0], beside[0].name if beside else "")
    timed = [notes.checked(line, hertz, _divided(tempo, by), shortest=1) for line, hertz, by in played]
    return Tune(f"{kind}, with dividers at {tempo:g} beats a minute", timed)


def _check_unchanged(cells: Cells) -> None:
    for each in cells, *_rows(cells):
        if each.lost:
            raise depends_on(each.lost, f"line {cells.line}: {cells.name}")


def _tune_lists(lists: Sequence[Cells]) -> list[Cells]:
    """Return the lists that hold pitches. A plain list counts only by its name, or by its notes' names."""
    tables = [each for each in lists if any(map(_may_be_a_note, _rows(each)))]
    plain = [each for each in lists if _is_plain(each) and not says(each.name, *_LENGTH_WORDS)]
    named = [each for each in plain if _has_names(each) or (not tables and says(each.name, *_TUNE_WORDS))]
    return [each for each in lists if each in tables or each in named]


def _lengths_of(at: int, tunes: list[Cells], lists: Sequence[Cells]) -> list[Cells]:
    """Return a tune's lists of lengths. Among several tunes, they must stand between it and the next."""
    if tunes[1:]:
        places = [*map(lists.index, tunes), len(lists)]
        if any(says(each.name, *_LENGTH_WORDS) for each in lists[: places[0]]):
            return []
        lists = lists[places[at] : places[at + 1]]
    return [each for each in lists if _is_plain(each) and says(each.name, *_LENGTH_WORDS)]


def _may_be_a_note(row: Cells) -> bool:
    """Return False for a long row, and for one of small numbers such as pins."""
    is_small = all(isinstance(each, int) and each < notes.LOWEST_HZ for each in row.items.values())
    return len(row.items) <= _MOST_CELLS and not is_small


def _is_plain(cells: Cells) -> bool:
    return bool(cells.items) and not _rows(cells)


def _items(cells: Cells) -> list[Item]:
    return [(cells.line_at(at), value) for at, value in sorted(cells.items.items())]


def _rows(cells: Cells) -> list[Cells]:
    return [each for each in cells.items.values() if isinstance(each, Cells) and each.type.item != CHAR]


def _has_names(cells: Cells) -> bool:
    return any(isinstance(item, Named) for each in [cells, *_rows(cells)] for item in each.items.values())


def _pair(line: int, row: Value) -> tuple[Item, Item]:
    """Return the pitch and the length. The names of a struct's fields say which is which."""
    names = [each.name for each in row.type.fields] if isinstance(row, Cells) else []
    if not isinstance(row, Cells) or (len(row.items) != 2 and not (names and len(row.items) <= len(names))):
        raise UserError(f"line {line}: write each note as a pair, such as {{NOTE_E4, 180}}")
    pitch, length = notes.columns(row.line, names)
    if len(names) in (0, 2):  # One of the two tells the other.
        if pitch is None and length is None and (_has_names(row) or not names):
            pitch = 1 if isinstance(row.items.get(1), Named) else 0
        if length is not None:
            pitch = 1 - length
        elif pitch is not None:
            length = 1 - pitch
    if pitch is None or length is None or any(says(name, "gap|pause|rest|octave") for name in names):
        raise UserError(
            f"line {row.line}: the fields {', '.join(names)} are not clear: have one for hz and one for ms"
        )
    return (row.line, row.items.get(pitch, 0)), (row.line, row.items.get(length, 0))


def _side_by_side(pitches: Cells, lengths: Cells) -> list[tuple[Item, Item]]:
    if len(pitches.items) != len(lengths.items):
        counts = f"{pitches.name} has {len(pitches.items)} items and {lengths.name} has {len(lengths.items)}"
        raise UserError(f"line {lengths.line}: {counts}: give each note one length")
    return list(zip(_items(pitches), _items(lengths), strict=True))


def _in_turn(tune: Cells) -> list[tuple[Item, Item]]:
    """Return the pairs of a list in which each pitch is followed by its length, if that is certain."""
    items = _items(tune)
    lengths = [value for _, value in items[1::2]]
    names_alternate = all(isinstance(value, Named) == (at % 2 == 0) for at, (_, value) in enumerate(items))
    if len(items) % 2 or not (_are_dividers(lengths) or names_alternate):
        raise UserError(
            f"line {tune.line}: {tune.name} has no lengths: write pairs, or add a list named durations"
        )
    return list(zip(items[::2], items[1::2], strict=True))


def _are_dividers(lengths: Sequence[Value]) -> bool:
    sizes = [abs(each) if isinstance(each, int) else 0 for each in lengths] or [0]
    return 0 < min(sizes) < notes.SHORTEST_MS and max(sizes) <= _LARGEST_DIVIDER


def _divided(tempo: float, divider: float) -> float:
    """Return the milliseconds of this part of a whole note. A negative divider makes it dotted."""
    return 240_000 / tempo / abs(divider) * (1.5 if divider < 0 else 1)


def _number(item: Item, what: str) -> float:
    return number(item[1], f"line {item[0]}: a note's {what}")


def _tempo(numbers: Mapping[str, float], line: int, lengths: str) -> float:
    tempos = {value for name, value in numbers.items() if says(name, "tempo|bpm")}
    if says(lengths, "beats?") or len(tempos) != 1 or int(tempo := tempos.pop()) not in _TEMPOS:
        raise UserError(
            f"line {line}: the lengths are too small: give milliseconds or, "
            "if 4 is a quarter note, give one tempo in beats a minute, as in `int tempo = 120;`"
        )
    return tempo
