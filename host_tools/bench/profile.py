"""Which of the firmware's functions a frame's time goes to, from the marks of `marks`."""

from collections import defaultdict
from dataclasses import dataclass

from bench.marks import CALL, ENTRY, HEAP, KINDS, OUTSIDE

_SHOWN_ON_AVERAGE = 30
_SHOWN_IN_LONGEST = 12


@dataclass
class _Cost:
    computing_us: float = 0
    waiting_us: float = 0  # for a bus or the flash
    calls: int = 0
    heap_bytes: int = 0

    @property
    def time_us(self) -> float:
        return self.computing_us + self.waiting_us

    def add(self, other: "_Cost") -> None:
        self.computing_us += other.computing_us
        self.waiting_us += other.waiting_us
        self.calls += other.calls
        self.heap_bytes += other.heap_bytes


_Costs = defaultdict[int, _Cost]


class Profile:
    """What each function spent itself, without the Python functions that it called."""

    def __init__(self, name: str, functions: list[str]) -> None:
        self._name = name
        self._functions = functions
        self._frames = 0
        self._all, self._longest, self._frame = _Costs(_Cost), _Costs(_Cost), _Costs(_Cost)
        self._longest_us = self._last_us = 0.0
        self._is_calling = False
        self._running = self._frame[OUTSIDE]

    def compute(self, microseconds: float) -> None:
        self._running.computing_us += microseconds
        self._last_us = microseconds

    def collect(self, microseconds: float) -> None:
        self._frame[HEAP].computing_us += microseconds

    def wait(self, microseconds: float) -> None:
        self._running.waiting_us += microseconds

    def mark(self, number: int, heap_bytes: int) -> None:
        """Note which function runs now. The time between a call and its entry is the price of calling it."""
        index, kind = divmod(number, len(KINDS))
        if kind == ENTRY:
            price_us = self._last_us if self._is_calling else 0
            self._running.computing_us -= price_us
            self._frame[index].add(_Cost(price_us, 0, 1, heap_bytes))
        else:
            self._running.heap_bytes += heap_bytes
        self._running = self._frame[index]
        self._is_calling = kind == CALL

    def end_frame(self) -> None:
        self._frames += 1
        for index, cost in self._frame.items():
            self._all[index].add(cost)
        time_us = sum(cost.time_us for cost in self._frame.values())
        if time_us > self._longest_us:
            self._longest, self._longest_us = self._frame, time_us
        self._frame = _Costs(_Cost)
        self._running = self._frame[OUTSIDE]

    def text(self) -> str:
        """List the slowest functions of the average and the longest frame, then others that use the heap."""
        average = self._table(
            f"the average of {self._frames} frames", self._all, _SHOWN_ON_AVERAGE, self._frames
        )
        return f"\n{average}\n\n{self._table('the longest frame', self._longest, _SHOWN_IN_LONGEST, 1)}\n"

    def _table(self, title: str, costs: _Costs, shown: int, frames: int) -> str:
        ranked = sorted(costs.items(), key=lambda item: -item[1].time_us)
        on_heap = sorted(ranked[shown:], key=lambda item: -item[1].heap_bytes)[: shown // 3]
        lines = [(self._functions[index], cost) for index, cost in ranked[:shown]]
        lines += [(self._functions[index], cost) for index, cost in on_heap if cost.heap_bytes]
        total = _Cost()
        for cost in costs.values():
            total.add(cost)
        frames = max(1, frames)
        return (
            f"  {'compute us':>11}{'bus us':>10}{'calls':>9}{'heap B':>10}  {self._name}: {title}\n"
            + "\n".join(
                f"  {cost.computing_us / frames:11.1f}{cost.waiting_us / frames:10.1f}"
                f"{cost.calls / frames:9.2f}{cost.heap_bytes / frames:10.1f}  {name}"
                for name, cost in [*lines, ("all", total)]
            )
        )
