"""The JSON file in which a class is saved. docs/formats.md describes it."""

import base64
import json
from typing import Any

from marble.lab import code
from marblestick.report.lesson import Lesson
from marblestick.report.notes import Note
from marblestick.text import later

Record = dict[str, Any]

KIND = "marblestick-class"
FORMAT = 1

_CLASS = {"id": str, "title": str, "code": str, "names": list, "seats": int, "form": str, "made": int}
_SOURCE = {"id": str, "name": str, "language": str, "added": int, "data": str}
_LATEST_MS = 10**14  # a browser cannot show every date


def is_one(data: bytes) -> bool:
    return f'"{KIND}"'.encode() in data


def lesson_of(school_class: Record) -> Lesson:
    first, second = school_class["names"]
    return Lesson(school_class["code"], (first, second), school_class["seats"], school_class["form"])


def write(school_class: Record, sources: list[Record]) -> bytes:
    listed = [source | {"data": base64.b64encode(source["data"]).decode()} for source in sources]
    contents = {"kind": KIND, "format": FORMAT} | _checked(school_class, _CLASS)
    contents["sources"] = [_checked(source, _SOURCE) for source in listed]
    return json.dumps(contents, ensure_ascii=False, indent=1).encode()


def read(data: bytes) -> tuple[Record, list[Record]]:
    """Return the class and its sources, or raise a Note."""
    if not is_one(data):
        raise Note(later("it is not a saved class"))
    try:
        contents = json.loads(data)
        if _checked(contents, {"format": int})["format"] > FORMAT:
            raise Note(later("it was saved by a newer Marblestick: open it on a newer site"))
        school_class = _checked(contents, _CLASS)
        school_class["code"] = code.parse(school_class["code"]).class_code
        if not all(isinstance(name, str) for name in school_class["names"]):
            raise TypeError("names")
        lesson_of(school_class)
        sources = [_checked(source, _SOURCE) for source in contents["sources"]]
        return school_class, [
            source | {"data": base64.b64decode(source["data"], validate=True)} for source in sources
        ]
    except Note:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Note(later("this saved class is damaged: use another copy")) from None


def _checked(record: Record, kinds: dict[str, type]) -> Record:
    for name, kind in kinds.items():
        if type(record[name]) is not kind or (kind is int and not 0 <= record[name] < _LATEST_MS):
            raise TypeError(name)
    return {name: record[name] for name in kinds}
