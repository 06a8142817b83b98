"""Reads the IMU and the buttons, and hands presses to the scene."""

from array import array
from time import ticks_ms

from micropython import const

from marble.tilt import Tilt
from sticks3.buttons import CLICK, HOLD
from sticks3.errors import ChipError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.scenes.scene import Scene
    from sticks3.board import Board

_MOST_MISSES = const(125)  # a second of them


class Controls:
    def __init__(self, board: "Board", has_imu: bool) -> None:
        self._imu = board.imu if has_imu else None
        self._a = board.button_a
        self._b = board.button_b
        self._misses = 0
        self._event_a = self._event_b = 0
        self._ignoring = False
        self.counts = array("h", (0, 0, 0))
        self.tilt = Tilt()
        self.touched = False

    def read(self, asleep: bool) -> None:
        """A press that begins while `asleep` is ignored to its end."""
        if self._imu:
            if self._imu.read_into(self.counts):
                self._misses = 0
                self.tilt.update(self.counts)
            else:
                self._miss()
        self._ignoring = asleep or (self._ignoring and self.touched)
        now = ticks_ms()
        self._event_a = self._a.poll(now)
        self._event_b = self._b.poll(now)
        self.touched = self._a.is_down or self._b.is_down

    def deliver(self, scene: "Scene") -> None:
        if self._ignoring:
            return
        if self._event_a == CLICK:
            scene.click_a()
        elif self._event_a == HOLD:
            scene.hold_a()
        elif self._event_b == CLICK:
            scene.click_b()
        elif self._event_b == HOLD:
            scene.hold_b()

    def _miss(self) -> None:
        self._misses += 1
        if self._misses > _MOST_MISSES:
            raise ChipError("IMU", "stopped answering")
