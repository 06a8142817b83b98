"""Reading a tune of any kind. The kind is told from the contents."""

import re
import unicodedata
from collections.abc import Callable

from marblestick.tunes import python_lists, rows, rtttl
from marblestick.tunes.notes import Tune

_FENCE = re.compile("^```.*", re.MULTILINE)
_COMMENT = re.compile(r"/\*(?s:.*?)(?:\*/|\Z)|//.*")
_TABLE_OF_C = re.compile(r"\{\s*+[\w{]|\}\s*+;")  # In JSON a quote follows each brace.
_SIGN_OF_C = re.compile(r'^ *+#(?:include|define|if\w*)\b|\w\([^()\n]*+\);|= *+"[^"\n]*+";', re.MULTILINE)


def read(text: str, headers: Callable[[str], str | None] | None = None) -> Tune:
    """Return the tune. `headers` gives the text of a header that a sketch includes."""
    text = _FENCE.sub("", "\n".join(unicodedata.normalize("NFKC", text).splitlines()))
    plain = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    is_list = python_lists.recognises(plain) and not _TABLE_OF_C.search(plain)
    if not is_list and ("{" in plain or _SIGN_OF_C.search(plain)):
        from marblestick.tunes import sketch  # its libraries are slow to import

        if (tune := sketch.read(text, headers)).notes or not rtttl.recognises(plain):
            return tune
    if rtttl.recognises(plain) and not is_list:
        return Tune("RTTTL", list(rtttl.notes(plain)))
    return python_lists.read(text) if is_list else rows.read(plain)
