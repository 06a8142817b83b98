"""What a class keeps of each scan, text or file that is added: its trials, and whose codes were damaged.

Nothing else that it held is kept. docs/formats.md describes the record, which is called a source.
"""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from marble.lab import columns, typed
from marble.lab.trial import Trial
from marblestick.report import merging
from marblestick.report.collection import Collection
from marblestick.report.notes import Damaged, Note
from marblestick.report.reading import Found
from marblestick.text import later

Record = dict[str, Any]

CLASS_FILE_KIND = "marblestick-class"


def read(arrival: Record) -> Collection:
    """Read the `data` that came. Its `language` decides between Big5 and GBK."""
    collection, data = Collection(arrival["language"]), bytes(arrival["data"])
    if is_class_file(data):
        collection.leave_out(arrival["name"], Note(later("it is a saved class: open it under Classes")))
    else:
        collection.add(arrival["name"], data)
    if not (collection.found or collection.left_out):
        collection.leave_out(arrival["name"], Note(later("it holds no Lab trials")))
    return collection


def is_class_file(data: bytes) -> bool:
    return f'"{CLASS_FILE_KIND}"'.encode() in data


def make(arrival: Record, collection: Collection) -> tuple[Record, list[Note]]:
    """Return the source that is kept of an arrival, and the faults that it only counts."""
    merged = merging.merge(collection.found)
    damaged, faults = [], list(merged.left_out)
    for note in collection.left_out:
        if isinstance(note, Damaged) and note.name:
            damaged.append({"student": note.name, "run": note.run})
        else:
            faults.append(note)
    contents = {"trials": columns.csv_text(merged.trials), "damaged": damaged, "faults": len(faults)}
    return {name: arrival[name] for name in ("id", "name", "added")} | contents, faults


def upgrade(old: Record) -> Record:
    """Return the source for one of format 1, which held all that came."""
    return make(old, read(old))[0]


class _Kept(Found):
    """A trial of a source. Its line in what the teacher added is no longer known."""

    @property
    def where(self) -> Note:
        return Note("{file}", file=self.table.file)


@lru_cache(maxsize=4096)
def _collection(name: str, trials: str) -> Collection:
    collection = Collection()
    collection.add(name, trials.encode("utf-8-sig"))
    collection.found = [_Kept(*found) for found in collection.found]
    return collection


def unread(source: Record) -> list[Note]:
    """Return what is wrong with the source's own trials. Nothing is, unless they were edited."""
    return _collection(source["name"], source["trials"]).left_out


def found_in(source: Record) -> list[Found]:
    return _collection(source["name"], source["trials"]).found


def trials_in(sources: Iterable[Record]) -> list[Trial]:
    return [found.trial for source in sources for found in found_in(source)]


def key_of(damaged: Record) -> str:
    """Return the key of a damaged code's note. No run has such a key."""
    return f"damaged {damaged['run'] or damaged['student']}"


def is_about(damaged: Record, run: str, label: object) -> bool:
    return bool(damaged["run"] == run if damaged["run"] else typed.is_same(damaged["student"], str(label)))


def awaited(sources: list[Record]) -> dict[str, Record]:
    """Return one damaged code for each student who has sent no good one with it or since."""
    waiting: dict[str, Record] = {}
    for source in sources:
        waiting |= {key_of(damaged): damaged for damaged in source["damaged"]}
        for run, label in {(trial.run, trial.participant) for trial in trials_in([source])}:
            waiting = {key: each for key, each in waiting.items() if not is_about(each, run, label)}
    return waiting


def take_out(sources: list[Record], key: str) -> Record:
    """Take out a run, or the notes of a damaged code.

    A source never changes, so those that held it are `gone`. Their `rest`, and what is `taken`, are new.
    """
    change: Record = {"gone": [], "rest": [], "taken": []}
    for source in sources:
        trials = trials_in([source])
        taken = [trial for trial in trials if trial.run == key]
        rest = [trial for trial in trials if trial.run != key]
        damaged = [each for each in source["damaged"] if key not in (key_of(each), each["run"])]
        if taken or damaged != source["damaged"]:
            change["gone"].append(source)
            if rest or damaged:
                change["rest"].append(_copy(source, rest, damaged=damaged))
            if taken:
                change["taken"].append(_copy(source, taken, damaged=[], faults=0))
    return change


def new_id() -> str:
    return secrets.token_hex(8)


def _copy(source: Record, trials: list[Trial], **changes: object) -> Record:
    return source | {"id": new_id(), "trials": columns.csv_text(trials)} | changes
