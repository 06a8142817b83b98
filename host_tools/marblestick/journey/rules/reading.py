"""A file's text as a design, and back. The host decodes the text, and puts it in Unicode's form NFKC."""

from marblestick.journey.rules import frames, maze_drawings
from marblestick.journey.rules.design import LONGEST_MS, LOOKS, START, Design, Mistake, gold_for
from marblestick.journey.rules.style import tidied

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marblestick.journey.rules.frames import Frame, Line

LARGEST_FILE = 64_000  # bytes; the host refuses more before it decodes them
_DIGITS = "0123456789"
_WIDE_DIGITS = "".join([chr(0xFF10 + number) for number in range(10)])


def _look_alikes() -> "dict[str, str]":
    table = {chr(code): "+" for code in range(0x2500, 0x2571)}  # the box-drawing characters
    table.update({letter: letter.upper() for letter in "abcdefghijklmnopqrstuvwxyz"})
    for plain, others in (
        ("-", "\u2010\u2013\u2014\u2212\u2500\u2501\u2550"),
        ("|", "\u2502\u2503\u2551"),
        ("\n", "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"),
        (" ", "\x1f\u1680"),
    ):
        table.update({other: plain for other in others})  # noqa: C420
    return table


_LOOK_ALIKES = _look_alikes()


class Reading:
    """What a text holds: a `design`, the `frame` that says where its tiles are, and `unread_lines`.

    Those look like note lines, but are not understood. They are no mistake, since any text may stand there.
    """

    def __init__(self, text: str, name: str) -> None:
        """Read the text, or raise `Mistake`. The board's own mistakes are for `Board` to find."""
        lines = _lines(text)
        self.frame = _frame(lines)
        self.unread_lines: list[int] = []
        notes: dict[str, str] = {}
        for number, line in lines:
            label, colon, value = (part.strip().lower() for part in line.partition(":"))
            if colon and label in ("look", "tune", "gold"):
                is_known = _time_ms(value) if label == "gold" else value in LOOKS
                if not is_known or notes.setdefault(label, value) != value:
                    self.unread_lines.append(number)
        look = notes.get("look", LOOKS[0])
        self.design = Design(
            name, self.frame.rows, look, notes.get("tune", look), _time_ms(notes.get("gold", ""))
        )


def write(design: Design) -> str:
    """Return the text of the design's file."""
    notes = []
    if design.look != LOOKS[0]:
        notes.append("look: " + design.look)
    if design.tune != design.look:
        notes.append("tune: " + design.tune)
    if design.gold_ms:
        notes.append(f"gold: {design.gold_ms // 1000}.{design.gold_ms // 100 % 10} s")
    return "\n".join(tidied(design.rows) + ([""] + notes if notes else [])) + "\n"


def name_of(stem: str, digits: str = _DIGITS + _WIDE_DIGITS) -> str:
    """Return "Long way" for the file `03-long-way`, whose number only puts it in order."""
    rest = stem
    while rest and rest[0] in digits:  # MicroPython's lstrip compares bytes, and not characters
        rest = rest[1:]
    words = rest.lstrip("-_. ")
    is_numbered = words and stem != rest != words
    name = " ".join((words if is_numbered else stem).replace("-", " ").replace("_", " ").split())
    return name[:1].upper() + name[1:]


def _lines(text: str) -> "list[Line]":
    """Return the lines that are not empty, in capitals and in plain characters."""
    plain = "".join([_LOOK_ALIKES.get(letter, letter) for letter in text.replace("\r\n", "\n")])
    lines = [(number, _without_tabs(line).rstrip()) for number, line in enumerate(plain.split("\n"), 1)]
    return [line for line in lines if line[1]]


def _without_tabs(line: str) -> str:
    return "".join([part + " " * (8 - len(part) % 8) for part in line.split("\t")])


def _frame(lines: "list[Line]") -> "Frame":
    """Return the level's drawing. A text without a start may hold a maze instead."""
    try:
        frame = frames.find(lines)
    except Mistake:
        if maze := maze_drawings.find(lines):
            return maze
        raise
    return frame if START in "".join(frame.rows) else maze_drawings.find(lines) or frame


def _time_ms(text: str) -> int:
    """Return the mark that "12.3 s" stands for, or 0 if the text is no such time."""
    seconds, _, fraction = text.rstrip("s").strip().replace(",", ".").partition(".")
    if not 0 < len(seconds) < 6 or (seconds + fraction).strip(_DIGITS):
        return 0
    time_ms = int(seconds + (fraction + "000")[:3])
    return gold_for(time_ms) if 0 < time_ms <= LONGEST_MS else 0
