"""The heap's policy: it grows freely, and garbage is collected seldom, at moments that the game chooses.

A collection takes 0.1 to 0.2 ms for each kilobyte in use, far longer than the speaker's ring lasts. Left to
itself, MicroPython would collect before each growth of the heap, and again and again when it is nearly
full. The stick has 8 MB. All modes together keep about half of that, and the largest own levels keep more.
"""

import gc
from time import ticks_diff, ticks_ms

from micropython import const

_FULL_BYTES = const(6_800_000)  # The rest is for one step of a job, and for gaps that are too small to use.
_MOST_BYTES = const(3_000_000)  # More garbage would make each allocation slow.
_GROWN_BYTES = const(4_300_000)  # A heap that keeps this much has grown for the last time.
_LEAST_BYTES = const(600_000)
_EARLY_BYTES = const(500_000)  # A pause collects this much before it is needed.
_QUICKEST_COLLECTION_MS = const(30)

_probe: "dict[int, int]" = {}
_kept_bytes = 0  # by the last collection
_lasting_bytes = 0  # allocated since then, and known not to be garbage


def take_over() -> None:
    gc.disable()


def hand_back() -> None:
    """Let MicroPython collect by itself again, when the heap is full."""
    gc.threshold(-1)
    gc.enable()


def collect_if_worthwhile(coming_bytes: int) -> None:
    """Collect if that is soon needed. Call this in silence, with what is about to be allocated and kept."""
    global _lasting_bytes
    _collect_after(max(0, _allowed_bytes(coming_bytes) - _EARLY_BYTES - coming_bytes))
    _lasting_bytes += coming_bytes


def collect_if_needed() -> None:
    """Collect if no pause has come in time. A gap in the sound is better than running out of memory."""
    _collect_after(_allowed_bytes(0))


def _allowed_bytes(coming_bytes: int) -> int:
    """Return how much may be allocated between two collections."""
    return max(_LEAST_BYTES, min(_MOST_BYTES + _lasting_bytes + coming_bytes, _FULL_BYTES - _kept_bytes))


def _collect_after(allocated_bytes: int) -> None:
    """Collect if so much was allocated since the last collection.

    Only the allocator knows that count, and `gc.mem_alloc` would walk the whole heap. So this makes one
    allocation under a threshold, and frees it at once. Only the time tells whether it has collected.
    """
    global _kept_bytes, _lasting_bytes
    began = ticks_ms()
    gc.threshold(allocated_bytes)
    gc.enable()
    try:
        _probe[0] = 0
        _probe.clear()
    except MemoryError:
        pass  # The heap is locked, as in a test for garbage.
    if ticks_diff(ticks_ms(), began) >= _QUICKEST_COLLECTION_MS:
        _kept_bytes, _lasting_bytes = gc.mem_alloc(), 0
    if _kept_bytes < _GROWN_BYTES:
        gc.disable()
    else:  # Now MicroPython collects by itself only where it would raise MemoryError.
        hand_back()
