"""`select`, for one I2S stream or standard input. As on the ESP32, `poll` allocates and `ipoll` does not."""

from . import link as _link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Events = tuple[tuple[Any, int], ...]

POLLIN = 1
POLLOUT = 4


class poll:
    def __init__(self) -> None:
        self._watched: Events = ()

    def register(self, stream: "Any", events: int = POLLIN | POLLOUT) -> None:
        if self._watched:
            raise NotImplementedError("the simulator polls only one stream")
        self._watched = ((stream, events),)

    def poll(self, timeout_ms: int) -> "list[tuple[Any, int]]":
        return list(self.ipoll(timeout_ms))

    def ipoll(self, timeout_ms: int) -> "Events":
        if timeout_ms < 0 or (timeout_ms and self._watched):
            raise NotImplementedError("the simulator waits only on an empty poll, and not for ever")
        if timeout_ms:
            _link.stick.poll_wait(timeout_ms)
        return self._watched if self._watched and self._watched[0][0]._ready() else ()
