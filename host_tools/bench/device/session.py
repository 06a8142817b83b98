"""The interpreter's session, which runs the firmware's frames and whatever else the rig asks for."""

import binascii
import gc
import random
import sys

from micropython import mem_current, mem_total  # type: ignore[attr-defined]

from marblestick.sim.device import port
from marblestick.sim.device.port import machine, select, time
from marblestick.sim.device.runner import Runner

from . import flash, link
from .heap import heap
from .link import answer, post
from .relay import Far, Relay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_LITTER_BYTES = 48_000  # the garbage that requests leave is collected before it can fill the heap
_REHEARSED = (
    "pin(1)",
    "pin()",
    "spi.write(buffer)",
    "I2C(0, scl=pin, sda=pin, freq=1)",
    "i2c.readfrom_mem_into(0, 0, buffer)",
    "i2c.writeto(0, buffer)",
    "i2s.write(buffer, 0, 1)",
    "ticks_ms()",
    "ticks_us()",
    "sleep_us(0)",
    "freq(240_000_000)",
    "timer.init(mode=0, period=1, tick_hz=1_000_000, callback=id)",
    "poll.ipoll(1)",
    "blocks.readblocks(0, buffer, 0)",
    "blocks.writeblocks(0, buffer, 0)",
    "mark(0)",
)


class Session(Runner):
    def __init__(self) -> None:
        self.restart(stick=Far())
        self._frames: Any = None
        self._traces_heap = self._has_allocated = False
        self._held_bytes = 0  # as last traced
        self._kept_bytes = 0  # by frames and by the rig, up to the end of the last frame
        self._litter_bytes = 0

    def rehearse(self) -> None:
        """Make each call several times in a row, so that the rig learns what the stand-ins cost."""
        port.install(Relay())  # type: ignore[arg-type]
        kinds = {"pin": machine.Pin, "spi": machine.SPI, "i2c": machine._I2cBus, "i2s": machine.I2S}
        names: dict[str, Any] = {name: object.__new__(kind) for name, kind in kinds.items()}
        names["pin"]._id = 0
        names.update(blocks=link.Blocks(), buffer=bytearray(1), timer=machine.Timer(0), poll=select.poll())
        for call in _REHEARSED:
            source = f"def repeat({', '.join(names)}):\n " + f"{call};" * 4
            scope: dict[str, Any] = dict(time.__dict__, mark=link.mark, I2C=machine.I2C, freq=machine.freq)
            exec(source, scope)
            scope["repeat"](**names)
        self._frames = iter((None, None))
        self._frame()
        self._frame()
        self._frames = None

    def start(self, seed: int, trace_heap: bool) -> None:
        self._traces_heap = self._has_allocated = trace_heap
        random.seed(seed)
        flash.mount()
        sys.path[:] = ["", ".frozen", "/lib"]
        sys.modules["gc"] = link.Gc  # type: ignore[assignment]
        heap.start()
        self._kept_bytes = mem_current()

    def heap_used(self) -> int:
        self._litter_bytes = 0
        return heap.held()

    def execute(self, source: str) -> None:
        self._has_allocated = True
        exec(source, self.names)

    def evaluate(self, expression: str) -> object:
        value = eval(expression, self.names)
        if isinstance(value, (bytes, bytearray)):
            return {"bytes": binascii.hexlify(bytes(value)).decode()}
        return {"value": value}

    def advance(self, followed: list[str]) -> bool:
        """Run frames until the rig has had enough. Return False if the firmware has ended.

        The `followed` expressions are reported before each frame.
        """
        readers = [eval(f"lambda: {expression}", self.names) for expression in followed]
        try:
            while True:
                for index in range(len(readers)):
                    post("report", index, readers[index](), 0)
                if not self._frame():
                    return True
        except (StopIteration, link.Halted):
            return False

    def _frame(self) -> int:
        names = self.names
        if self.before_frame:
            exec(self.before_frame, names)
        if self._traces_heap and self._has_allocated:
            self._held_bytes = self.heap_used()
        self._litter_bytes += mem_current() - self._kept_bytes
        if self._litter_bytes > _MOST_LITTER_BYTES:
            self._litter_bytes = 0
            gc.collect()
        # A collection lowers neither count. What is freed at once, as a call's frame is, lowers the first.
        kept, taken = mem_current(), mem_total()
        heap.begin_frame()
        post("begin_frame", taken, self._held_bytes, 0)
        if self._frames is None:
            self._frames = self.main_frames()
        game = next(self._frames)
        post("end_frame", mem_current() - kept, mem_total() - taken, game is not None)
        heap.in_frame = False
        self._has_allocated = mem_current() != kept
        names["game"] = game
        self._kept_bytes = mem_current()
        return answer(None)


def serve() -> None:
    session = Session()
    while True:
        link.send(session.serve(*link.receive()))
