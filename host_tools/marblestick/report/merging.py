"""One set of trials out of many files: each counted once, and each run under one name."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from marble.lab.columns import is_number
from marble.lab.trial import Trial
from marblestick.report import cells
from marblestick.report.notes import Note, name_of
from marblestick.report.reading import Found
from marblestick.text import later

_CUT_RUN = later("{place}: the start of this row is cut off: copy it again whole")
_TWO_RESULTS = later("{place} and {other} give two results for trial {trial} of {name}: delete the wrong row")
_TWO_NAMES = later('{place} says "{name}" and {other} says "{rival}" for one student: type one name in both')


class Merged(NamedTuple):
    trials: list[Trial]
    """All trials of a run have the same `participant`."""
    left_out: list[Note]
    remarks: list[Note]


def merge(everything: list[Found]) -> Merged:
    by_run: dict[str, list[Found]] = defaultdict(list)
    for found in everything:
        by_run[found.trial.run].append(found)
    whole_starts = sorted(_start(rows[0].trial) for run, rows in by_run.items() if cells.RUN.fullmatch(run))

    repeats = cache(lambda: _repeats(everything))
    merged = Merged([], [], [])
    for run, rows in by_run.items():
        start = _start(rows[0].trial)
        at = bisect_left(whole_starts, start)
        if not cells.RUN.fullmatch(run) and "".join(whole_starts[at : at + 1]).startswith(start):
            merged.left_out.extend(Note(_CUT_RUN, place=found.where) for found in rows)
            continue
        first, *rivals = _best_labelled(rows)
        name = first.trial.participant
        for rival in rivals[:1]:
            places = {"place": first.where, "other": rival.where}
            merged.remarks.append(Note(_TWO_NAMES, name=name, rival=rival.trial.participant, **places))
        for same in _by_attempt(rows):
            copies = list(same.values())
            if copies[1:]:
                places = {"place": copies[0][0].where, "other": copies[1][0].where}
                number = copies[0][0].trial.trial
                merged.left_out.append(Note(_TWO_RESULTS, trial=number, name=name_of(name) or run, **places))
                continue
            trial = max((found.trial for found in copies[0]), key=_fullness)
            if trial.participant != name:
                trial = Trial(run, name, *tuple(trial)[2:])
            is_single = trial.finished or not copies[0][1:]
            merged.trials.extend([trial] * (1 if is_single else _equal_attempts(copies[0], rows, repeats)))
    return merged


def _start(trial: Trial) -> str:
    """Return the letters and digits of a row's run, participant and maze, in reverse order.

    If a row has lost its first characters, its result is a prefix of the whole row's, which a search finds.
    """
    return re.sub(r"\W", "", f"{trial.run.split()[-1]}{trial.participant}{trial.maze}".lower())[::-1]


def _by_attempt(rows: list[Found]) -> Iterable[dict[object, list[Found]]]:
    """Group a run's rows by attempt, and each attempt's rows by the result that they give.

    A trial has one finished attempt, and any number of unfinished ones.
    """
    attempts: dict[object, dict[object, list[Found]]] = defaultdict(dict)
    for found in rows:
        result = _result(found.trial)
        attempts[result[:2] if found.trial.finished else result].setdefault(result, []).append(found)
    return attempts.values()


def _result(trial: Trial) -> tuple[object, ...]:
    """Return the maze, the trial's number and its measures: what is equal in every copy of a row."""
    return trial.result()[2:]


def _fullness(trial: Trial) -> tuple[int, str, bool]:
    return len(trial.route), trial.class_mark, trial.idle_ms is not None


def _repeats(rows: Iterable[Found]) -> dict[int, int]:
    """Return, by each table's id, the most copies of any finished trial in it."""
    counts = Counter(
        (id(table), trial.run, trial.maze, trial.trial) for trial, table, _ in rows if trial.finished
    )
    return {key[0]: count for key, count in reversed(counts.most_common())}


def _equal_attempts(equal: list[Found], rows: list[Found], repeats: Callable[[], dict[int, int]]) -> int:
    """Return how many attempts some equal, unfinished rows of a run stand for.

    Nearly always they are copies of one. They are more only where they stand beside the trial's finished row:
    in one hand-in code, or in one table more often than that table repeats its other rows.
    """
    counts, first = [1], equal[0].trial
    for trial, table, line in rows:
        if trial.finished and (trial.maze, trial.trial) == (first.maze, first.trial):
            lines = [found.line for found in equal if found.table is table]
            counts.append(lines.count(line) or len(lines) // repeats()[id(table)])
    return max(counts)


def _best_labelled(rows: list[Found]) -> list[Found]:
    """Return one row for each typed name, or else for each number. Letter case does not make another name."""
    by_label = {str(found.trial.participant): found for found in reversed(rows)}
    labels = [label for label in by_label if label] or [""]
    names = [label for label in labels if not is_number(label)] or labels
    best_last = sorted(names, key=lambda name: (not name.istitle(), name), reverse=True)
    return list({name.casefold(): by_label[name] for name in best_last}.values())[::-1]
