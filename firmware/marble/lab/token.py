"""The hand-in token: a student's trials as one word of capitals and digits, with a checksum.

It is a stored format, which docs/formats.md describes. It has no punctuation for chat or mail to change,
and it states its own length, so a reader may ignore whatever line wrapping has put between its letters.
"""

from binascii import crc32

from marble.lab import routes
from marble.lab.trial import FIELDS
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from marble.lab.trial import Trial

    Value = int | str | None

START = "MARBLE1"
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
QR_LETTERS = const(1000)  # the most that a camera reads well from a phone's screen

_ROUTE = FIELDS.index("route")
_MORE = const(16)  # added to each letter of a number but its last
_CHECK_LETTERS = const(6)


def fitted(trials: "Sequence[Trial]") -> "list[list[Value]]":
    """Return the rows to hand in. Routes are thinned, and then dropped, until the token fits a QR code.

    Routes of the middle trials go first, since the report draws the first and the last.
    """
    rows: list[list[Value]] = [list(trial) for trial in trials]
    ends = (1, max([0] + [trial.trial for trial in trials if trial.finished]))
    middle = [at for at, trial in enumerate(trials) if trial.trial not in ends]
    outer = [at for at, trial in enumerate(trials) if trial.trial in ends]
    for places, limit in (middle, 200), (middle, 0), (middle, None), (outer, 200), (outer, 0), (outer, None):
        if not rows or len(encode(rows)) <= QR_LETTERS:
            break
        for at in places:
            rows[at][_ROUTE] = "" if limit is None else routes.thinned(trials[at].route, limit)
    return rows


def line(name: str, rows: "Sequence[Sequence[Value]]") -> str:
    """Return what a student hands in. The name in front is for people: the token has its own copy."""
    return (name + " " + encode(rows)).lstrip(" =+-@")  # a spreadsheet would take those for a formula


def encode(rows: "Sequence[Sequence[Value]]") -> str:
    """Return the token of one or more rows. Each row holds only what differs from the row before."""
    before: Sequence[Value] = [None] * len(rows[0])
    parts = [_number(len(before))]
    for row in rows:
        changed = [column for column in range(len(row)) if row[column] != before[column]]
        parts.append(_number(sum([1 << column for column in changed])))
        parts += [_route(str(row[at])) if at == _ROUTE else _value(row[at]) for at in changed]
        before = row
    body = "".join(parts)
    checked = START + _number(len(body)) + body
    return checked + _check(checked)


def length(letters: str) -> int:
    """Return the length of the token that `letters` begin with. Its first dozen letters are enough."""
    for end in range(len(START), len(letters)):
        if LETTERS.index(letters[end]) < _MORE:
            return end + 1 + next(numbers(letters[len(START) :])) + _CHECK_LETTERS
    raise ValueError("the token is cut short")


def decode(token: str) -> "list[tuple[Value, ...]]":
    """Return the rows of a token, or raise ValueError if it is damaged."""
    checked = token[:-_CHECK_LETTERS]
    if token != checked + _check(checked):
        raise ValueError("the token is damaged")
    stream = numbers(checked[len(START) :])
    rows = []
    try:
        next(stream)
        row: list[Value] = [None] * min(next(stream), len(token))
        for changed in stream:
            for column in range(len(row)):
                if changed >> column & 1:
                    row[column] = _read_route(stream) if column == _ROUTE else read_value(stream)
            rows.append(tuple(row))
    except (StopIteration, OverflowError):
        raise ValueError("the token is damaged")
    return rows


def _number(number: int) -> str:
    letters = ""
    while number >= _MORE:
        letters += LETTERS[_MORE + number % _MORE]
        number //= _MORE
    return letters + LETTERS[number]


def numbers(letters: str) -> "Iterator[int]":
    number = shift = 0
    for letter in letters:
        digit = LETTERS.index(letter)
        number |= digit % _MORE << shift
        shift += 4
        if digit < _MORE:
            yield number
            number = shift = 0


def _value(value: "Value") -> str:
    if value is None:
        return _number(1)
    if isinstance(value, str):
        return _number(2 * len(value) + 3) + "".join([_number(ord(letter)) for letter in value])
    return _number(2 * value)


def read_value(stream: "Iterator[int]") -> "Value":
    number = next(stream)
    if number % 2 == 0:
        return number // 2
    return None if number == 1 else "".join([chr(next(stream)) for _ in range(number // 2 - 1)])


def _route(route: str) -> str:
    """Return the number of moves, and then a number for each two of them."""
    moves = routes.moves(route)
    padded = moves + [0]
    pairs = [LETTERS[4 * padded[at] + padded[at + 1]] for at in range(0, len(moves), 2)]
    return _number(len(moves)) + "".join(pairs)


def _read_route(stream: "Iterator[int]") -> str:
    count = next(stream)
    moves: list[int] = []
    while len(moves) < count <= routes.MOST_MOVES:
        moves.extend(divmod(next(stream) % _MORE, 4))
    return routes.of_moves(moves[:count])


def _check(text: str) -> str:
    crc = crc32(text.encode())
    return "".join([LETTERS[crc >> 5 * place & 31] for place in range(_CHECK_LETTERS)])
