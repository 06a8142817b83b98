"""A simulated stick, driven from CPython. It runs in a Node process."""

import base64
from array import array
from collections.abc import Mapping
from typing import Any

from marblestick.sim import node
from marblestick.sim.controls import Controls, FirmwareError

_STALL_PIECE_MS = 1000


class Simulator(Controls):
    def __init__(self, files: Mapping[str, bytes], **options: object) -> None:
        """Make a stick. Nothing runs until the first frame, so `exec` and `eval` need no main.py.

        The options are those of the Stick model, and `flash_full`.
        """
        self.output = ""
        self.finished = False
        """Whether the firmware has returned to the REPL or lost its power."""
        self._node: node.Node | None = node.acquire()
        try:
            self._value(self._node.start(files, options))
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._node is not None:
            self._node.release()
            self._node = None

    def run(self, ms: float, locked: bool = False) -> None:
        """Run frames for that much simulated time. With `locked`, an allocation raises MemoryError."""
        end_us = round((self.now_ms + ms) * 1000)
        self.stall((end_us - self._advance(untilUs=end_us, locked=locked)["now_us"]) / 1000)

    def frames(self, count: int, locked: bool = False, until: str = "") -> None:
        """Run that many frames, or up to the first after which the expression `until` is true."""
        self._advance(frames=count, locked=locked, until=until)

    def stall(self, ms: float) -> None:
        while ms > 0:  # in pieces, so that the silence leaves the interpreter before it fills the heap
            super().stall(min(ms, _STALL_PIECE_MS))
            self._request("record")
            ms -= _STALL_PIECE_MS

    def eval(self, expression: str) -> Any:
        """Return the value, which must be bytes or fit JSON."""
        return self._request("eval", expression)

    def run_main(self, interrupt_ms: float) -> str:
        """Run main.py as `__main__`, with Ctrl-C after that long: "interrupted", "returned" or "halted"."""
        return str(self._call("run_main", round(interrupt_ms * 1000)))

    def soft_reset(self) -> None:
        """Forget the firmware's modules. The files and the chips stay as they are."""
        self._call("soft_reset")
        self.finished = False

    def type(self, text: str) -> None:
        """Send text to standard input."""
        self._call("type", text)

    @property
    def unread(self) -> int:
        """The number of bytes that wait in standard input."""
        return int(self._call("type", ""))

    def audio(self) -> "array[int]":
        """Return the sound since the last call, five minutes at most, after the codec's gain."""
        return array("h", self._request("audio"))

    def files(self) -> dict[str, bytes]:
        found = sorted(self._request("files").items())
        assert self._node
        sent = self._node.sent_files
        return {path: sent[path] if text is None else base64.b64decode(text) for path, text in found}

    def heap_used(self) -> int:
        """Return the bytes in use after a collection, the simulator's own included."""
        self._call("collect")
        return int(self.eval("__import__('gc').mem_alloc()"))

    def _run_until_game(self, end_us: float) -> bool:
        return bool(self._advance(until="game is not None", untilUs=end_us)["reached"])

    def _call(self, method: str, *arguments: object) -> Any:
        return self._request("call", method, *arguments)

    def _ask(self, expression: str) -> Any:
        return self.eval(expression)

    def _advance(self, **limits: float | str) -> dict[str, int]:
        state: dict[str, int] = self._request("advance", limits)
        self.finished = bool(state["over"])
        return state

    def _request(self, *request: object) -> Any:
        if self._node is None:
            raise ValueError("The simulator is closed.")
        return self._value(self._node.ask(request))

    def _value(self, reply: dict[str, Any]) -> Any:
        self.output += reply.get("printed", "")
        if "error" in reply:
            raise FirmwareError(reply["error"])
        return base64.b64decode(reply["bytes"]) if "bytes" in reply else reply.get("value")
