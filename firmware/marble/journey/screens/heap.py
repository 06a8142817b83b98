"""With Journey loaded, a collection takes about a quarter of a second. This keeps it away from clicks.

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
    """The heap grows only when a collection leaves no room, so a nearly full one is collected very often.

    Asking once for all that Journey needs, and some more, makes it grow in one step.
    """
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
    """A collection leaves many small gaps in the heap, and each larger allocation searches on from the first.

    So this job fills them with tuples of one item, until a whole batch of those lies close together.
    """
    for _ in range(_MOST_BATCHES):
        yield
        first = id(object())
        all(zip(range(_BATCH)))
        if 0 < id(object()) - first < _BATCH * _BLOCK_BYTES * 5 // 4:
            return
