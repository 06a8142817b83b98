"""The heap's policy: it grows freely, and garbage is collected seldom, at moments that the game chooses.

A collection takes 0.1 to 0.2 ms for each kilobyte in use, far longer than the speaker's ring lasts. Left to
itself, MicroPython would collect before each growth of the heap, and again and again when it is nearly
full. The stick has 8 MB, and all modes together keep about half of that.
"""

import gc

from micropython import const

_WORTHWHILE_BYTES = const(2_500_000)
_MOST_BYTES = const(3_000_000)

_probe: "dict[int, int]" = {}


def take_over() -> None:
    gc.disable()


def hand_back() -> None:
    """Let MicroPython collect by itself again, for the REPL."""
    gc.threshold(-1)
    gc.enable()


def collect_if_worthwhile() -> None:
    """Collect if there may be much garbage. Call this in a silent pause."""
    _collect_after(_WORTHWHILE_BYTES)


def collect_if_needed() -> None:
    """Collect if no pause has come in time. A gap in the sound is better than running out of memory."""
    _collect_after(_MOST_BYTES)


def _collect_after(allocated_bytes: int) -> None:
    """Collect if so much was allocated since the last collection.

    Only the allocator knows that count, and `gc.mem_alloc` would walk the whole heap. So this makes one
    allocation under a threshold, and frees it at once.
    """
    gc.threshold(allocated_bytes)
    gc.enable()
    try:
        _probe[0] = 0
        _probe.clear()
    except MemoryError:
        pass  # The heap is locked, as in a test for garbage.
    gc.disable()
