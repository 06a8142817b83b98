"""These are each language's tag and own name, and the glyphs that every language needs."""

from marble.text.glyphs import Table

NAMES: tuple[tuple[str, str], ...]
GLYPHS: tuple[Table, ...]
