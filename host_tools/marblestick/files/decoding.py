"""The one way from the bytes of a user's file to its text. It also runs in the teacher's browser."""

import re
from typing import NamedTuple

import chardet

from marblestick.errors import UserError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows and Excel save in. A name or two is too little to tell them apart, so the language does.
_CHINESE = {"zh-Hant": ("cp950",), "zh-Hans": ("gb18030",)}
_ANY_CHINESE = ("cp950", "gb18030")
_WESTERN = "cp1252"
# The ée of Renée is a Chinese character too, but such a one touches Latin letters.
_CLEAR_OF_LATIN = re.compile(r"[^\0-\x7f](?<![A-Za-z].)(?![A-Za-z])")


class Decoded(NamedTuple):
    text: str
    guessed: str | None  # the encoding, if it was a guess: the user is told of it


def decode(data: bytes, encoding: str | None = None, language: str | None = None) -> Decoded:
    """Return the text, in `encoding` if the user gave one. The caller adds the file's name to an error."""
    found = encoding or _detect(data, _CHINESE.get(language or "", _ANY_CHINESE))
    try:
        text = data.decode(found, "strict" if encoding else "replace")
    except LookupError:
        raise UserError(f"there is no encoding {found!r}: try utf-8, cp950, gbk or cp1252") from None
    except UnicodeError:
        raise UserError(f"this is not {found} text: try another --encoding") from None
    # Files that were joined end to end have a byte order mark at each seam.
    return Decoded(text.replace("\ufeff", ""), None if encoding or found in _UNICODE else found)


def _detect(data: bytes, chinese: tuple[str, ...]) -> str:
    windows = tuple(each for each in chinese if _is_chinese(data, each)) or (*chinese, _WESTERN)
    found = chardet.detect(
        data,
        include_encodings=_UNICODE + windows,
        no_match_encoding=windows[-1],
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise UserError("this is not a text file")
    return found["encoding"].replace("big5hkscs", "cp950")  # chardet has one name for every Big5


def _is_chinese(data: bytes, encoding: str) -> bool:
    try:
        return not data.isascii() and bool(_CLEAR_OF_LATIN.search(data.decode(encoding)))
    except UnicodeError:
        return False
