"""The calls with which a sketch makes sound, found by following `setup` and `loop`."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from tree_sitter import Node

from marblestick.c_code.source import limited_depth
from marblestick.c_code.statements import Statements
from marblestick.c_code.syntax import called, line_of, parameters, part, refusal, text_of
from marblestick.c_code.values import Changed, PastEnd, Unknown, Value, depends_on, number
from marblestick.errors import UserError
from marblestick.tunes import loops
from marblestick.tunes.choosing import chosen
from marblestick.tunes.loudness import Loudness
from marblestick.tunes.notes import LONGEST_MS
from marblestick.tunes.speaker import SILENCES, SOUNDS, WAITS, Call, Undecided

_STARTS = ("setup", "loop", "main", "app_main")


class _End(Exception):
    """Nothing new can follow."""


class _OutOfNotes(Exception):
    """A loop has run past the end of its list of pitches, as when it takes `sizeof` for the count."""


class Player(Statements):
    """A sketch that is followed. Where a button or sensor decides whether there is sound, there is."""

    def __init__(self, code: str, outside: Callable[[str], Value | None]) -> None:
        self._calls: list[Call] = []
        self._choice = 0
        self._now = self._tone_ends = 0.0  # ms
        self._clock_reads = 0
        voices = re.findall(r"\bTone\s+(\w+)\s*;", code)  # of Arduino's Tone library
        self._library_call = f"{voices[0]}.play" if len(voices) == 1 else ""
        self._wanted: Node | None = None
        self._towards_wanted: Loudness | None = None
        try:
            super().__init__(code, outside)
        except (_End, _OutOfNotes):
            raise UserError("a function that gives a global variable its value never returns") from None
        self._own = [name for name in self.functions if name in self._loud.names]
        # The functions that may each play a tune of their own.
        self.tunes = [
            name for name in self._own if name not in _STARTS and not parameters(self.functions[name][0])
        ]

    @cached_property
    def _sounding(self) -> Loudness:
        return Loudness(self, {*SOUNDS, ".play"} if self._library_call else {*SOUNDS})

    @property
    def _loud(self) -> Loudness:
        """The code that leads to the wanted tune or, once that has begun, to any sound."""
        return self._towards_wanted or self._sounding

    def calls(self, wanted: str = "") -> list[Call]:
        """Return the calls that make sound, end it or wait, until they repeat or the `wanted` tune ends."""
        starts = [name for name in _STARTS if name in self.functions]
        if not starts and self.tunes:  # a part of a sketch
            starts = [wanted or self.tunes[chosen(self.tunes, None)]]
        if wanted:
            self._wanted = self.functions[wanted][0]
            self._towards_wanted = Loudness(self, {wanted}, with_waves=False)
            if self._loud.names.isdisjoint(starts):  # nothing calls it
                starts.append(wanted)
        if not self._loud.names.isdisjoint(starts):
            self._run(starts)
        if self._own and (self._wanted or not any(call.name in SOUNDS for call in self._calls)):
            name = wanted or self._own[0]
            cause = f"no sound comes of {name}() when setup() and loop() are followed"
            raise refusal(self.functions[name][0], cause)
        return self._calls

    def _run(self, starts: list[str]) -> None:
        with limited_depth(), suppress(_End, _OutOfNotes):
            for name in starts:
                enter = partial(self.enter, self.functions[name][0], [])
                if name != "loop":
                    enter()
                elif name in self._loud.names:
                    self.forever(self.functions[name][0], enter)

    def enter(self, function: Node, arguments: list[Node]) -> Value:
        if function != self._wanted:
            return super().enter(function, arguments)
        self._wanted = self._towards_wanted = None
        self._calls.clear()
        super().enter(function, arguments)
        raise _End

    def call(self, node: Node) -> Value:
        name = ".tone" if text_of(part(node, "function")) == self._library_call else called(node)
        if name in self._sounding.methods:
            raise refusal(node, f"{name[1:]}() belongs to a class, which cannot be followed")
        if name in ("millis", ".isPlaying"):
            self._clock_reads += 1
            return int(self._now if name == "millis" else self._now < self._tone_ends)
        if name in self.functions or not (name in SOUNDS or name in SILENCES or name in WAITS):
            for handler in part(node, "arguments").named_children:  # as in attachInterrupt(2, pressed, LOW)
                self.skip(self.functions.get(text_of(handler), []), Unknown(f"{text_of(handler)}()"))
            return super().call(node)
        self._record(node, name, *map(self.value, part(node, "arguments").named_children))
        return Unknown(f"{name}()")

    def undecided(self, node: Node, test: Unknown, branches: list[Node]) -> None:
        loud = [branch for branch in branches if self._loud.is_in(branch)]
        if loud and isinstance(test, PastEnd):
            raise _OutOfNotes
        if loud and isinstance(test, Changed) and node.type not in ("if_statement", "switch_statement"):
            raise depends_on(test, f"line {line_of(node)}: what is played")
        if loud[1:] or (loud and node.type.startswith("for_")) or test.cause == "micros()":
            raise Undecided(f"line {line_of(node)}: what is played depends on {test.cause}")
        if not loud:
            self.skip(branches, test)
            return self.forget(node, test)
        outer, self._choice = self._choice, self._choice or line_of(node)
        try:
            return self.follow(loud[0])
        finally:
            self._choice = outer

    def forever(self, node: Node, one_pass: Callable[[], object]) -> None:
        def checked_pass() -> None:
            start, reads = len(self._calls), self._clock_reads
            one_pass()
            is_silent = not any(call.name in SOUNDS for call in self._calls[start:])
            if is_silent and reads != self._clock_reads and self._loud.is_in(node):
                raise refusal(node, "notes that this loop starts by the clock cannot be followed")

        loops.until_repeat(self._calls, partial(self._state, node), checked_pass)
        raise _End

    def loop(self, node: Node) -> None:
        with suppress(_OutOfNotes):
            if loops.is_wave(node):
                self._wave(node)
            elif loops.is_wait(node):
                self._wait(node)
            else:
                super().loop(node)

    def _record(self, node: Node, name: str, *arguments: Value) -> None:
        call = Call(name, arguments, line_of(node), self._choice)
        if name in SOUNDS:
            if isinstance(call.argument(SOUNDS[name][0]), PastEnd):
                raise _OutOfNotes
            self._tone_ends = self._now + call.lasts_ms
        self._now += call.waits_ms
        self._calls.append(call)

    def _wave(self, node: Node) -> None:
        """Take a loop that switches a pin on and off as one tone."""
        begin, update = map(node.child_by_field_name, ("initializer", "update"))
        if begin:
            self.follow(begin)
        condition, start, now = loops.comparison(node), len(self._calls), self._now
        if self.test(condition) is False:
            return
        first = self.value(counter := part(condition, "left"))
        for each in filter(None, (part(node, "body"), update)):
            self.follow(each)
        second, limit = self.value(counter), self.value(part(condition, "right"))
        what = f"line {line_of(node)}: {node.children[0].type}()"
        first, second, limit = (max(0, number(each, what)) for each in (first, second, limit))
        period, step = round(1000 * (self._now - now)), second - first
        if period <= 0 or step <= 0:
            raise refusal(node, "this loop never ends")
        if part(condition, "operator").type == "<=":
            limit += 1
        cycles = math.ceil((limit - first) / step)
        self.store(self.place(counter), first + cycles * step)
        self._calls[start:], self._now = [], now
        self._record(node, ".tone", 1e6 / period)
        self._record(node, "delayMicroseconds", cycles * period)
        self._record(node, "noTone")

    def _wait(self, node: Node) -> None:
        """Take a loop that only waits for the clock as one pass, and the wait that is left."""

        def is_over(ms: int) -> bool:
            self._now = start + ms
            return self.test(part(node, "condition")) is False

        test = self.test(part(node, "condition"))
        if isinstance(test, Unknown):
            raise refusal(node, f"this wait depends on {test.cause}")
        if test:
            self.follow(part(node, "body"))
            start = self._now
            ms = bisect_left(range(LONGEST_MS), True, key=is_over)
            if ms == LONGEST_MS:
                raise refusal(node, "this wait is longer than a note may be")
            self._now = start
            self._record(node, "delay", ms)

    def _state(self, node: Node) -> object:
        """Return the values of all variables, and of each array or struct that was written to."""
        variables = [place.cells for place in (*self.names.values(), *self.statics.values())]
        state = tuple(tuple(cells.items.values()) for cells in (*variables, *self.changed.values()))
        self.step(node, sum(map(len, state)) // 10)
        return state
