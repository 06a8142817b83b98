"""Labels: the seat numbers and names that students type, each in one spelling."""

from marble.rules.const import const

LONGEST_LABEL = const(40)

_DIGITS = "0123456789"
_AFTER_SEAT = " .,-_:)\u3001\u3002\u865f\u53f7"  # as in "7. Ann" and "7號 王小明"
_SEAT_DIGITS = const(3)  # a longer number is a student's ID, whose zeros matter
_FULL_WIDTH_SHIFT = const(0xFEE0)
_SPACES = (("\0", " "), ("\x7f", "\xa0"), ("\u2000", "\u200a"), ("\u2028", "\u202f"), ("\u3000", "\u3000"))
_INVISIBLE = (
    ("\xad", "\xad"),
    ("\u200b", "\u200f"),
    ("\u202a", "\u202e"),
    ("\u2060", "\u206f"),
    ("\u3164", "\u3164"),
    ("\ufe00", "\ufe0f"),
    ("\ufeff", "\ufeff"),
)


class LabelError(ValueError):
    """A label that cannot be used. The `reason` is "empty" or "long"."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def plain(text: str) -> str:
    """Return the text with ASCII for full-width forms, nothing invisible, and single spaces between words."""
    return " ".join("".join([_plain_letter(letter) for letter in text]).split())


def label(text: str) -> str:
    """Return the label for a typed seat number or name, or raise LabelError."""
    text = spelling(text)
    if not text:
        raise LabelError("empty", "type a seat number or a name")
    if len(text) > LONGEST_LABEL:
        raise LabelError("long", f"type a name of at most {LONGEST_LABEL} letters")
    return text


def spelling(text: str) -> str:
    """Return the plain text, without the zeros before a seat number."""
    text = plain(text)
    is_seat = seat(text) and len(text) - len(text.lstrip(_DIGITS)) <= _SEAT_DIGITS
    return text.lstrip("0") if is_seat else text


def seat(label: "int | str") -> int:
    """Return the number that a label begins with, or 0 if it has no number there or a second one after it."""
    text = str(label)
    rest = text.lstrip(_DIGITS)
    if rest == text or any(digit in rest for digit in _DIGITS):
        return 0
    return int(text[: len(text) - len(rest)])


def is_same(one: str, other: str) -> bool:
    """Tell whether two labels mean one student. Case does not count, and "7" is the same as "7 Ann"."""
    first, second = _letters(one), _letters(other)
    return first == second or (seat(first) == seat(second) > 0 and str(seat(first)) in (first, second))


def _letters(label: str) -> str:
    text = spelling(label).lower()
    return "".join([letter for letter in text if letter not in _AFTER_SEAT]) if seat(text) else text


def _plain_letter(letter: str) -> str:
    if " " < letter <= "~":
        return letter
    if "\uff01" <= letter <= "\uff5e":
        return chr(ord(letter) - _FULL_WIDTH_SHIFT)
    if any(low <= letter <= high for low, high in _INVISIBLE):
        return ""
    return " " if any(low <= letter <= high for low, high in _SPACES) else letter
