"""One set of trials out of many files: each counted once, and each run under one name."""

from collections.abc import Iterable
from typing import NamedTuple

from marble.lab.columns import COLUMNS, is_number
from marblestick.errors import UserError
from marblestick.report.reading import Trial

_MEASURES = slice(COLUMNS.index("seconds"), len(COLUMNS))
_MOST_CONFLICTS_NAMED = 10


class Results(NamedTuple):
    trials: list[Trial]
    labels: dict[str, str]
    """By run."""


def merge(trials: Iterable[Trial]) -> Results:
    """Raises UserError, with a line for each conflict, where files disagree."""
    unique: dict[tuple[object, ...], Trial] = {}
    labelled: dict[str, dict[str, Trial]] = {}
    conflicts: dict[object, str] = {}
    for trial in trials:
        labelled.setdefault(trial.run, {}).setdefault(trial.label, trial)
        # A trial is finished once, but may have been given up any number of times before that.
        key = trial.run, trial.maze, trial.number, trial.finished or trial[_MEASURES]
        first = unique.setdefault(key, trial)
        if first is not trial and first[_MEASURES] != trial[_MEASURES]:
            conflicts.setdefault(key, _two_results(first, trial))

    labels = {}
    for run, by_label in labelled.items():
        first, *rivals = _best_labelled(list(by_label.values()))
        labels[run] = first.label
        if rivals:
            conflicts[run] = _two_names(first, rivals[0])

    if conflicts:
        lines = list(conflicts.values())[:_MOST_CONFLICTS_NAMED]
        if len(conflicts) > len(lines):
            lines.append(f"and {len(conflicts) - len(lines)} more like these")
        raise UserError("\n".join(lines))
    return Results(list(unique.values()), labels)


def _best_labelled(trials: list[Trial]) -> list[Trial]:
    """One row for each typed name, or else for each number. Letter case does not make another name."""
    if len(trials) == 1:
        return trials
    labelled = [trial for trial in trials if trial.label]
    named = [trial for trial in labelled if not is_number(trial.label)] or labelled
    best_last = sorted(named, key=lambda trial: (not trial.label.istitle(), trial.label), reverse=True)
    return list({trial.label.casefold(): trial for trial in best_last}.values())[::-1]


def _two_results(first: Trial, second: Trial) -> str:
    differing = [at for at in range(len(COLUMNS))[_MEASURES] if first[at] != second[at]]
    one, other = (", ".join(f"{COLUMNS[at]} {trial[at]}" for at in differing) for trial in (first, second))
    return (
        f'{first.run} ("{first.label}") has two results for trial {first.number}:'
        f" {one} in {first.where}, but {other} in {second.where}: delete the wrong row"
    )


def _two_names(first: Trial, second: Trial) -> str:
    return (
        f'{first.run} has two names: "{first.label}" in {first.where},'
        f' but "{second.label}" in {second.where}: a run is one participant, so type the same name in both'
    )
