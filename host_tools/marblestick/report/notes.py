"""What the report tells a teacher about her files, kept apart from the language that she will read it in."""

from marble.lab.columns import is_number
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


class Damaged(Note):
    """A damaged hand-in code, with the `name` and `run` that are left in it.

    The `words` before it may be the name too, or any chat. So they are only quoted, and never taken for it.
    """

    def __init__(self, name: str = "", run: str = "", words: str = "", place: object = None) -> None:
        self.name, self.run, self._words = name, run, words
        cause = Note(later("a hand-in code is damaged: ask for it again"))
        if name:
            cause = Note(later("the hand-in code of {name} is damaged: ask for it again"), name=name_of(name))
        elif words:
            cause = Note(later('the hand-in code after "{words}" is damaged: ask for it again'), words=words)
        whole = cause if place is None else cause.at(place)
        super().__init__(whole.text, **whole.fields)

    def at(self, place: object) -> "Damaged":
        return Damaged(self.name, self.run, self._words, place)


def name_of(label: int | str) -> Note | str:
    """Return a name for a sentence. A bare number would be read as a count, as in "trial 2 of 3"."""
    return Note(later("No. {number}"), number=label) if is_number(str(label)) else str(label)
