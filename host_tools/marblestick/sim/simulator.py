"""A simulated stick, driven from CPython. It runs in a Node process."""

import base64
from array import array
from collections.abc import Mapping
from typing import Any, Self

from PIL import Image

from marblestick.sim import node, runtime
from marblestick.sim.controls import Controls

SCREEN_SIZE = (240, 135)
BOOT_LIMIT_MS = 10_000

_STALL_PIECE_MS = 1000


class FirmwareError(Exception):
    """Code in the simulator raised. The message is its traceback."""


class Simulator(Controls):
    def __init__(self, files: Mapping[str, bytes], **options: object) -> None:
        """Nothing runs until the first frame, so `files` need no main.py for `exec` and `eval`.

        The options are those of the Stick model, and `flash_full`.
        """
        self.output = ""
        """Every line that has been printed."""
        self.finished = False
        """Whether the firmware has returned to the REPL or lost its power."""
        self._node: node.Node | None = node.acquire()
        try:
            self._request("start", _encoded(runtime.device_files()), _encoded(files), options)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._node is not None:
            self._node.release()
            self._node = None

    def boot(self) -> None:
        """Run frames until the firmware yields its game."""
        if not self._advance(untilGame=True, untilUs=(self.now_ms + BOOT_LIMIT_MS) * 1000)["game"]:
            crash = self.files().get("data/crash.txt", b"").decode(errors="replace")
            raise FirmwareError(f"The firmware did not start a game.\n{self.output}{crash}")

    def run(self, ms: float, locked: bool = False) -> None:
        """Run frames for that much simulated time. With `locked`, an allocation raises MemoryError."""
        end_us = round((self.now_ms + ms) * 1000)
        self.stall((end_us - self._advance(untilUs=end_us, locked=locked)["now_us"]) / 1000)

    def frames(self, count: int, locked: bool = False) -> None:
        self._advance(frames=count, locked=locked)

    def stall(self, ms: float) -> None:
        while ms > 0:  # in pieces, so that the silence leaves the interpreter before it fills the heap
            super().stall(min(ms, _STALL_PIECE_MS))
            self._request("record")
            ms -= _STALL_PIECE_MS

    def each_frame(self, source: str) -> None:
        """Run these statements inside before every frame, in place of any given earlier."""
        self._request("call", "each_frame", source)

    def exec(self, source: str) -> str:
        """Run statements in the firmware's interpreter, and return the lines that they print."""
        before = len(self.output)
        self._request("call", "execute", source)
        return self.output[before:]

    def eval(self, expression: str) -> Any:
        """The value, which must be bytes or fit JSON."""
        return self._request("eval", expression)

    def run_main(self, interrupt_ms: float) -> str:
        """Run main.py as `__main__`, with Ctrl-C after that long: "interrupted", "returned" or "halted"."""
        return str(self._request("call", "run_main", round(interrupt_ms * 1000)))

    def soft_reset(self) -> None:
        """Forget the firmware's modules. The files and the chips stay as they are."""
        self._request("call", "soft_reset")
        self.finished = False

    def type(self, text: str) -> None:
        """Send text to standard input."""
        self._request("call", "type", text)

    @property
    def unread(self) -> int:
        """How many bytes wait in standard input."""
        return int(self._request("call", "type", ""))

    def screen(self) -> Image.Image:
        """The glass with USB on the right: black while the backlight is off, and otherwise undimmed."""
        return Image.frombytes("RGB", SCREEN_SIZE, self._request("screen"), "raw", "RGBX")

    def audio(self) -> "array[int]":
        """What the speaker has played since the last call, five minutes at most, after the codec's gain."""
        return array("h", self._request("audio"))

    def files(self) -> dict[str, bytes]:
        return {path: self.eval(f"flash.files[{path!r}]") for path in self.eval("sorted(flash.files)")}

    def heap_used(self) -> int:
        """Bytes in use after a collection, the simulator's own included."""
        self._request("call", "collect")
        return int(self.eval("__import__('gc').mem_alloc()"))

    def _ask(self, expression: str) -> Any:
        return self.eval(expression)

    def _advance(self, **limits: float) -> dict[str, int]:
        state: dict[str, int] = self._request("advance", limits)
        self.finished = bool(state["over"])
        return state

    def _request(self, *request: object) -> Any:
        if self._node is None:
            raise ValueError("The simulator is closed.")
        reply = self._node.ask(request)
        self.output += reply.get("printed", "")
        if "error" in reply:
            raise FirmwareError(reply["error"])
        return base64.b64decode(reply["bytes"]) if "bytes" in reply else reply.get("value")


def _encoded(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: base64.b64encode(contents).decode() for path, contents in files.items()}
