"""The languages, each as the file that `marble.text.languages` describes."""

import json

from marble.text import language_path
from marblestick.building.constants import module_source
from marblestick.text import ENGLISH, catalogue, choice, glyphs, marks

_ELLIPSIS = "\u2026"


def modules() -> dict[str, bytes]:
    wanted = marks.on_the_stick()
    names = choice.names()
    english = "".join(text.english + text.plural for texts in wanted.values() for text in texts)
    shared = glyphs.tables(_ELLIPSIS + english, ENGLISH)
    for tag, name in names.items():
        shared += glyphs.tables(name, tag)
    index = {"NAMES": tuple(names.items()), "GLYPHS": shared}
    return {
        "marble/assets/languages.py": module_source(f"Rendered from {glyphs.NOTO_NOTICE}.", index),
        "marble/assets/Noto-LICENSE.txt": glyphs.noto_licence().encode(),
        **{language_path(tag): _file(tag, wanted) for tag in list(names)[1:]},
    }


def _file(tag: str, wanted: dict[str, marks.Notes]) -> bytes:
    known = catalogue.translations(tag)
    places, parts = {}, b""
    characters: dict[str, set[str]] = {}
    for package, texts in wanted.items():
        translations = {text: known[text] for text in texts if text in known}
        used = {character for forms in translations.values() for character in "".join(forms)}
        loaded = [characters[outer] for outer in marks.parts_around(package, wanted)]
        characters[package] = used.difference(*loaded)
        head, sheets = _part(translations, glyphs.tables("".join(characters[package]), tag))
        if translations:
            places[package] = len(parts), len(head + sheets), len(head)
            parts += head + sheets
    forms = "".join(map(str, catalogue.plural_forms(tag)))
    index = _json([forms, places])
    return b"%04d" % len(index) + index + parts


def _part(translations: catalogue.Translations, tables: tuple[glyphs.Table, ...]) -> tuple[bytes, bytes]:
    texts: dict[str, dict[str, str]] = {"": {}}
    for text, forms in translations.items():
        if not text.plural:
            texts.setdefault(text.context, {})[text.english] = forms[0]
    plurals = {text.english: forms for text, forms in translations.items() if text.plural}
    sizes = [(codes, [(*one[:2], len(one[2]), len(one[3])) for one in sheets]) for codes, sheets in tables]
    data = b"".join(sheet[2] + sheet[3] for _, sheets in tables for sheet in sheets)
    plain = texts.pop("")
    return _json([[list(plain), list(plain.values())], texts, plurals, sizes]), data


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
