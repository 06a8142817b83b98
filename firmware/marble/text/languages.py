"""Loading the one language that the player has chosen.

A language's file has parts for the whole game, each mode and some later screens, so start-up reads little.
It is not a module, because an import copies byte by byte and takes several times as long.

Four digits give the size of its index: `[plural forms, {package: [offset after it, size, size of JSON]}]`.
A part is `[[English texts, translations], texts by context, plurals, glyph tables]` in JSON. There
each sheet gives the sizes of its advances and cells, and their bytes follow in order.
"""

import json

import marble
from marble import text
from marble.assets import languages
from marble.text import glyphs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ENGLISH = "en"
NAMES = languages.NAMES
_SIZE_DIGITS = 4

glyphs.add(languages.GLYPHS)


def choose(tag: str) -> None:
    """Put a language in use, or English if it is unknown or cannot load."""
    for table in text.texts, text.by_context, text.plurals, text.waiting, glyphs.of_language:
        table.clear()
    if tag == ENGLISH:
        return
    try:
        # The packs' mount reads it faster. A frozen image cannot hold it, so there it is on the flash.
        folder = str(marble.__path__).replace(".frozen/", "")[: -len("marble")]
        file = open(folder + text.language_path(tag), "rb")  # noqa: SIM115 (the modes' parts are read later)
        size = int(file.read(_SIZE_DIGITS))
        forms, parts = json.loads(file.read(size))
        text.forms[:] = forms.encode()
        for package, place in parts.items():
            text.waiting[package] = _Part(file, _SIZE_DIGITS + size + place[0], *place[1:]).load
    except Exception:
        return
    text.load_imported()


class _Part:
    def __init__(self, file: "Any", offset: int, size: int, json_size: int) -> None:
        self._file, self._offset, self._size, self._json_size = file, offset, size, json_size

    def load(self) -> None:
        try:
            self._file.seek(self._offset)
            data = memoryview(self._file.read(self._size))  # One read, since finding room for each is slow.
            if len(data) != self._size:
                raise EOFError
            end = self._json_size
            texts, by_context, plurals, tables = json.loads(data[:end])  # type: ignore[type-var]
            for table in tables:
                for sheet in table[1]:
                    for index in 2, 3:
                        start, end = end, end + sheet[index]
                        sheet[index] = data[start:end]
                glyphs.of_language.append(glyphs.indexed(table))
            text.texts.append(text.table_of(*texts))
            text.plurals.update(plurals)
            for context, more in by_context.items():
                text.by_context.setdefault(context, {}).update(more)
        except Exception:
            choose(ENGLISH)
