"""One set of trials out of many files: each counted once, and each run under one name."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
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


def merge(everything: Iterable[Found]) -> Merged:
    by_run: dict[str, list[Found]] = defaultdict(list)
    for found in everything:
        by_run[found.trial.run].append(found)
    whole_starts = sorted(_start(rows[0].trial) for run, rows in by_run.items() if cells.RUN.fullmatch(run))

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
        for same in _by_attempt(rows, name):
            if len(same) == 1:
                merged.trials.extend(same)
            else:
                one, other = (found.where for found in list(same.values())[:2])
                number = next(iter(same)).trial
                merged.left_out.append(
                    Note(_TWO_RESULTS, place=one, other=other, trial=number, name=name_of(name) or run)
                )
    return merged


def _start(trial: Trial) -> str:
    """Return the letters and digits of a row's run, participant and maze, in reverse order.

    If a row has lost its first characters, its result is a prefix of the whole row's, which a search finds.
    """
    return re.sub(r"\W", "", f"{trial.run.split()[-1]}{trial.participant}{trial.maze}".lower())[::-1]


def _by_attempt(rows: list[Found], name: int | str) -> Iterable[dict[Trial, Found]]:
    """Group the rows by attempt. A trial has one finished attempt, and any number of unfinished ones."""
    attempts: dict[object, dict[Trial, Found]] = defaultdict(dict)
    for found in rows:
        trial = found.trial
        if trial.participant != name:
            trial = Trial(trial.run, name, *tuple(trial)[2:])
        attempts[(trial.maze, trial.trial) if trial.finished else trial].setdefault(trial, found)
    return attempts.values()


def _best_labelled(rows: list[Found]) -> list[Found]:
    """Return one row for each typed name, or else for each number. Letter case does not make another name."""
    by_label = {str(found.trial.participant): found for found in reversed(rows)}
    labels = [label for label in by_label if label] or [""]
    names = [label for label in labels if not is_number(label)] or labels
    best_last = sorted(names, key=lambda name: (not name.istitle(), name), reverse=True)
    return list({name.casefold(): by_label[name] for name in best_last}.values())[::-1]
