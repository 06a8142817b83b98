"""Node processes that run host.mjs. A few are kept for later simulators, with their interpreter and files."""

import atexit
import base64
import contextlib
import json
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from queue import Empty, Full, LifoQueue
from typing import Any

from marblestick.building import npm
from marblestick.sim import runtime

_STOPPED = b'{"error": "Node stopped.", "broken": true}'


class Node:
    def __init__(self, command: Sequence[str | Path]) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._is_loaded = False
        self._is_reusable = True
        self.sent_files: dict[str, bytes] = {}

    def start(self, files: Mapping[str, bytes], options: object) -> dict[str, Any]:
        """Make a new stick. Only the files that the process does not have yet are sent."""
        if not self._is_loaded:
            self._is_loaded = True
            if "error" in (reply := self.ask(["load", _encoded(runtime.device_files())])):
                return reply
        changed = {path: bytes(data) for path, data in files.items() if self.sent_files.get(path) != data}
        reply = self.ask(["start", list(files), _encoded(changed), options])
        self.sent_files |= changed
        return reply

    def ask(self, request: object) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        line = json.dumps(request, ensure_ascii=False).encode() + b"\n"
        was_reusable, self._is_reusable = self._is_reusable, False  # in case no reply is read
        self._process.stdin.write(line)
        self._process.stdin.flush()
        reply: dict[str, Any] = json.loads(self._process.stdout.readline() or _STOPPED)
        self._is_reusable = was_reusable and "broken" not in reply
        return reply

    def release(self) -> None:
        """Keep the process for later, unless it broke, a request was cut short or enough are kept."""
        if self._is_reusable:
            with contextlib.suppress(Full):
                return _spare.put_nowait(self)
        return self.end()

    def end(self) -> None:
        with contextlib.suppress(OSError), self._process:
            self._process.kill()


_spare: LifoQueue[Node] = LifoQueue(6)


def acquire() -> Node:
    command = npm.program("node"), runtime.FOLDER / "host.mjs", runtime.interpreter() / "micropython.mjs"
    try:
        return _spare.get_nowait()
    except Empty:
        return Node(command)


def _encoded(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: base64.b64encode(contents).decode() for path, contents in files.items()}


@atexit.register
def _end_spare() -> None:
    while not _spare.empty():
        _spare.get().end()
