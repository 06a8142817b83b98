"""One simulated stick inside the WebAssembly interpreter. JavaScript reaches it through `serve`."""

import gc
import json
import os
import random
import sys

import uctypes
import vfs
from micropython import heap_lock, heap_unlock

from . import port, viper
from .flash import Flash
from .heap import UnlockingStick
from .models.clock import Clock
from .models.stick import Halted, Stick
from .runner import Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# This interpreter collects garbage only between calls from JavaScript, so a call must stay short.
_BATCH_FRAMES = 25
_GARBAGE_BYTES = 1 << 20


class Session(Runner):
    def __init__(self) -> None:
        self._lent: object = None  # keeps alive what JavaScript is about to read
        self._finished = False

    def start(self, options: "dict[str, Any]", sizes: dict[str, int]) -> dict[str, int]:
        """Make the stick, with empty files. Return the addresses at which to fill them."""
        full = options.pop("flash_full", False)
        port.link.entropy = bytes(options.pop("entropy", port.link.entropy))
        self._stick = Stick(Clock(), **options)
        self._unlocking: Any = UnlockingStick(self._stick)
        self._flash = Flash(self._stick)
        self._flash.full = full
        for path, size in sizes.items():
            self._flash.put(path, bytearray(size))  # type: ignore[arg-type]
        random.seed(options.get("seed", 0))
        gc.threshold(_GARBAGE_BYTES)
        port.install(self._stick)
        viper.install()
        vfs.umount("/")
        vfs.mount(self._flash, "/")
        os.chdir("/")
        self._own_modules = set(sys.modules)
        self._own_path = sys.path[:]
        self._restart()
        return {path: uctypes.addressof(contents) for path, contents in self._flash.files.items()}

    def find_files(self) -> dict[str, tuple[int, int]]:
        """Return the address and the size of each file."""
        return {path: (uctypes.addressof(data), len(data)) for path, data in self._flash.files.items()}

    def execute(self, source: str) -> None:
        try:
            exec(viper.as_bytecode(source.encode()), self.names)
        except Halted:
            pass

    def evaluate(self, expression: str) -> object:
        value = eval(expression, self.names)
        if isinstance(value, (bytes, bytearray)):
            self._lent = value
            return {"bytes": [uctypes.addressof(value), len(value)]}
        return {"value": value}

    def advance(self, count: int, until_us: int, locked: bool, until: str) -> "dict[str, Any]":
        """Run frames, no more than a batch, until any of the limits is reached."""
        clock, names = self._stick.clock, self.names
        condition = compile(until, "<until>", "eval") if until else None
        done, reached = 0, False
        try:
            frames: Any = None if self._finished else self.main_frames()
            while done < min(count, _BATCH_FRAMES) and clock.now_us < until_us and not self._finished:
                if self.before_frame:
                    exec(self.before_frame, names)
                names["game"] = self._locked(frames) if locked else next(frames)
                done += 1
                if condition and eval(condition, names):
                    reached = True
                    break
        except (StopIteration, Halted):
            self._finished = True
        viper.forget_buffers()
        return {"frames": done, "now_us": clock.now_us, "reached": reached, "over": self._finished}

    def run_main(self, interrupt_us: int) -> str:
        """Run main.py as the stick does. Return "returned", "interrupted" or "halted"."""
        self._finished = True
        self._stick.interrupt(interrupt_us)
        self.names["__name__"] = "__main__"
        try:
            exec(compile(bytes(self._flash.files["main.py"]), "main.py", "exec"), self.names)
        except KeyboardInterrupt:
            return "interrupted"
        except Halted:
            return "halted"
        finally:
            self._stick.interrupt(None)
        return "returned"

    def soft_reset(self) -> None:
        self._stick.soft_reset()
        for name in set(sys.modules) - self._own_modules:
            del sys.modules[name]
        sys.path[:] = self._own_path
        for _, mount_point in vfs.mount():
            if mount_point != "/":
                vfs.umount(mount_point)
        self._restart()

    def collect(self) -> None:
        """Drop what only the simulator holds. The collection happens on the way back to JavaScript."""
        self._lent = None
        viper.forget_buffers()
        gc.collect()

    def type(self, text: str) -> int:
        """Send text to standard input. Return how many bytes wait there."""
        port.link.typed.extend(text.encode())
        return len(port.link.typed)

    def control(self, right: float, down: float, button_a: bool, button_b: bool) -> None:
        self._stick.tilt(right, down)
        self._stick.set_button("A", button_a)
        self._stick.set_button("B", button_b)

    def look(self) -> "dict[str, Any]":
        stick = self._stick
        memory = uctypes.addressof(stick.panel.memory)
        return dict(stick.view(), memory=memory, backlight=stick.backlight)

    def listen(self) -> list[tuple[int, float]]:
        """Return the address and gain of each block played since the last call."""
        self._lent = played = self._stick.listen()
        return [(uctypes.addressof(block), gain) for _, gain, block in played]

    def _restart(self) -> None:
        self.restart(stick=self._stick, flash=self._flash)
        self._finished = False

    def _locked(self, frames: "Iterator[object]") -> object:
        port.link.stick = self._unlocking
        heap_lock()
        try:
            return next(frames)
        finally:
            heap_unlock()
            port.link.stick = self._stick


_session = Session()


def serve(request: str) -> str:
    """Answer `[method, arguments]` with `{"result": ...}` or `{"error": traceback}`, both as JSON."""
    return json.dumps(_session.serve(*json.loads(request)))
