"""The text in the documents that students hand in, and in the JSON that chat programs export."""

import html
import json
import re

WORD_TEXT = "word/document.xml"

_STRING = re.compile(r'"(?:\\.|[^"\\])*+"')


def of_word(xml: bytes) -> str:
    """Return a line for each paragraph of a Word document, which is also how Google Docs are downloaded."""
    lines = re.sub(r"</w:p>|<w:br\b[^<>]*+>", "\n", xml.decode())
    return html.unescape(re.sub("<[^<>]*+>", "", lines.replace("<w:tab/>", "\t")))


def without_escapes(text: str) -> str:
    """Return JSON with each string as it was typed, on the line where it stood. Other text is unchanged."""
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return text
    typed = _STRING.sub(lambda string: " ".join(["", *json.loads(string[0]).splitlines(), ""]), text)
    return typed.encode(errors="replace").decode()  # a chat may have cut an emoji in half
