"""The one clock: instructions and calls are priced onto it in the order they happened, and noted by frame."""

from collections.abc import Callable
from typing import Any

from bench.measurement import Frame
from bench.profile import Profile
from marblestick.sim.device.models.flash import BLOCK_BYTES, ERASE_US, read_us, write_us
from marblestick.sim.device.models.stick import Stick

_FULL_HZ = 240_000_000  # An instruction's price is for this speed.


class Timeline:
    def __init__(self, stick: Stick, flash: bytearray, nanoseconds: float) -> None:
        self.frames: list[Frame] = []
        self.wants_more: Callable[[Frame], bool] = lambda frame: False
        self.profile: Profile | None = None
        self.first_picture_us: int | None = None
        self.flash_reads = 0
        self.reported: dict[int, int] = {}
        self.last_read_us: dict[int, int] = {}  # by pin
        self._stick = stick
        self._clock = stick.clock
        self._flash = flash
        self._instruction_us = nanoseconds / 1000
        self._overheads: dict[str, int] = {}
        self._frame: Frame | None = None
        self._fraction_us = 0.0
        self._heap_bytes = 0

    def rehearse(self, instructions: int, heap_us: int, name: str, arguments: list[Any]) -> None:
        """Learn what a call's stand-in costs, so that it is not priced from then on."""
        self._overheads[name] = min(instructions, self._overheads.get(name, instructions))

    def call(self, instructions: int, heap_us: int, name: str, arguments: list[Any]) -> int | None:
        frame = self._frame
        if frame:  # what runs between frames is the rig's own
            spent_us = max(0, instructions - self._overheads.get(name, 0)) * self._instruction_us
            spent_us *= _FULL_HZ / self._stick.processor.hertz
            whole_us, self._fraction_us = divmod(spent_us + self._fraction_us, 1)
            self._clock.now_us += int(whole_us)
            if self.profile:
                self.profile.compute(spent_us)
            self.collect(heap_us)
        before_us = self._clock.now_us
        result: int | None = (getattr(self, name, None) or getattr(self._stick, name))(*arguments)
        if frame and name in ("sleep_us", "poll_wait"):
            frame.slept_us += self._clock.now_us - before_us
            frame.halted_us += self._clock.now_us - before_us if name == "poll_wait" else 0
        elif frame and self.profile and name != "collect":
            self.profile.wait(self._clock.now_us - before_us)
        return result

    def abandon_frame(self) -> None:
        self._frame = None

    # The calls that the Stick model does not have, and those that are noted.

    def begin_frame(self, heap_bytes: int, held_bytes: int) -> None:
        self._frame = Frame(self._clock.now_us, held_bytes)
        self._heap_bytes = heap_bytes

    def end_frame(self, kept_bytes: int, heap_bytes: int, has_game: int) -> bool:
        frame = self._frame
        assert frame
        if self.profile:
            self.profile.end_frame()
        self._frame = None
        frame.end = self._clock.now_us
        frame.garbage_bytes = max(0, kept_bytes)
        frame.heap_frame_bytes = heap_bytes - frame.garbage_bytes
        frame.has_game = bool(has_game)
        self.frames.append(frame)
        return self.wants_more(frame)

    def mark(self, number: int, heap_bytes: int) -> None:
        if self._frame and self.profile:
            self.profile.mark(number, heap_bytes - self._heap_bytes)
        self._heap_bytes = heap_bytes

    def report(self, index: int, value: int) -> None:
        self.reported[index] = value

    def catch_up(self) -> None:
        """Do nothing. The call is made only to have the instructions before it priced."""

    def read_block(self, block: int, buffer: bytearray, offset: int) -> None:
        self.flash_reads += 1
        self._use_flash(read_us(len(buffer)))
        position = block * BLOCK_BYTES + offset
        buffer[:] = self._flash[position : position + len(buffer)]

    def write_block(self, block: int, buffer: bytearray, offset: int) -> None:
        position = block * BLOCK_BYTES + offset
        self._flash[position : position + len(buffer)] = buffer
        self._stick.flash_writes += 1
        self._use_flash(write_us(len(buffer)))

    def erase_block(self, block: int) -> None:
        self._flash[block * BLOCK_BYTES : (block + 1) * BLOCK_BYTES] = b"\xff" * BLOCK_BYTES
        self._use_flash(ERASE_US)

    def collect(self, heap_us: int) -> None:
        if self._frame:
            self._clock.now_us += heap_us
            self._frame.heap_us += heap_us
            if self.profile:
                self.profile.collect(heap_us)

    def pin_read(self, pin: int) -> int:
        self.last_read_us[pin] = self._clock.now_us
        return self._stick.pin_read(pin)

    def pwm_set(self, pin: int, hertz: int, duty_u16: int) -> None:
        self._stick.pwm_set(pin, hertz, duty_u16)
        self._watch_for_picture()

    def i2c_read(self, address: int, register: int, buffer: bytearray) -> None:
        start_us, reads = self._clock.now_us, self._stick.imu.reads
        self._stick.i2c_read(address, register, buffer)
        if self._frame and self._stick.imu.reads > reads:
            self._frame.sensor_reads.append(start_us)

    def spi_write(self, buffer: bytes) -> None:
        panel = self._stick.panel
        before = panel.pixels_written
        self._stick.spi_write(buffer)
        if self._frame and panel.pixels_written > before:
            self._frame.pixels += panel.pixels_written - before
            self._frame.pixels_end = self._clock.now_us
        self._watch_for_picture()

    def _use_flash(self, duration_us: int) -> None:
        if self._frame:
            self._clock.now_us += duration_us

    def _watch_for_picture(self) -> None:
        if self.first_picture_us is None and self._stick.view()["visible"]:
            self.first_picture_us = self._clock.now_us
