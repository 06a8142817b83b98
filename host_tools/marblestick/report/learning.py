"""Trials sorted into classes and students, and their learning curves.

A trial's time and errors include its abandoned attempts. Otherwise those who got most lost would look best.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

from marble.lab import code, typed
from marble.lab.experiment import GROUPS, LEARNING, Experiment
from marble.lab.trial import INPUTS, Trial
from marblestick.report.notes import name_of

Key = TypeVar("Key", bound=Hashable)
Item = TypeVar("Item")


class Result(NamedTuple):
    """All of one student's attempts at one trial. If one was `interrupted`, the sums are too small."""

    number: int
    seconds: float
    errors: int
    finished: bool
    unfinished_attempts: int
    interrupted: bool
    choice: str

    @property
    def is_measured(self) -> bool:
        return self.finished and not self.interrupted


class Student(NamedTuple):
    run: str
    label: str
    group: str
    results: dict[int, Result]
    """By trial number, in rising order."""
    curve: list[Result]
    """The measured trials that belong in a learning curve."""
    inputs: tuple[str, ...]

    @property
    def name(self) -> str:
        return str(name_of(self.label))

    @property
    def first_error_free(self) -> int | None:
        return next((result.number for result in self.curve if not result.errors), None)


class Spread(NamedTuple):
    """Quartiles, as a spreadsheet's QUARTILE gives them."""

    lower: float
    median: float
    upper: float


class Step(NamedTuple):
    """A summary of the `n` measured trials that have one number."""

    trial: int
    n: int
    seconds: Spread
    errors: Spread


@dataclass
class Class:
    """The students of one class code, in the order of the register."""

    experiment: Experiment
    students: list[Student]

    @cached_property
    def groups(self) -> dict[str, list[Student]]:
        return {group: [each for each in self.students if each.group == group] for group in GROUPS}

    @cached_property
    def whole_curve(self) -> list[Step]:
        return curve(self.students)

    def has_completed(self, student: Student) -> bool:
        return sum(result.finished for result in student.results.values()) >= self.experiment.trials

    def missing_seats(self, seats: int) -> list[int]:
        return [seat for seat in range(1, seats + 1) if not self._runs_by_seat[seat]]

    def shared_seats(self, seats: int) -> list[int]:
        """Return the seats that have more than one run."""
        return [seat for seat in range(1, seats + 1) if self._runs_by_seat[seat] > 1]

    @cached_property
    def _runs_by_seat(self) -> Counter[int]:
        return Counter(typed.seat(each.label) for each in self.students)


def classes(trials: Iterable[Trial]) -> list[Class]:
    students = defaultdict(list)
    for maze, in_maze in split(trials, attrgetter("maze")).items():
        experiment = code.parse(maze)
        for attempts in split(in_maze, attrgetter("run")).values():
            students[experiment.class_code].append(_student(experiment, attempts))
    return [Class(code.parse(key), sorted(students[key], key=_register_order)) for key in sorted(students)]


def curve(students: Iterable[Student]) -> list[Step]:
    return steps(result for student in students for result in student.curve)


def steps(results: Iterable[Result]) -> list[Step]:
    by_number = split((result for result in results if result.is_measured), attrgetter("number"))
    return [
        Step(number, len(same), _spread([r.seconds for r in same]), _spread([r.errors for r in same]))
        for number, same in sorted(by_number.items())
    ]


def well_attended(steps: list[Step]) -> list[Step]:
    """End at the last trial that a quarter reached, so that one keen student does not stretch the curve."""
    most = max(step.n for step in steps)
    return steps[: max(at for at, step in enumerate(steps) if 4 * step.n >= most) + 1]


def median_first_error_free(students: Iterable[Student]) -> float:
    """Return the median first trial with no error. It is infinite unless most students had one."""
    return median([each.first_error_free or math.inf for each in students if each.curve] or [math.inf])


def split(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    parts = defaultdict(list)
    for item in items:
        parts[key(item)].append(item)
    return parts


def _student(experiment: Experiment, attempts: list[Trial]) -> Student:
    by_number = split(attempts, attrgetter("trial"))
    results = {number: _result(by_number[number]) for number in sorted(by_number)}
    learned = [
        each for each in results.values() if each.is_measured and experiment.role(each.number) == LEARNING
    ]
    inputs = tuple(sorted({attempt.input for attempt in attempts}, key=INPUTS.index))
    return Student(attempts[0].run, str(attempts[0].participant), experiment.group, results, learned, inputs)


def _result(attempts: list[Trial]) -> Result:
    time_ms = errors = unfinished = 0
    interrupted, choice = False, ""
    # The first choice counts, and a finished attempt is the last, however the rows were sorted.
    for attempt in sorted(attempts, key=attrgetter("finished")):
        time_ms += attempt.time_ms
        errors += attempt.errors
        unfinished += not attempt.finished
        interrupted |= attempt.interrupted
        if not interrupted:  # An interrupted attempt may have held the first choice.
            choice = choice or attempt.choice
    finished = unfinished < len(attempts)
    return Result(attempts[0].trial, time_ms / 1000, errors, finished, unfinished, interrupted, choice)


def _register_order(student: Student) -> tuple[str, str]:
    """Return a key that sorts seat 2 before seat 10, and Émile among the Es."""
    letters = unicodedata.normalize("NFKD", student.label.casefold())
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), letters), student.run


def _spread(values: list[float]) -> Spread:
    lower, middle, upper = quantiles(values, method="inclusive") if values[1:] else values * 3
    return Spread(lower, round(middle, 7), upper)
