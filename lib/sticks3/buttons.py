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
_BOUNCE_MS = const(20)


class Button:
    def __init__(self, pin: "Pin") -> None:
        self.pin = pin  # low while it is pressed
        self.is_down = self.read()
        self._undecided = False  # whether this press can still become a click or a hold
        self._bouncing = False
        self._changed_ms = 0
        self.was_pressed = False  # `poll` has not yet seen this press.
        self.pressed_ms: Any = 0  # It began then.
        pin.irq(self._note_press, pin.IRQ_FALLING)

    def read(self) -> bool:
        """Whether the contact is closed at this instant."""
        return not self.pin()

    def is_settled(self) -> bool:
        """Return whether it is up and still. Then `poll` can wait for a low `pin` or `was_pressed`."""
        return not (self.is_down or self._bouncing or self.was_pressed)

    def poll(self, now_ms: "Any") -> int:
        """Return CLICK on release, or HOLD once while it is down. An edge counts at once; bounces do not.

        A press that began and ended since the last call is a click too.
        """
        if self._is_bouncing(now_ms):
            return NOTHING
        self._bouncing = False
        missed = self.was_pressed and ticks_diff(now_ms, self.pressed_ms) >= _BOUNCE_MS
        changed = self.read() != self.is_down
        if changed or missed:
            clicked = self._undecided or not changed
            self.is_down = self._undecided = self.is_down != changed
            self._changed_ms = now_ms
            self._bouncing = True  # A missed press too may have ended only just now.
            self.was_pressed = False
            return CLICK if clicked else NOTHING
        if self._undecided and ticks_diff(now_ms, self._changed_ms) >= HOLD_MS:
            self._undecided = False
            return HOLD
        return NOTHING

    def _is_bouncing(self, now_ms: "Any") -> bool:
        return self._bouncing and ticks_diff(now_ms, self._changed_ms) < _BOUNCE_MS

    def _note_press(self, _: "Pin") -> None:
        """MicroPython runs this some time after a falling edge, so it looks whether the contact is closed."""
        if not self.is_down and self.read() and not self._is_bouncing(ticks_ms()):
            self.pressed_ms = ticks_ms()
            self.was_pressed = True
