"""What a finished level earns. These numbers are stored in `Save.medals`."""

from marble.rules.const import const

UNFINISHED = const(0)
FINISHED = const(1)
BRONZE = const(2)
SILVER = const(3)
GOLD = const(4)


def earned(marks: "tuple[int, ...]", time_ms: int) -> int:
    """Return the medal, given `marks` for bronze, silver and gold, or none. The time counts as shown."""
    return FINISHED + sum(time_ms // 100 * 100 <= mark for mark in marks)
