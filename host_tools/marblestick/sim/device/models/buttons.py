"""The two buttons: their bouncing contacts, and their interrupts."""

from .clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PINS = {"A": 11, "B": 12}
_BOUNCE_EDGE_US = 700
_MOST_PENDING = 8  # MicroPython drops the interrupts that do not fit its queue.


class Buttons:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.closed = dict.fromkeys(PINS.values(), False)
        self.on_falling: dict[int, Callable[[], None]] = {}
        self.edges: list[tuple[int, int, bool]] = []  # those to come: the moment, the pin, whether it closes
        self._pressed = dict(self.closed)

    def move(self, name: str, down: bool, after_us: int, bounce_us: int) -> None:
        pin = PINS[name]
        if self._pressed[pin] != down:
            self._pressed[pin] = down
            first_us = self._clock.now_us + after_us
            self.edges = [edge for edge in self.edges if edge[1] != pin or edge[0] <= first_us]
            for index in range(bounce_us // _BOUNCE_EDGE_US // 2 * 2 + 1):
                self.edges.append((first_us + index * _BOUNCE_EDGE_US, pin, down != bool(index % 2)))
            self.edges.sort(key=lambda edge: edge[0])

    def catch_up(self) -> None:
        """Move the contacts on to now, and only then run the handlers, as after a flash write."""
        fallen = []
        while self.edges and self.edges[0][0] <= self._clock.now_us:
            _, pin, closes = self.edges.pop(0)
            if closes and not self.closed[pin] and pin in self.on_falling:
                fallen.append(pin)
            self.closed[pin] = closes
        for pin in fallen[:_MOST_PENDING]:
            self.on_falling[pin]()
