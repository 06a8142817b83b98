"""`select`, for I2S and standard input. As on the ESP32, `poll` allocates and `ipoll` does not."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

POLLIN = 1
POLLOUT = 4


class poll:
    def __init__(self) -> None:
        self._watched: list[tuple[Any, int]] = []
        self._ready: list[tuple[Any, int]] = []
        self._count = 0

    def register(self, stream: "Any", events: int = POLLIN | POLLOUT) -> None:
        self._watched.append((stream, events))
        self._ready.append((stream, events))

    def poll(self, timeout_ms: int) -> "list[tuple[Any, int]]":
        return list(self.ipoll(timeout_ms))

    def ipoll(self, timeout_ms: int) -> "poll":  # type: ignore[valid-type]
        if timeout_ms:
            raise NotImplementedError("the simulator polls only without waiting")
        self._count = 0
        for entry in self._watched:
            if entry[0]._ready():
                self._ready[self._count] = entry
                self._count += 1
        return self

    def __iter__(self) -> "Any":
        return self

    def __next__(self) -> "tuple[Any, int]":
        if not self._count:
            raise _FINISHED
        self._count -= 1
        return self._ready[self._count]


_FINISHED = StopIteration()
