"""A debounced button that tells a click from a hold."""

from time import ticks_diff

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from machine import Pin

NOTHING = const(0)
CLICK = const(1)
HOLD = const(2)

HOLD_MS = const(600)
_BOUNCE_MS = const(20)


class Button:
    def __init__(self, pin: "Pin") -> None:
        self.pin = pin  # low while it is pressed
        self.is_down = self.read()
        self._undecided = False  # whether this press can still become a click or a hold
        self._bouncing = False
        self._changed_ms = 0

    def read(self) -> bool:
        """Whether the contact is closed at this instant."""
        return not self.pin()

    def is_settled(self) -> bool:
        """Whether it is up and still. Then `poll` can be skipped for as long as `pin` is high."""
        return not (self.is_down or self._bouncing)

    def poll(self, now_ms: "Any") -> int:
        """CLICK on release, or HOLD once while it is down. An edge counts at once; its bounces do not."""
        if self._bouncing:
            if ticks_diff(now_ms, self._changed_ms) < _BOUNCE_MS:
                return NOTHING
            self._bouncing = False
        if self.read() != self.is_down:
            clicked = self._undecided
            self.is_down = self._undecided = not self.is_down
            self._bouncing = True
            self._changed_ms = now_ms
            return CLICK if clicked else NOTHING
        if self._undecided and ticks_diff(now_ms, self._changed_ms) >= HOLD_MS:
            self._undecided = False
            return HOLD
        return NOTHING
