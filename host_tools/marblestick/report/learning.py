"""Trials sorted into classes and students, and their learning curves.

A trial's time and errors include its abandoned attempts. Otherwise those who got most lost would look best.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from statistics import quantiles
from typing import NamedTuple, TypeVar

from marble.lab import code, typed
from marble.lab.columns import is_number
from marble.lab.experiment import GROUPS, LEARNING, Experiment
from marble.lab.trial import INPUTS, Trial
from marblestick.report.bounds import Time, middle
from marblestick.report.notes import name_of

Key = TypeVar("Key", bound=Hashable)
Item = TypeVar("Item")


class Result(NamedTuple):
    """All of one student's attempts at one trial.

    It `has_gap` if an attempt was interrupted, or may hold idle time. Its `seconds` leave that attempt out.
    """

    number: int
    seconds: float
    errors: int
    finished: bool
    unfinished_attempts: int
    has_gap: bool
    choice: str
    routes: tuple[str, ...]

    @property
    def is_measured(self) -> bool:
        return self.finished and not self.has_gap

    @property
    def time(self) -> Time:
        return Time(self.seconds, not self.is_measured)


class Student(NamedTuple):
    run: str
    label: str
    group: str
    results: dict[int, Result]
    """By trial number, in rising order."""
    curve: list[Result]
    """The measured trials that belong in a learning curve."""
    inputs: tuple[str, ...]
    mark: str

    @property
    def name(self) -> str:
        return str(name_of(self.label))

    @property
    def finished_trials(self) -> int:
        return sum(result.finished for result in self.results.values())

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
    """The students of one class, in the order of the register. `title` is the teacher's name for it."""

    experiment: Experiment
    students: list[Student]
    mark: str = ""
    title: str = ""

    @property
    def code_and_mark(self) -> str:
        return f"{self.experiment.class_code} {self.mark}".strip()

    @property
    def name(self) -> str:
        return self.title or self.code_and_mark

    @cached_property
    def groups(self) -> dict[str, list[Student]]:
        return {group: [each for each in self.students if each.group == group] for group in GROUPS}

    @cached_property
    def present_groups(self) -> dict[str, list[Student]]:
        """The groups that have students, in order. A design without groups has everyone under ""."""
        return dict(sorted(by_key(self.students, attrgetter("group")).items()))

    @cached_property
    def whole_curve(self) -> list[Step]:
        return curve(self.students)

    def has_completed(self, student: Student) -> bool:
        return student.finished_trials >= max(1, self.experiment.trials)

    def is_enough(self, count: int) -> bool:
        """Tell whether so many students can speak for the class."""
        return 2 * count >= len(self.students)

    def missing_seats(self, seats: int) -> list[int]:
        return sorted(set(range(1, seats + 1)) - {typed.seat(each.label) for each in self.students})

    def doubles(self, seats: int = 0) -> list[list[Student]]:
        """Return each set of runs that has one seat or name, and so may be one student.

        A bare number may be only a stick's count. It is a seat if it came from a link, or is within `seats`.
        """
        found = by_key(self.students, lambda each: typed.seat(each.label) or each.label.casefold())
        return [
            same
            for key, same in found.items()
            if key and same[1:]
            if any(each.mark or not is_number(each.label) or int(each.label) <= seats for each in same)
        ]


def classes(trials: Iterable[Trial], titles: Mapping[str, str] | None = None) -> list[Class]:
    """Sort trials into classes by their code and mark, and by the title that `titles` gives each run.

    Sticks know no mark. Their students join the marked class of their code, if there is only one.
    """
    by_code = defaultdict(list)
    for maze, in_maze in by_key(trials, attrgetter("maze")).items():
        experiment = code.parse(maze)
        for run, attempts in by_key(in_maze, attrgetter("run")).items():
            by_code[experiment.class_code, (titles or {}).get(run, "")].append(_student(experiment, attempts))
    found = []
    for (class_code, title), students in sorted(by_code.items()):
        students.sort(key=_register_order)
        by_mark = by_key(students, attrgetter("mark"))
        if len(by_mark) == 2 and "" in by_mark:
            by_mark = {max(by_mark): students}
        found += [Class(code.parse(class_code), by_mark[mark], mark, title) for mark in sorted(by_mark)]
    return found


def curve(students: Iterable[Student]) -> list[Step]:
    return steps(result for student in students for result in student.curve)


def steps(results: Iterable[Result]) -> list[Step]:
    by_number = by_key((result for result in results if result.is_measured), attrgetter("number"))
    return [
        Step(number, len(same), _spread([r.seconds for r in same]), _spread([r.errors for r in same]))
        for number, same in sorted(by_number.items())
    ]


def well_attended(steps: list[Step]) -> list[Step]:
    """End at the last trial that a quarter reached, so that one keen student does not stretch the curve."""
    most = max(step.n for step in steps)
    return steps[: max(at for at, step in enumerate(steps) if 4 * step.n >= most) + 1]


def median_first_error_free(students: Iterable[Student]) -> Time:
    """Return the median first trial with no error. For a student who had none, it is still to come."""
    return middle(
        [
            Time(each.first_error_free) if each.first_error_free else Time(each.curve[-1].number + 1, True)
            for each in students
            if each.curve
        ]
    )


def by_key(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    parts = defaultdict(list)
    for item in items:
        parts[key(item)].append(item)
    return parts


def _student(experiment: Experiment, attempts: list[Trial]) -> Student:
    by_number = by_key(attempts, attrgetter("trial"))
    results = {number: _result(by_number[number]) for number in sorted(by_number)}
    learned = [
        each for each in results.values() if each.is_measured and experiment.role(each.number) == LEARNING
    ]
    inputs = tuple(sorted({attempt.input for attempt in attempts}, key=INPUTS.index))
    mark = max(attempt.class_mark for attempt in attempts)
    run, label = attempts[0].run, str(attempts[0].participant)
    return Student(run, label, experiment.group, results, learned, inputs, mark)


def _result(attempts: list[Trial]) -> Result:
    time_ms = errors = unfinished = 0
    interrupted = was_idle = False
    choice, routes = "", []
    # The first choice counts, and a finished attempt is the last, however the rows were sorted.
    for attempt in sorted(attempts, key=attrgetter("finished")):
        errors += attempt.errors
        if attempt.may_hold_idle_time:
            was_idle = True
        else:
            time_ms += attempt.time_ms
        if not attempt.finished:
            unfinished += 1
            interrupted |= attempt.interrupted
        if not interrupted:  # An interrupted attempt may have held the first choice.
            choice = choice or attempt.choice
        if attempt.route:
            routes.append(attempt.route)
    number, finished, has_gap = attempts[0].trial, unfinished < len(attempts), interrupted or was_idle
    return Result(number, time_ms / 1000, errors, finished, unfinished, has_gap, choice, tuple(routes))


def _register_order(student: Student) -> tuple[str, str]:
    """Return a key that sorts seat 2 before seat 10, and Émile among the Es."""
    letters = unicodedata.normalize("NFKD", student.label.casefold())
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), letters), student.run


def _spread(values: list[float]) -> Spread:
    lower, median, upper = quantiles(values, method="inclusive") if values[1:] else values * 3
    return Spread(lower, round(median, 7), upper)
