"""Reading a tune of any kind. The kind is told from the contents."""

import re
import unicodedata
from collections.abc import Callable

from marblestick.tunes import python_lists, rows, rtttl
from marblestick.tunes.choosing import chosen
from marblestick.tunes.notes import Tune

_FENCE = re.compile("^```.*", re.MULTILINE)
_COMMENT = re.compile(r"/\*(?s:.*?)(?:\*/|\Z)|//.*")
_TABLE_OF_C = re.compile(r"\{\s*+[\w{]|\}\s*+;")  # In JSON a quote follows each brace.
_SIGN_OF_C = re.compile(r'^ *+#(?:include|define|if\w*)\b|\w\([^()\n]*+\);|= *+"[^"\n]*+";', re.MULTILINE)


def read(text: str, headers: Callable[[str], str | None] | None = None, wanted: str | None = None) -> Tune:
    """Return the tune. `headers` gives the text of a header that a sketch includes."""
    text = _FENCE.sub("", "\n".join(unicodedata.normalize("NFKC", text).splitlines()))
    plain = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    has_ring_tone = rtttl.recognises(plain)
    texts = python_lists.texts(text) if has_ring_tone else None
    if texts and any(rtttl.recognises(each) for _, each in texts):
        return rtttl.read(texts, wanted, "RTTTL in Python or JSON")
    is_list = python_lists.recognises(plain) and not _TABLE_OF_C.search(plain)
    if is_list and (texts is not None or not has_ring_tone):
        return python_lists.read(text, wanted)
    if "{" in plain or _SIGN_OF_C.search(plain):
        from marblestick.tunes import sketch  # its libraries are slow to import

        if (tune := sketch.read(text, headers, wanted)).notes or not has_ring_tone:
            return tune
    if has_ring_tone:
        return rtttl.read([(1, plain)], wanted)
    chosen(["rows"], wanted)  # which refuses --tune
    return rows.read(plain)
