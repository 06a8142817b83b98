"""A debounced button that tells a click from a hold."""

from time import ticks_diff, ticks_ms

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from machine import Pin

NOTHING = const(0)
CLICK = const(1)
HOLD = const(2)

HOLD_MS = const(600)
_STEADY_MS = const(7)  # A bouncing contact is never open for this long.


class Button:
    """A press lasts from the first falling edge until the contact has stayed open for a moment.

    MicroPython runs an interrupt's handler late after a flash write or a garbage collection, so an edge
    has no time. But a click is reported only when its bounces are over, so any later edge is a new press.
    """

    def __init__(self, pin: "Pin") -> None:
        self.pin = pin  # low while it is pressed
        self.is_down = self._was_closed = self.read()
        self._undecided = False  # whether this press can still become a click or a hold
        self._changed_ms: Any = 0
        self.was_pressed = False  # `poll` has not yet seen this press.
        self.pressed_ms: Any = 0  # It began then.
        pin.irq(self._note_edge, pin.IRQ_FALLING)

    def read(self) -> bool:
        """Return whether the contact is closed at this instant."""
        return not self.pin()

    def is_settled(self) -> bool:
        """Return whether it is up and still. Then `poll` can wait for a low `pin` or `was_pressed`."""
        return not (self.is_down or self.was_pressed)

    def poll(self, now_ms: "Any") -> int:
        """Return CLICK after a release, or HOLD once while it is down.

        A press that began and ended since the last call is a click too, at the next call.
        """
        closed = self.read()
        if self.was_pressed or closed != self._was_closed:
            self._undecided = self._undecided or not self.is_down
            self.is_down = True
            self.was_pressed = False
            self._was_closed, self._changed_ms = closed, now_ms
        if not self.is_down or ticks_diff(now_ms, self._changed_ms) < (HOLD_MS if closed else _STEADY_MS):
            return NOTHING
        undecided, self._undecided = self._undecided, False
        self.is_down = closed
        return NOTHING if not undecided else HOLD if closed else CLICK

    def _note_edge(self, _: "Pin") -> None:
        self._changed_ms = ticks_ms()
        if self.is_settled():
            self.pressed_ms = self._changed_ms
            self.was_pressed = True
