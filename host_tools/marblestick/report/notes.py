"""What the report tells a teacher about her files, kept apart from the language that she will read it in."""

from marblestick.text import tr


class Note(ValueError):
    """A sentence from the catalogue and its fields, which may be notes too. It is translated when shown."""

    def __init__(self, text: str, **fields: object) -> None:
        self.text = text
        self.fields = fields

    def __str__(self) -> str:
        return tr(self.text).format(**self.fields)
