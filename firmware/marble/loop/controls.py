"""The controls: reading the IMU and the buttons, and handing presses to the scene."""

from array import array
from time import ticks_diff, ticks_ms

from micropython import const

from marble.rules.tilt import Tilt
from sticks3.buttons import CLICK, HOLD, NOTHING
from sticks3.errors import ChipError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.ui.scene import Scene
    from sticks3.board import Board

_MOST_MISSES = const(8)  # about a second of them


class Controls:
    def __init__(self, board: "Board", has_imu: bool) -> None:
        self._read_imu = board.imu.read_into if has_imu else None
        self._a = board.button_a
        self._b = board.button_b
        self._misses = 0
        self._waking = self.settled = False
        self.counts = array("h", (0, 0, 0))
        self._sample = array("h", (0, 0, 0))
        self._x_and_y = memoryview(self._sample)[:2]
        self.tilt = Tilt()

    def sense(self) -> None:
        """Bring `tilt` up to date. Z is read only in a pose that needs it, which saves bus time."""
        read, tilt = self._read_imu, self.tilt
        if read is not None and read(self._sample if tilt.needs_z else self._x_and_y):
            tilt.update(self._sample)

    def sense_all(self) -> None:
        """Bring `tilt` and `counts` up to date."""
        if self._read_imu is None:
            return
        if self._read_imu(self._sample):
            self._misses = 0
            self.counts[0], self.counts[1], self.counts[2] = self._sample
            self.tilt.update(self.counts)
        else:
            self._misses += 1
            if self._misses > _MOST_MISSES:
                raise ChipError("IMU", "stopped answering")

    def is_touched(self) -> bool:
        """Return whether there is anything for `deliver` to do."""
        a, b = self._a, self._b
        return a.was_pressed or b.was_pressed or not (a.pin() and b.pin() and self.settled)

    def deliver(self, scene: "Scene", asleep: bool) -> None:
        """Hand on one press at most. One that begins while the stick is `asleep` only wakes it."""
        if ticks_diff(self._a.pressed_ms, self._b.pressed_ms) > 0:  # Both may be clicked during one load.
            b = self._b.poll(ticks_ms())
            a = NOTHING if b else self._a.poll(ticks_ms())
        else:
            a = self._a.poll(ticks_ms())
            b = NOTHING if a else self._b.poll(ticks_ms())
        self.settled = self._a.is_settled() and self._b.is_settled()
        if asleep or self._waking:
            self._waking = not self.settled
        elif a == CLICK:
            scene.click_a()
        elif a == HOLD:
            scene.hold_a()
        elif b == CLICK:
            scene.click_b()
        elif b == HOLD:
            scene.hold_b()
