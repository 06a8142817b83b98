"""The firmware at the speed that the stick would run it, driven as the simulator is."""

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Any

from bench import NANOSECONDS
from bench.guest import Guest
from bench.marks import Marker
from bench.measurement import Frame, Measurement
from bench.profile import Profile
from bench.timeline import Timeline
from bench.toolchain import ARCHITECTURE
from marblestick import staging
from marblestick.sim.controls import CLICK_MS, RELEASE_MS, Controls
from marblestick.sim.device.models.buttons import PINS
from marblestick.sim.device.models.clock import Clock
from marblestick.sim.device.models.flash import BLOCK_BYTES, BLOCKS
from marblestick.sim.device.models.stick import Stick
from marblestick.stick import filesystem

_HOLD_MS = 600
_REST_MS = 200
_RESPONSE_LIMIT_MS = 5000


class Rig(Controls):
    """The rig. Only frames take time: `exec`, `eval` and `each_frame` cost only the buses that they use."""

    def __init__(
        self,
        files: staging.Files,
        nanoseconds: float = NANOSECONDS,
        trace_heap: bool = False,
        show_profile: Callable[[str], None] | None = None,
        **options: Any,
    ) -> None:
        """Build the sources in `files`, and make a stick. `options` are those of the Stick model.

        `trace_heap` collects after every frame that allocates, free of charge.
        `show_profile` is given the profile of each measurement that has a name.
        """
        self.stick = Stick(Clock(), **options)
        self.finished = False
        self._show_profile = show_profile
        self._marker = Marker()
        built = staging.compiled(self._marker.marked(files) if show_profile else files, ARCHITECTURE)
        self._flash = bytearray(filesystem.pack(built, BLOCKS * BLOCK_BYTES))
        self._timeline = Timeline(self.stick, self._flash, nanoseconds)
        self._guest = Guest(self._timeline.rehearse, self._reach_stick)
        try:
            self._guest.request("rehearse")
            self._guest.on_call = self._timeline.call
            self._guest.request("start", options.get("seed", 0), trace_heap)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._guest.close()

    # As in the simulator.

    def run(self, ms: float) -> None:
        end_us = self.stick.clock.now_us + round(ms * 1000)
        self._advance(lambda frame: frame.end < end_us)
        self.stick.stall(max(0, end_us - self.stick.clock.now_us))

    def frames(self, count: int) -> None:
        end = len(self._timeline.frames) + count
        if count:
            self._advance(lambda frame: len(self._timeline.frames) < end)

    def eval(self, expression: str) -> Any:
        reply = self._guest.request("evaluate", expression)
        return bytes.fromhex(reply["bytes"]) if "bytes" in reply else reply["value"]

    @property
    def output(self) -> str:  # type: ignore[override]
        return self._guest.output

    def audio(self) -> "array[int]":
        """Return what the speaker has played since the last call, after the codec's gain."""
        return array(
            "h", (round(gain * s) for _, gain, block in self.stick.listen() for s in array("h", block))
        )

    def files(self) -> staging.Files:
        """Return the files on the flash, with modules in their compiled form."""
        return filesystem.unpack(bytes(self._flash))

    def heap_used(self) -> int:
        """Return the bytes that the firmware holds after a collection."""
        return int(self._guest.request("heap_used"))

    # Measuring.

    def follow(self, expressions: Sequence[str], react: Callable[[list[int]], bool]) -> None:
        """Run frames until `react` returns False. It gets the integers that `expressions` were before each.

        Unlike `eval` this leaves no garbage, which would make the firmware's own allocations search longer.
        `react` may use the controls, but not the interpreter.
        """
        reported = self._timeline.reported
        self._advance(
            lambda frame: react([reported[index] for index in range(len(expressions))]), expressions
        )

    @contextmanager
    def measure(self, name: str = "") -> Iterator[Measurement]:
        """Yield the figures of the frames inside the `with` block, to be read after it."""
        timeline, measurement = self._timeline, Measurement()
        first, gaps, writes = len(timeline.frames), self.gaps, self.flash_writes
        show = self._show_profile if name and not timeline.profile else None
        if show:
            timeline.profile = Profile(name, self._marker.functions)
        yield measurement
        measurement.recorded = timeline.frames[first:]
        measurement.sound_gaps = self.gaps - gaps
        measurement.flash_writes = self.flash_writes - writes
        if show and timeline.profile:
            show(timeline.profile.text())
            timeline.profile = None

    @property
    def first_picture_ms(self) -> float:
        """The moment when the display and its backlight were first both on."""
        moment_us = self._timeline.first_picture_us
        return math.nan if moment_us is None else moment_us / 1000

    @property
    def flash_reads(self) -> int:
        """The number of reads that littlefs has made."""
        return self._timeline.flash_reads

    def response_ms(self, button: str, hold: bool = False, until: str | None = None) -> float:
        """Click or hold a button, at the worst moment: just after the firmware has looked at it.

        The time runs from the release of a click, or the end of a hold, to the last pixel of the frame that
        makes the expression `until` true; without one, to the last pixel before the screen rests.
        """
        self.frames(1)
        self.press(button)
        if not hold:
            self.run(CLICK_MS)
            self.release(button)
        start_us = self._timeline.last_read_us[PINS[button]] + hold * _HOLD_MS * 1000
        end_us = self._response_end_us(start_us, until)
        self.release(button)
        self.run(RELEASE_MS)
        return (end_us - start_us) / 1000

    def _response_end_us(self, start_us: int, until: str | None) -> float:
        sent_us = math.nan
        while not self.finished and self.now_ms < start_us / 1000 + _RESPONSE_LIMIT_MS:
            self.frames(1)
            frame = self._timeline.frames[-1]
            if frame.pixels_end and frame.pixels_end > start_us:
                sent_us = frame.pixels_end
            if until is None:
                if frame.end > sent_us + _REST_MS * 1000:
                    return sent_us
            elif frame.end > start_us and self.eval(until):
                return frame.pixels_end or frame.end
        return math.nan

    def _advance(self, wants_more: Callable[[Frame], bool], followed: Sequence[str] = ()) -> None:
        self._timeline.wants_more = wants_more
        try:
            self.finished = self.finished or not self._guest.request("advance", followed)
        finally:
            self._timeline.abandon_frame()

    def _run_until_game(self, end_us: float) -> bool:
        self._advance(lambda frame: not frame.has_game and frame.end < end_us)
        return bool(self.eval("game is not None"))

    def _call(self, method: str, *arguments: object) -> Any:
        return self._guest.request(method, *arguments)

    def _ask(self, expression: str) -> Any:
        return eval(expression, {"stick": self.stick})

    def _reach_stick(self, action: str, path: list[str], value: Any = None) -> object:
        """Carry out a request of `device.relay.Far`."""
        owner = reduce(getattr, path[:-1], self.stick)
        if action == "set":
            setattr(owner, path[-1], value)
            return None
        found = getattr(owner, path[-1])
        if action == "call":
            return found(*value)
        return [found] if isinstance(found, int | float | str | list | tuple | None) else []
