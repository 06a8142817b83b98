"""The duties that need not be done in every frame."""

import select
import sys

from micropython import const

from marble.display import colours
from marble.loop import heap
from marble.text import later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.status_bar import StatusBar
    from marble.loop.battery import Battery
    from marble.rules.idle import Idle

_ROUND = const(512)  # turns: about a minute
_MOST_INPUT_BYTES = const(64)  # at one go, so that a talkative host cannot hold up a frame
_LOW_BATTERY_TURN = const(31)
_HEAP_TURN = const(511)


class Upkeep:
    """Duties that take turns, so that no frame has more than one."""

    def __init__(self, battery: "Battery", idle: "Idle", bar: "StatusBar") -> None:
        self._battery = battery
        self._idle = idle
        self._bar = bar
        self._poller = select.poll()
        self._poller.register(sys.stdin, select.POLLIN)
        self._byte = bytearray(1)
        self._turn = 0

    def take_turn(self) -> None:
        turn = self._turn = (self._turn + 1) % _ROUND
        battery = self._battery
        if turn % 2 == 0:
            self._drain_input()
        elif turn % 8 == 1:
            was_on_usb = battery.on_usb
            battery.read_usb()
            if battery.on_usb != was_on_usb:
                self._idle.time_ms = 0
        elif turn % 16 == 5:
            battery.read_cell()
        elif turn == _LOW_BATTERY_TURN and battery.is_low:
            self._bar.notify(later("Battery low"), colours.WARNING)
        elif turn == _HEAP_TURN:
            heap.collect_if_needed()

    def _drain_input(self) -> None:
        """Throw away what came over USB. Ctrl-C no longer arrives once 259 bytes lie unread."""
        left = _MOST_INPUT_BYTES
        while left and self._has_input():
            sys.stdin.buffer.readinto(self._byte)  # type: ignore[union-attr]
            left -= 1

    def _has_input(self) -> bool:
        for _ in self._poller.ipoll(0):
            return True
        return False
