"""`sys`, with a standard input that tests can type into."""

from sys import (  # noqa: F401
    argv,
    byteorder,
    exit,
    implementation,
    maxsize,
    modules,
    path,
    print_exception,
    stderr,
    stdout,
    version,
    version_info,
)

platform = "esp32"


class _Input:
    def __init__(self) -> None:
        self.buffer = self
        self._typed = b""
        self._position = 0

    def readinto(self, buffer: bytearray) -> int:
        for index in range(len(buffer)):
            buffer[index] = self._next()
        return len(buffer)

    def read(self, count: int) -> str:
        return "".join(chr(self._next()) for _ in range(count))

    def _next(self) -> int:
        if not self._ready():
            raise SystemExit("reading stdin would block for ever")
        self._position += 1
        return self._typed[self._position - 1]

    def _ready(self) -> bool:
        return self._position < len(self._typed)

    def _type(self, data: bytes) -> None:
        self._typed = self._typed[self._position :] + data
        self._position = 0

    def _unread(self) -> int:
        return len(self._typed) - self._position


stdin = _Input()
