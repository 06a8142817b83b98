"""The catalogue: one gettext .po file for each language but English.

`python -m marblestick.text.catalogue [NEW_TAG]` brings every file up to date with the sources.
"""

import functools
import gettext
import io
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from marblestick.text import ENGLISH, marks
from marblestick.text.marks import Text

FOLDER = Path(__file__).parent / "languages"
LISTED_COUNTS = 200  # in every language, a larger count has the plural form of 100 + its last two digits

Translations = dict[Text, tuple[str, ...]]
"""A plural has one string for each of the language's forms, and any other text has one."""


def tags() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


@functools.cache
def compiled(tag: str) -> bytes:
    """Return the language's .mo file."""
    file = io.BytesIO()
    write_mo(file, _read(tag))
    return file.getvalue()


def translations(tag: str, wanted: Iterable[Text] | None = None) -> Translations:
    """Return the language's texts. Those that have no translation yet are left out."""
    found: Translations = {}
    for message in _read(tag):
        english, plural = (message.id, "") if isinstance(message.id, str) else message.id
        forms = (message.string or "",) if not plural else tuple(message.string or ("",))
        if english and all(forms) and not message.fuzzy:
            found[Text(english, message.context or "", plural)] = tuple(map(str, forms))
    return found if wanted is None else {text: found[text] for text in wanted if text in found}


def plural_forms(tag: str) -> list[int]:
    """Return the form's index for each count below `LISTED_COUNTS`."""
    return list(map(gettext.c2py(_read(tag).plural_expr), range(LISTED_COUNTS)))


def po_file(tag: str, notes: Mapping[Text, str], known: Translations) -> bytes:
    """Return a sorted .po file with no dates or line numbers, which changes only when a text does."""
    catalog = Catalog(tag.replace("-", "_"), fuzzy=False)
    for text in sorted(notes):
        forms = known.get(text, ("",) * catalog.num_plurals)
        message = catalog.add(
            (text.english, text.plural) if text.plural else text.english,
            forms if text.plural else forms[0],
            auto_comments=[notes[text]] if notes[text] else [],
            context=text.context or None,
        )
        message.flags.discard("python-format")  # Babel guesses this from a percent sign
    file = io.BytesIO()
    write_po(file, catalog, width=0, omit_header=True)
    header = {
        "Language": catalog.locale_identifier,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": catalog.plural_forms,
    }
    fields = "".join(f'"{name}: {value}\\n"\n' for name, value in header.items())
    top = f'# Marblestick\'s texts: see docs/languages.md.\nmsgid ""\nmsgstr ""\n{fields}\n'
    return top.encode() + file.getvalue()


def update(new_tags: Iterable[str] = ()) -> None:
    notes = marks.everywhere()
    for tag in sorted({*tags(), *new_tags} - {ENGLISH}):
        known = translations(tag, notes)
        (FOLDER / f"{tag}.po").write_bytes(po_file(tag, notes, known))
        print(f"{FOLDER / tag}.po: {len(notes) - len(known)} of {len(notes)} texts are not translated")


@functools.cache
def _read(tag: str) -> Catalog:
    if tag not in tags()[1:]:
        return Catalog(ENGLISH)
    with (FOLDER / f"{tag}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


if __name__ == "__main__":
    update(sys.argv[1:])
