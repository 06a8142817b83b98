"""What the report tells a teacher about her files, kept apart from the language that she will read it in."""

from marble.lab.columns import is_number
from marblestick.text import later, tr


class Note(ValueError):
    """A sentence from the catalogue and its fields, which may be notes too. It is translated when shown."""

    def __init__(self, text: str, **fields: object) -> None:
        self.text = text
        self.fields = fields

    def __str__(self) -> str:
        return tr(self.text).format(**self.fields)


def name_of(label: int | str) -> Note | str:
    """Return a name for a sentence. A bare number would be read as a count, as in "trial 2 of 3"."""
    return Note(later("No. {number}"), number=label) if is_number(str(label)) else str(label)
