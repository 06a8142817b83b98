"""The 32-bit MicroPython as a process, and CPython's end of `device.protocol`."""

import json
import mmap
import os
import socket
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from bench.device import protocol
from bench.toolchain import ARCHITECTURE, Toolchain
from marblestick import paths, staging
from marblestick.sim import FirmwareError
from marblestick.sim.device.models.stick import Halted

_SERVE = "from bench.device.session import serve; serve()"

_HEAP_KB = 8000  # as large as the stick's can grow

Call = Callable[[int, int, str, list[Any]], int | None]
"""A function of the instructions and the heap's microseconds since the last call, a name and arguments."""


class Guest:
    """The process. `on_call` carries out the calls in `protocol.CALLS`, and `on_request` all others."""

    def __init__(self, on_call: Call, on_request: Callable[..., object]) -> None:
        self.on_call = on_call
        self._on_request = on_request
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            staging.write_tree(staging.compiled(_device_files(), ARCHITECTURE), folder)
            memory = stack.enter_context((folder / "memory").open("w+b"))
            memory.truncate(protocol.SHARED_BYTES)
            self._words = memoryview(mmap.mmap(memory.fileno(), 0)).cast("i")
            self._buffers = stack.enter_context((folder / "buffers").open("w+b")).fileno()
            self._output = folder / "output"
            self._socket, far_end = map(stack.enter_context, socket.socketpair())
            self._lines = stack.enter_context(self._socket.makefile("rb"))
            numbers = (memory.fileno(), self._buffers, far_end.fileno())
            command = [*Toolchain().command(_HEAP_KB, "memory"), "-c", _SERVE]
            process = subprocess.Popen(
                [*command, *map(str, numbers)],
                cwd=folder,
                env={},
                stdin=subprocess.DEVNULL,
                stdout=stack.enter_context(self._output.open("wb")),
                stderr=subprocess.STDOUT,
                pass_fds=numbers,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            far_end.close()
            self.close = stack.pop_all().close

    @property
    def output(self) -> str:
        return self._output.read_text(encoding="utf-8", errors="replace")

    def request(self, method: str, *arguments: object) -> Any:
        """Call a method of `device.session.Session`, and serve the calls that it makes."""
        try:
            self._send([method, arguments])
            while line := self._lines.readline():
                if line == b"\n":
                    self._carry_out()
                    continue
                message = json.loads(line)
                if isinstance(message, list):
                    self._send(self._attempt(self._on_request, *message))
                elif "error" in message:
                    raise FirmwareError(message["error"])
                else:
                    return message["result"]
        except ConnectionError:
            pass
        raise FirmwareError(f"MicroPython stopped.\n{self.output}")

    def _send(self, message: object) -> None:
        self._socket.sendall(json.dumps(message, ensure_ascii=False).encode() + b"\n")

    def _carry_out(self) -> None:
        """Carry out the queued calls. The answer is that of the last."""
        words, size = self._words, protocol.RECORD_WORDS
        records = words[protocol.RECORDS : protocol.RECORDS + words[protocol.QUEUED] * size].tolist()
        words[protocol.QUEUED] = position = 0
        filled: bytes | bytearray = b""
        for start in range(0, len(records), size):
            name, kinds = protocol.CALLS[records[start + 2]]
            arguments: list[Any] = records[start + 3 : start + 3 + len(kinds)]
            for index, kind in enumerate(kinds):
                if kind != "i":
                    buffer = bytearray(os.pread(self._buffers, arguments[index], position))
                    arguments[index] = buffer
                    position += len(buffer)
                    filled = buffer if kind == "B" else filled
            spent = records[start : start + 2]
            words[protocol.RESULT] = self._attempt(self.on_call, *spent, name, arguments) or 0
        self._socket.sendall(b"." + filled)

    def _attempt(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Call a function, and pass on to the interpreter any error that the stick would raise."""
        self._words[protocol.ERROR] = 0
        try:
            return function(*arguments)
        except Halted:
            self._words[protocol.ERROR] = protocol.HALTED
        except OSError as error:
            if not isinstance(error.args[0], int):
                raise
            self._words[protocol.ERROR] = error.args[0]
        return None


def _device_files() -> staging.Files:
    """Return our own modules, and those that we share with the simulator."""
    root = paths.PACKAGE.parent
    shared = ("port/*.py", "runner.py", "models/flash.py")
    patterns = ("bench/device/*.py", *(f"marblestick/sim/device/{name}" for name in shared))
    return {
        path.relative_to(root).as_posix(): path.read_bytes() for each in patterns for path in root.glob(each)
    }
