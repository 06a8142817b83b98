"""The heap's policy: it grows freely, and garbage is collected seldom, at moments that the game chooses.

A collection takes 0.1 to 0.2 ms for each kilobyte in use, far longer than the speaker's ring lasts. Left to
itself, MicroPython would collect before each growth of the heap, which doubles from 64 kB.
"""

import gc
from time import ticks_diff, ticks_ms

from micropython import const

_HEAP_BYTES = const(8_100_000)  # once it has grown for the last time
_QUICKEST_COLLECTION_MS = const(30)

_probe: "dict[int, int]" = {}
_free_bytes = _HEAP_BYTES  # after the last collection


def take_over() -> None:
    gc.disable()


def hand_back() -> None:
    """Let MicroPython collect by itself again, when the heap is full."""
    gc.threshold(-1)
    gc.enable()


def collect_if_worthwhile() -> None:
    """Collect if half of the free memory is used up. Call this in silence."""
    _collect_after(_free_bytes // 2)


def collect_if_needed() -> None:
    """Collect if three quarters are used up. A gap in the sound is better than running out of memory."""
    _collect_after(_free_bytes * 3 // 4)


def _collect_after(allocated_bytes: int) -> None:
    """Collect if so much was allocated since the last collection.

    Only the allocator knows that count, and `gc.mem_alloc` would walk the whole heap. So this makes one
    allocation under a threshold, and frees it at once. Only the time tells whether it has collected.
    """
    global _free_bytes
    began = ticks_ms()
    gc.threshold(allocated_bytes)
    gc.enable()
    try:
        _probe[0] = 0
        _probe.clear()
    except MemoryError:
        pass  # The heap is locked, as in a test for garbage.
    if ticks_diff(ticks_ms(), began) >= _QUICKEST_COLLECTION_MS:
        _free_bytes = _HEAP_BYTES - gc.mem_alloc()
    if _free_bytes > _HEAP_BYTES // 2:
        take_over()
    else:  # The heap cannot grow again, so MicroPython collects only where it would raise MemoryError.
        hand_back()
