"""Node processes that run host.mjs. One is kept for the next simulator, which then starts warm."""

import atexit
import contextlib
import json
import subprocess
from queue import Empty, Full, Queue
from typing import Any

from marblestick import npm
from marblestick.sim import runtime


class Node:
    def __init__(self, command: list[str]) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._busy = False

    def ask(self, request: object) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        line = json.dumps(request, ensure_ascii=False).encode() + b"\n"
        self._busy = True
        self._process.stdin.write(line)
        self._process.stdin.flush()
        reply: dict[str, Any] = json.loads(self._process.stdout.readline() or b'{"error": "Node stopped."}')
        self._busy = "printed" not in reply
        return reply

    def release(self) -> None:
        """Keep the process for later, unless a request was cut short or one is kept already."""
        if not self._busy:
            with contextlib.suppress(Full):
                return _spare.put_nowait(self)
        return self.end()

    def end(self) -> None:
        with contextlib.suppress(OSError), self._process:
            self._process.kill()


_spare: Queue[Node] = Queue(1)


def acquire() -> Node:
    command = [
        npm.program("node"),
        runtime.FOLDER / "host.mjs",
        runtime.interpreter() / "micropython.mjs",
    ]
    try:
        return _spare.get_nowait()
    except Empty:
        return Node([str(part) for part in command])


@atexit.register
def _end_spare() -> None:
    with contextlib.suppress(Empty):
        _spare.get_nowait().end()
