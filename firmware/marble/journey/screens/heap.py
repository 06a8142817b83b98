"""Keeping Journey's collections, of about a quarter of a second each, away from clicks.

Each function may collect garbage, so it needs silence.
"""

from io import BytesIO

from micropython import const

from marble.loop.upkeep import make_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_GROWTH_BYTES = const(1_400_000)
_BROWSING_BYTES = const(600_000)  # enough to look at most of a world
_LEVEL_BYTES = const(120_000)  # more than a built-in level allocates, to be painted and opened
_BLOCK_BYTES = const(16)  # the least that the heap gives out
_BATCH = const(128)  # blocks
_MOST_BATCHES = const(100)


def grow() -> "Iterator[None]":
    """Grow the heap in one step. It grows only when a collection leaves no room."""
    BytesIO(_GROWTH_BYTES).close()
    yield from _fill_gaps()


def before_browsing() -> None:
    make_room(_BROWSING_BYTES)


def before_level() -> "Iterator[None]":
    make_room(_LEVEL_BYTES)
    yield from _fill_gaps()


def before_play() -> None:
    make_room()


def _fill_gaps() -> "Iterator[None]":
    """Fill the small gaps that a collection leaves, since each larger allocation searches them all."""
    for _ in range(_MOST_BATCHES):
        yield
        first = id(object())
        all(zip(range(_BATCH)))
        if 0 < id(object()) - first < _BATCH * _BLOCK_BYTES * 5 // 4:
            return
