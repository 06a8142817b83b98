"""The price of the stick's heap, which starts small and doubles when it is full.

The interpreter's own heap is as large as the stick's can become. It is collected, free of charge, whenever
the stick's would be. Nothing here allocates.
"""

import gc

from micropython import mem_current, mem_total  # type: ignore[attr-defined]

_FIRST_ROOM = 52_000  # of 64 kB; the rest goes to tables, rounding and gaps
# Each is the number of bytes that take a microsecond.
_CLEARED = 33
_MARKED = 10
_SWEPT = 25


class Heap:
    def __init__(self) -> None:
        self.in_frame = False  # what the rig allocates between frames is not the firmware's
        self.collects = True
        self.threshold = -1
        self._own_bytes = self._used = self._seen = self._taken = self._since_collection = 0
        self._room = _FIRST_ROOM

    def start(self) -> None:
        self._own_bytes = self.held()

    def held(self) -> int:
        """Collect, and return the bytes that the firmware holds."""
        gc.collect()
        return gc.mem_alloc() - self._own_bytes

    def begin_frame(self) -> None:
        self.in_frame = True
        self._seen, self._taken = mem_current(), mem_total()

    def allocation_us(self) -> int:
        """Return the price of all that was allocated since the last call, with any collection.

        Memory that was freed again at once counts too: it was cleared, and it needed room.
        """
        kept: int = mem_current() - self._seen
        taken: int = mem_total() - self._taken
        self._seen += kept
        self._taken += taken
        if not self.in_frame:
            return 0
        is_full = self._used + taken > self._room
        is_due = taken > 0 and 0 <= self.threshold <= self._since_collection
        self._used += kept
        self._since_collection += taken
        price_us = max(0, taken) // _CLEARED
        if self.collects and (is_full or is_due):
            price_us += self.collection_us()
            self._grow(taken - kept)
        self._grow(0)
        return price_us

    def collection_us(self) -> int:
        """Collect, and return the price."""
        swept, self._since_collection = self._used, 0
        self._used = self.held()
        self._grow(0)
        return self._used // _MARKED + max(swept, self._used) // _SWEPT

    def _grow(self, wanted: int) -> None:
        while self._used + wanted > self._room:
            self._room *= 2


heap = Heap()
