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

from . import link as _link

platform = "esp32"


class _Input:
    def __init__(self, text: bool) -> None:
        self._text = text
        if text:
            self.buffer = _Input(False)

    def readinto(self, buffer: bytearray) -> int:
        if len(buffer) > len(_link.typed):
            raise SystemExit("reading stdin would block for ever")
        for index in range(len(buffer)):
            buffer[index] = _link.typed.popleft()
        return len(buffer)

    def read(self, count: int) -> "str | bytes":
        data = bytearray(count)
        self.readinto(data)
        return data.decode() if self._text else bytes(data)

    def _ready(self) -> bool:
        return bool(_link.typed)


stdin = _Input(True)
