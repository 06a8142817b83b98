"""A way for the simulator to allocate while the firmware's heap is locked."""

from micropython import heap_lock, heap_unlock

from .models.stick import CALLS, Stick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ABSENT = object()


def unlocking(function: "Callable[..., Any]") -> "Callable[..., Any]":
    """Wrap a function of up to three arguments. `*arguments` would itself allocate."""

    def call(first: object = _ABSENT, second: object = _ABSENT, third: object = _ABSENT) -> "Any":
        heap_lock()
        locked = heap_unlock()  # the number of locks that remain
        if locked:
            heap_unlock()
        try:
            if first is _ABSENT:
                return function()
            if second is _ABSENT:
                return function(first)
            if third is _ABSENT:
                return function(first, second)
            return function(first, second, third)
        finally:
            if locked:
                heap_lock()

    return call


class UnlockingStick:
    def __init__(self, stick: Stick) -> None:
        for name in CALLS:
            setattr(self, name, unlocking(getattr(stick, name)))
