"""One set of trials out of many files: each counted once, and each run under one name."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from marble.lab.columns import is_number
from marble.lab.trial import Trial
from marblestick.report import cells
from marblestick.report.learning import by_key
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


class _Sources:
    """The places from which rows came: each table, and each line, since a hand-in code has many rows."""

    def __init__(self, everything: list[Found]) -> None:
        self._everything = everything

    def attempts(self, equal: list[Found]) -> int:
        """Return how many attempts some equal, unfinished rows of a run stand for.

        Nearly always they are copies of one. They are more only beside the trial's finished row, on its line
        or else in its table, and only if they are there more often than finished rows are repeated.
        """
        here = Counter(place for found in equal for place in _places(found))
        counts = [1]
        for found in self._finished.get(_trial_key(equal[0]), []):
            line, table = _places(found)
            place = line if here[line] else table
            counts.append(here[place] // self._repeats[place])
        return max(counts)

    @cached_property
    def _finished(self) -> dict[object, list[Found]]:
        return by_key((found for found in self._everything if found.trial.finished), _trial_key)

    @cached_property
    def _repeats(self) -> Counter[object]:
        """For each place, the most copies that it has of any finished trial."""
        most: Counter[object] = Counter()
        for rows in self._finished.values():
            for place, count in Counter(place for found in rows for place in _places(found)).items():
                most[place] = max(most[place], count)
        return most


def _places(found: Found) -> tuple[object, object]:
    return (id(found.table), found.line), id(found.table)


def _trial_key(found: Found) -> object:
    return found.trial.run, found.trial.maze, found.trial.trial


def merge(everything: list[Found]) -> Merged:
    by_run = by_key(everything, lambda found: found.trial.run)
    whole_starts = sorted(_start(rows[0].trial) for run, rows in by_run.items() if cells.RUN.fullmatch(run))
    sources, merged = _Sources(everything), Merged([], [], [])
    for run, rows in by_run.items():
        if not cells.RUN.fullmatch(run) and _is_prefix(_start(rows[0].trial), whole_starts):
            merged.left_out.extend(Note(_CUT_RUN, place=found.where) for found in rows)
        else:
            _add_run(rows, sources, merged)
    return merged


def _add_run(rows: list[Found], sources: _Sources, merged: Merged) -> None:
    first, *rivals = _best_labelled(rows)
    run, name = first.trial.run, first.trial.participant
    if rivals:
        places = {"place": first.where, "other": rivals[0].where}
        merged.remarks.append(Note(_TWO_NAMES, name=name, rival=rivals[0].trial.participant, **places))
    for same in by_key(rows, _attempt).values():
        trial, count = same[0].trial, 1
        if same[1:]:
            if rival := next((each for each in same if _result(each.trial) != _result(trial)), None):
                about = {"place": same[0].where, "other": rival.where, "trial": trial.trial}
                merged.left_out.append(Note(_TWO_RESULTS, name=name_of(name) or run, **about))
                continue
            trial = max((found.trial for found in same), key=_fullness)
            count = 1 if trial.finished else sources.attempts(same)
        if trial.participant != name:
            trial = Trial(run, name, *tuple(trial)[2:])
        merged.trials.extend([trial] * count)


def _is_prefix(start: str, ordered: list[str]) -> bool:
    at = bisect_left(ordered, start)
    return at < len(ordered) and ordered[at].startswith(start)


def _start(trial: Trial) -> str:
    """Return the letters and digits of a row's run, participant and maze, in reverse order.

    If a row has lost its first characters, its result is a prefix of the whole row's, which a search finds.
    """
    return re.sub(r"\W", "", f"{trial.run.split()[-1]}{trial.participant}{trial.maze}".lower())[::-1]


def _attempt(found: Found) -> tuple[object, ...]:
    """Return a key for one of a run's attempts. A trial is finished once, but may be abandoned often."""
    return (found.trial.maze, found.trial.trial) if found.trial.finished else _result(found.trial)


def _result(trial: Trial) -> tuple[object, ...]:
    """Return the maze, the trial's number and its measures: what is equal in every copy of a row."""
    return trial.result()[2:]


def _fullness(trial: Trial) -> tuple[int, str, bool]:
    return len(trial.route), trial.class_mark, trial.idle_ms is not None


def _best_labelled(rows: list[Found]) -> list[Found]:
    """Return one row for each typed name, or else for each number. Letter case does not make another name."""
    by_label = {str(found.trial.participant): found for found in reversed(rows)}
    labels = [label for label in by_label if label] or [""]
    names = [label for label in labels if not is_number(label)] or labels
    best_last = sorted(names, key=lambda name: (not name.istitle(), name), reverse=True)
    return list({name.casefold(): by_label[name] for name in best_last}.values())[::-1]
