"""Simulated classes in a lesson that runs out of time.

A trial's time is a typical time, times the student's pace and the trial's luck. Both are log-normal.
Students start late, and now and then leave a trial idle. The bell rings at one time for all.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import quantiles

from marble.lab import code
from marble.lab.experiment import FAR_BLOCK, TRANSFER, Experiment
from marble.lab.trial import Trial

STUDENTS = 30

_BETWEEN_STUDENTS = 0.35  # standard deviations of the time's logarithm
_BETWEEN_TRIALS = 0.2
_PRACTISED_S = 60
_PAUSE_S = 15  # after each trial
_MEAN_LATENESS_S = 60
_IDLE_SHARE = 0.03  # of all trials
_IDLE_MS = 180_000
_CHOICE_AT = 0.5  # The path is chosen this far through a blocked trial.
_STOPPED_TENTHS = 4
_STUDENTS_TO_SET_THE_BELL = 2000

Chooser = Callable[[random.Random, tuple[str, ...]], list[str]]


@dataclass(frozen=True)
class Truth:
    """What a class is really like.

    At trial 1, not knowing the `route`, poor `steering` and being in group A (`handicap`) each multiply the
    time. Each gap halves from trial to trial, and that of the route is back in a new maze. Group A starts
    `late_s` later. `chooser` gives a student's paths at Insight's blocks. With `stops_between`, nobody begins
    a trial that the bell would cut short.
    """

    design: str
    route: float = 1
    steering: float = 1
    handicap: float = 1
    late_s: int = 0
    chooser: Chooser = lambda chance, blocks: []
    stops_between: bool = False

    def trials(self, seed: int) -> list[Trial]:
        """Return what one class hands in when the bell rings."""
        chance = random.Random(seed)
        return [
            trial
            for seat, own in enumerate(self._seats, 1)
            for began, attempt in self._attempts(chance, seat, own)
            if (trial := _until(self._bell_s - began, attempt))
            if trial.finished or not self.stops_between
        ]

    @cached_property
    def _seats(self) -> list[Experiment]:
        experiment = code.make(1, design=self.design)
        return [experiment.for_participant(seat) for seat in range(1, STUDENTS + 1)]

    @cached_property
    def _bell_s(self) -> float:
        """The time at which four in ten are still playing, not counting a group that starts late."""
        chance = random.Random("bell")
        on_time = [own for own in self._seats if not (self.late_s and own.group == "A")]
        ends = []
        for seat in range(_STUDENTS_TO_SET_THE_BELL):
            *_, (began, last) = self._attempts(chance, seat, on_time[seat % len(on_time)])
            ends.append(began + last.time_ms / 1000)
        return quantiles(ends, n=10)[-_STOPPED_TENTHS]

    def _attempts(self, chance: random.Random, seat: int, own: Experiment) -> Iterator[tuple[float, Trial]]:
        """Yield each of a student's attempts with the time at which it begins, as if no bell rang.

        Idle time is in the rows, as in an old file. That is the harder case, since the trial's time is lost.
        """
        clock = chance.expovariate(1 / _MEAN_LATENESS_S) + self.late_s * (own.group == "A")
        pace = chance.lognormvariate(0, _BETWEEN_STUDENTS)
        paths = self.chooser(chance, own.blocks)
        for number, path in enumerate([""] * (own.trials - len(paths)) + paths, 1):
            time_s = self._typical_s(own, number) * pace * chance.lognormvariate(0, _BETWEEN_TRIALS)
            attempts = [(round(time_s * 100) * 10, 1, path)]
            if chance.random() < _IDLE_SHARE:
                attempts.insert(0, (round(time_s * chance.random() * 100) * 10 + _IDLE_MS, 0, ""))
            for time_ms, finished, choice in attempts:
                measures = time_ms, 0, 50, 50, finished
                yield clock, Trial(f"run {seat}", seat, own.code, number, *measures, "tilt", choice)
                clock += time_ms / 1000 + _PAUSE_S

    def _typical_s(self, own: Experiment, number: int) -> float:
        left = 0.5 ** (number - 1)
        route = self.route if own.role(number) == TRANSFER else 1 + (self.route - 1) * left
        handicap = 1 + (self.handicap - 1) * left * (own.group == "A")
        return _PRACTISED_S * route * (1 + (self.steering - 1) * left) * handicap


def guesses(chance: random.Random, blocks: tuple[str, ...]) -> list[str]:
    return [chance.choice(("middle", "long")) for _ in blocks]


def keeps_to_the_middle(chance: random.Random, blocks: tuple[str, ...]) -> list[str]:
    return ["middle"] * len(blocks)


def takes_turns(chance: random.Random, blocks: tuple[str, ...]) -> list[str]:
    paths = chance.sample(("middle", "long"), 2)
    return [paths[at % 2] for at in range(len(blocks))]


def guesses_at_the_far_block(chance: random.Random, blocks: tuple[str, ...]) -> list[str]:
    return [chance.choice(("middle", "long")) if block == FAR_BLOCK else "middle" for block in blocks]


def mostly_has_a_map(others: Chooser) -> Chooser:
    """Return a chooser for a class in which eight in ten have a map, and the rest choose as `others`."""

    def choose(chance: random.Random, blocks: tuple[str, ...]) -> list[str]:
        by_map = ["long" if block == FAR_BLOCK else "middle" for block in blocks]
        return by_map if chance.random() < 0.8 else others(chance, blocks)

    return choose


def _until(left_s: float, attempt: Trial) -> Trial | None:
    """Return as much of an attempt as fits the time that is left."""
    left_ms = int(left_s * 100) * 10
    if left_ms < attempt.time_ms:
        attempt.choice *= left_ms >= _CHOICE_AT * attempt.time_ms
        attempt.time_ms, attempt.finished = left_ms, 0
    return attempt if left_ms > 0 else None
