"""What the report tells a teacher about her files, kept apart from the language that she will read it in."""

from collections.abc import Iterable
from typing import Any

from marble.lab.columns import is_number
from marble.lab.trial import Trial
from marblestick.text import later, tr

_PLACED = later("{place}: {cause}")


class Note(ValueError):
    """A sentence from the catalogue and its fields, which may be notes too. It is translated when shown."""

    def __init__(self, text: str, **fields: object) -> None:
        self.text = text
        self.fields = fields

    def __str__(self) -> str:
        return tr(self.text).format(**self.fields)

    def at(self, place: object) -> "Note":
        """Return the note with a file or line before it."""
        return Note(_PLACED, place=place, cause=self)

    def as_data(self) -> dict[str, Any]:
        """Return the note in a form that JSON can hold."""
        return {"text": self.text, "fields": {name: _as_data(value) for name, value in self.fields.items()}}

    @staticmethod
    def from_data(data: Any) -> "Note":
        """Undo `as_data`, or raise ValueError."""
        match data:
            case {"student": str(name), "run": str(run), "place": place}:
                return Damaged(name, run, _from_data(place))
            case {"text": str(text), "fields": dict(fields)} if not fields.keys() & {"self", "text"}:
                note = Note(text, **{name: _from_data(value) for name, value in fields.items()})
                try:
                    str(note)
                except (LookupError, AttributeError, TypeError) as error:
                    raise ValueError("a field is missing") from error
                return note
        raise ValueError("it is no note")


class Damaged(Note):
    """A damaged hand-in code. Its student's `name` and `run` are empty if they cannot be told."""

    def __init__(self, name: str, run: str, place: object = None) -> None:
        self.name, self.run, self.place = name, run, place
        cause = Note(later("a hand-in code is damaged: ask for it again"))
        if name:
            cause = Note(later("the hand-in code of {name} is damaged: ask for it again"), name=name_of(name))
        whole = cause if place is None else cause.at(place)
        super().__init__(whole.text, **whole.fields)

    def at(self, place: object) -> "Damaged":
        return Damaged(self.name, self.run, place)

    def is_made_good(self, trials: Iterable[Trial]) -> bool:
        """Return whether some of the trials have this run or, if the run is not known, this name."""
        if self.run:
            return any(trial.run == self.run for trial in trials)
        return bool(self.name) and any(
            str(each.participant).casefold() == self.name.casefold() for each in trials
        )

    def as_data(self) -> dict[str, Any]:
        return {"student": self.name, "run": self.run, "place": _as_data(self.place)}


def name_of(label: int | str) -> Note | str:
    """Return a name for a sentence. A bare number would be read as a count, as in "trial 2 of 3"."""
    return Note(later("No. {number}"), number=label) if is_number(str(label)) else str(label)


def _as_data(value: object) -> object:
    if isinstance(value, Note):
        return value.as_data()
    return value if isinstance(value, int | float | None) else str(value)


def _from_data(value: object) -> object:
    return Note.from_data(value) if isinstance(value, dict) else value
