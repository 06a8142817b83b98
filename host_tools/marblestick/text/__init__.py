"""Marking a text for the catalogue, and giving it in the reader's language.

This module needs only the standard library, so that it also runs in a browser.
"""

import gettext
import io
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

ENGLISH = "en"

_UNTRANSLATED = (ENGLISH, gettext.NullTranslations())
_spoken = ContextVar("language", default=_UNTRANSLATED)

# An input method types these for the keys of a full stop, quotation marks and a dash.
_PUNCTUATION = str.maketrans("\u3002\u3001\u201c\u201d\u2018\u2019\u2014\u2013\u2212", ".,\"\"''---")


def tr(text: str) -> str:
    return _spoken.get()[1].gettext(text) if text else text


def tr_in(context: str, text: str) -> str:
    """Translate a text whose English has two meanings, which the context tells apart."""
    return _spoken.get()[1].pgettext(context, text)


def tr_n(one: str, many: str, count: int) -> str:
    return _spoken.get()[1].ngettext(one, many, count)


def later(text: str) -> str:
    """Only mark a text, which `tr` translates when it is shown."""
    return text


def current() -> str:
    """Return the tag of the language in use, such as `zh-Hant`."""
    return _spoken.get()[0]


@contextmanager
def speaking(tag: str, compiled: bytes | None = None) -> Iterator[None]:
    """Run the block in this language. A browser has no Babel, so there the caller brings the .mo file."""
    if compiled is None and tag != ENGLISH:
        from marblestick.text import catalogue

        compiled = catalogue.compiled(tag)
    token = _spoken.set((tag, gettext.GNUTranslations(io.BytesIO(compiled))) if compiled else _UNTRANSLATED)
    try:
        yield
    finally:
        _spoken.reset(token)


def plain(typed: str) -> str:
    """Turn full-width letters, digits, punctuation and spaces into their ASCII forms."""
    return unicodedata.normalize("NFKC", typed).translate(_PUNCTUATION)
