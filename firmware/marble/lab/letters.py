"""The letters of a class code: octal digits, and a check letter. docs/formats.md describes them."""

from marble.rules.const import const

# They are few, for two buttons. They differ in shape and sound, and cannot make a word, number or date.
LETTERS = "HJLMQRVX"
# One of these begins a nine-letter code, and names its design. The last three are kept for later designs.
FIRST_LETTERS = "KFGTSDPW"

SHORT = const(5)
LONG = const(9)


def length(first_letter: str) -> int:
    """Return how many letters there are in a code that begins with this one."""
    return SHORT if first_letter in LETTERS else LONG


def octal(number: int) -> "list[int]":
    """Return the three digits of a number below 512."""
    return [number >> 6, number >> 3 & 7, number & 7]


def spell(digits: "list[int]") -> str:
    """Return the code for four or eight digits."""
    first = (LETTERS if len(digits) < SHORT else FIRST_LETTERS)[digits[0]]
    return first + "".join([LETTERS[digit] for digit in digits[1:] + [_check_digit(digits)]])


def read(text: str) -> "list[int]":
    """Return the digits before the check letter, or none if the text does not have the shape of a code."""
    first = FIRST_LETTERS if len(text) == LONG else LETTERS
    if len(text) not in (SHORT, LONG) or text[0] not in first or text[1:].strip(LETTERS):
        return []
    return [first.index(text[0])] + [LETTERS.index(letter) for letter in text[1:-1]]


def is_nearly_code(text: str) -> bool:
    """Tell whether the text is as long as a code, and has mostly a code's letters, as with O for Q."""
    known = [letter for letter in text if letter in LETTERS]
    return len(text) in (SHORT, LONG) and 2 * len(known) > len(text)


def _check_digit(digits: "list[int]") -> int:
    """Return a 3-bit CRC. It changes if one letter is wrong, or two up to six places apart are swapped."""
    check = 1  # With 0, HHHHH would be a code, and someone who only presses A enters that.
    for digit in digits:
        check = (check ^ digit) << 1
        if check & 8:
            check ^= 0b1011
    return check
