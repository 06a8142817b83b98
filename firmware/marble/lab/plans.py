"""The trials, group and class number of a nine-letter code, packed into three octal digits.

A group is 0 for none, 1 or 2. Old codes have class number 0, and end in their group. That leaves the last
digits 3 to 7 for the others. docs/formats.md gives the format.
"""

from marble.rules.const import const

MOST_TRIALS = const(40)

_CLASSES = const(7)
_MOST_SHARED_TRIALS = const(12)  # with a class number above 1
_GROUPS = const(3)
_NEW_ENDINGS = const(8 - _GROUPS)
_PLANS = [(trials, 1) for trials in range(2, MOST_TRIALS + 1)] + [
    (trials, number) for number in range(2, _CLASSES + 1) for trials in range(2, _MOST_SHARED_TRIALS + 1)
]


def pack(trials: int, group: int, class_number: int) -> int:
    if not class_number:
        return trials << 3 | group
    high, low = divmod(_GROUPS * _PLANS.index((trials, class_number)) + group, _NEW_ENDINGS)
    return high << 3 | _GROUPS + low


def unpack(packed: int) -> "tuple[int, int, int]":
    """Undo `pack`, or raise IndexError."""
    high, low = divmod(packed, 8)
    if low < _GROUPS:
        return high, low, 0
    plan, group = divmod(_NEW_ENDINGS * high + low - _GROUPS, _GROUPS)
    trials, class_number = _PLANS[plan]
    return trials, group, class_number


def other_numbers(trials: int, class_number: int) -> "list[int]":
    """Return the other class numbers that a code with these trials can have, the next one first."""
    numbers = [(class_number + step) % _CLASSES + 1 for step in range(_CLASSES)]
    return [number for number in numbers if number != class_number and (trials, number) in _PLANS]
