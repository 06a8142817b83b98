"""The JSON file in which a class is saved. docs/formats.md describes it."""

import base64
import json

from marble.lab import code, marks
from marblestick.report.lesson import Lesson
from marblestick.report.notes import Note
from marblestick.text import later
from marblestick.web.teacher import sources
from marblestick.web.teacher.sources import Record

FORMAT = 2
# A class of format 1 has no mark.
UNMARKED = {"mark": "", "otherMarks": [], "isBorrowed": False}

_CLASS = {"id": str, "title": str, "code": str, "names": list, "seats": int, "form": str, "made": int}
_CLASS |= {name: type(value) for name, value in UNMARKED.items()}
_SOURCE = {"id": str, "name": str, "added": int, "trials": str, "damaged": list, "faults": int}
_DAMAGED: dict[str, type] = {"student": str, "run": str}
_FORMAT_1_SOURCE = {"id": str, "name": str, "language": str, "added": int, "data": str}
_LATEST_MS = 10**14  # a browser cannot show every date


def lesson_of(school_class: Record) -> Lesson:
    first, second = school_class["names"]
    details = (school_class[name] for name in ("seats", "form", "mark"))
    return Lesson(school_class["code"], (first, second), *details)


def write(school_class: Record, kept: list[Record]) -> bytes:
    contents = {"kind": sources.CLASS_FILE_KIND, "format": FORMAT} | _checked(school_class, _CLASS)
    contents["sources"] = [_checked(source, _SOURCE) for source in kept]
    return json.dumps(contents, ensure_ascii=False, indent=1).encode()


def read(data: bytes) -> tuple[Record, list[Record]]:
    """Return the class and its sources, or raise a Note."""
    if not sources.is_class_file(data):
        raise Note(later("it is not a saved class"))
    try:
        contents = json.loads(data)
        number = _checked(contents, {"format": int})["format"]
        if number <= FORMAT:
            is_old = number == 1
            listed = _checked(contents, {"sources": list})["sources"]
            school_class = _class(contents | UNMARKED if is_old else contents)
            return school_class, list(map(_old_source if is_old else _source, listed))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Note(later("this saved class is damaged: use another copy")) from None
    raise Note(later("it was saved by a newer Marblestick: open it on a newer site"))


def same_class(saved: Record, classes: list[Record]) -> Record | None:
    """Return the class here that a saved one is a copy of.

    That is one with its code and a mark in common. A class that was made from a typed code may have any mark.
    """
    with_code = [each for each in classes if each["code"] == saved["code"]]
    copies = [each for each in with_code if marks_of(each) & marks_of(saved)]
    copies += [each for each in with_code if each["isBorrowed"] or saved["isBorrowed"]]
    return next(iter(copies), None)


def marks_of(school_class: Record) -> set[str]:
    return {school_class["mark"], *school_class["otherMarks"]}


def _class(contents: Record) -> Record:
    school_class = _checked(contents, _CLASS)
    school_class["code"] = code.parse(school_class["code"]).class_code
    if not all(isinstance(text, str) for text in school_class["names"] + school_class["otherMarks"]):
        raise TypeError("names")
    school_class["mark"] = marks.read(school_class["mark"])
    lesson_of(school_class)
    return school_class


def _source(record: Record) -> Record:
    source = _checked(record, _SOURCE)
    if sources.unread(source):
        raise ValueError("trials")
    return source | {"damaged": [_checked(each, _DAMAGED) for each in source["damaged"]]}


def _old_source(record: Record) -> Record:
    old = _checked(record, _FORMAT_1_SOURCE)
    return sources.upgrade(old | {"data": base64.b64decode(old["data"], validate=True)})


def _checked(record: Record, kinds: dict[str, type]) -> Record:
    for name, kind in kinds.items():
        if type(record[name]) is not kind or (kind is int and not 0 <= record[name] < _LATEST_MS):
            raise TypeError(name)
    return {name: record[name] for name in kinds}
