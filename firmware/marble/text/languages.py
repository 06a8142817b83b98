"""This module loads the one language that the player has chosen.

A language's file has a part for the whole game and one for each mode, so that start-up reads little. It is
no module, because an import copies byte by byte and takes several times as long.

Four digits give the size of its index: `[plural forms, {package: [offset after it, size of JSON]}]`.
A part is `[texts, texts by context, plurals, glyph tables]` in JSON. There each sheet gives the sizes of its
advances and cells, and their bytes follow in order.
"""

import json

from marble import text
from marble.assets import languages
from marble.text import glyphs

ENGLISH = "en"
NAMES = languages.NAMES
_SIZE_DIGITS = 4

glyphs.add(languages.GLYPHS)


def choose(tag: str) -> None:
    """A language that is unknown or cannot load gives English, so that the game can always speak."""
    for table in text.texts, text.by_context, text.plurals, text.waiting, glyphs.of_language:
        table.clear()
    if tag == ENGLISH:
        return
    path = text.language_path(tag)
    try:
        with open(path, "rb") as file:
            index = file.read(int(file.read(_SIZE_DIGITS)))
        forms, parts = json.loads(index)
        text.forms[:] = forms.encode()
        for package, (offset, size) in parts.items():
            text.waiting[package] = _Part(path, _SIZE_DIGITS + len(index) + offset, size).load
    except Exception:
        return
    text.catch_up()


class _Part:
    def __init__(self, path: str, offset: int, size: int) -> None:
        self._path, self._offset, self._size = path, offset, size

    def load(self) -> None:
        try:
            with open(self._path, "rb") as file:
                file.seek(self._offset)
                texts, by_context, plurals, tables = json.loads(file.read(self._size))
                for table in tables:
                    for sheet in table[1]:
                        for index in 2, 3:
                            size, sheet[index] = sheet[index], file.read(sheet[index])
                            if len(sheet[index]) != size:
                                raise EOFError
            glyphs.of_language.extend([glyphs.indexed(table) for table in tables])
            text.texts.update(texts)
            text.plurals.update(plurals)
            for context, more in by_context.items():
                text.by_context.setdefault(context, {}).update(more)
        except Exception:
            choose(ENGLISH)
