"""The statistics of learning. Only finished trials enter a median."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from statistics import median, median_low, quantiles
from typing import NamedTuple, TypeVar

from marble.lab.columns import INPUTS
from marblestick.report.merging import Results
from marblestick.report.reading import Trial

Key = TypeVar("Key", bound=Hashable)


class Spread(NamedTuple):
    """Quartiles, as a spreadsheet's QUARTILE gives them."""

    lower: float
    median: float
    upper: float


class Step(NamedTuple):
    """The `n` finished trials that have one number."""

    trial: int
    n: int
    seconds: Spread
    errors: Spread


class Participant(NamedTuple):
    run: str
    label: str
    finished: list[Trial]
    """In order."""
    unfinished: int

    @property
    def first_error_free(self) -> int | None:
        return next((trial.number for trial in self.finished if not trial.errors), None)


class Group(NamedTuple):
    """Everyone who ran one maze with one kind of input."""

    input: str
    participants: list[Participant]
    steps: list[Step]

    @property
    def finishers(self) -> list[Participant]:
        return [each for each in self.participants if each.finished]

    @property
    def median_first_error_free(self) -> int | None:
        """The trial by which half had run without an error. Who never did counts as later than all."""
        middle = median_low(each.first_error_free or math.inf for each in self.finishers)
        return None if middle == math.inf else int(middle)

    def median_change(self, measure: str) -> tuple[float, float] | None:
        """The medians of a measure at first and last trials, among those who finished two or more."""
        series = [each.finished for each in self.participants if len(each.finished) > 1]
        if not series:
            return None
        first, last = (median(getattr(trials[end], measure) for trials in series) for end in (0, -1))
        return first, last


def medians(results: Results) -> list[dict[str, str | float]]:
    """What `--json` prints. All kinds of input count together."""
    return [
        {
            "maze": maze,
            "trial": step.trial,
            "n": step.n,
            "median_seconds": step.seconds.median,
            "median_errors": step.errors.median,
        }
        for maze, trials in sorted(_split(results.trials, attrgetter("maze")).items())
        for step in _steps(trials)
    ]


def groups_by_maze(results: Results) -> dict[str, list[Group]]:
    groups: dict[str, list[Group]] = defaultdict(list)
    parts = _split(results.trials, lambda trial: (trial.maze, INPUTS.index(trial.input)))
    for (maze, kind), trials in sorted(parts.items()):
        groups[maze].append(Group(INPUTS[kind], _participants(trials, results.labels), _steps(trials)))
    return groups


def _participants(trials: list[Trial], labels: dict[str, str]) -> list[Participant]:
    participants = []
    for run, attempts in _split(trials, attrgetter("run")).items():
        finished = sorted((trial for trial in attempts if trial.finished), key=attrgetter("number"))
        participants.append(Participant(run, labels[run], finished, len(attempts) - len(finished)))
    return sorted(participants, key=_register_order)


def _register_order(participant: Participant) -> tuple[str, str]:
    """Seat 2 comes before seat 10, and Émile among the Es."""
    letters = unicodedata.normalize("NFKD", participant.label.casefold())
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), letters), participant.run


def _steps(trials: list[Trial]) -> list[Step]:
    by_number = _split((trial for trial in trials if trial.finished), attrgetter("number"))
    return [
        Step(number, len(same), _spread([t.seconds for t in same]), _spread([t.errors for t in same]))
        for number, same in sorted(by_number.items())
    ]


def _spread(values: list[float]) -> Spread:
    lower, middle, upper = quantiles(values, method="inclusive") if values[1:] else values * 3
    return Spread(lower, round(middle, 7), upper)


def _split(trials: Iterable[Trial], key: Callable[[Trial], Key]) -> dict[Key, list[Trial]]:
    parts = defaultdict(list)
    for trial in trials:
        parts[key(trial)].append(trial)
    return parts
