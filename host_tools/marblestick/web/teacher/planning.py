"""The Python of the Prepare step: a class's code, its details, and what the page shows of it."""

from collections.abc import Callable
from typing import Any

from marble.lab import code, marks
from marble.lab.experiment import FOG_GROUPS, GROUPS, NAMED_GROUPS
from marblestick.report import lesson, pictures, questions, worksheet
from marblestick.report.notes import Note
from marblestick.text import later, plain, tr
from marblestick.web.teacher.class_file import UNMARKED, lesson_of
from marblestick.web.teacher.sources import Record

NO_DETAILS: Record = {"title": "", "names": ["", ""], "seats": 0, "form": ""}

_CODE_PROBLEMS = {
    "shape": later("a class code has five or nine letters"),
    "letter": later("one letter of this code is wrong"),
    "newer": later("this code has wrong letters, or needs a newer Marblestick"),
}


def new_class(number: int, options: Record, taken: list[str]) -> Record:
    """Return a class in maze `number`, or in the next one whose code is not taken."""
    for step in range(code.MAZES):
        if (made := code.make(number + step, **options).code) not in taken:
            return _blank(made)
    raise Note(later("every maze of this kind has a class: delete an old class"))


def class_from_code(text: str, taken: list[str]) -> Record:
    try:
        class_code = code.parse(text).class_code
    except code.CodeError as error:
        raise Note(_CODE_PROBLEMS[error.reason]) from None
    if class_code in taken:
        raise Note(later("one of your classes has this code already"))
    return _blank(class_code) | {"isBorrowed": True}


def class_in_same_maze(school_class: Record, fields: Record, taken: list[str]) -> Record:
    """Return another class with this one's design, maze and group names, and with the typed `fields`."""
    blank = _blank(lesson.another(lesson_of(school_class), taken).code)
    return with_details(blank | {"names": school_class["names"]}, fields)


def with_details(school_class: Record, fields: Record) -> Record:
    """Return the class with each typed field that is right, and the first `problem` with the others."""
    problems = []
    for name, typed in fields.items():
        try:
            changed: Record = school_class | {name: _READERS[name](typed)}
            if code.parse(changed["code"]).design != NAMED_GROUPS:
                changed["names"] = NO_DETAILS["names"]
            lesson_of(changed)
            school_class = changed
        except Note as note:
            problems.append(str(note))
    return {"schoolClass": school_class, "problem": problems[0] if problems else ""}


def describe(school_class: Record, site: str) -> Record:
    made = lesson_of(school_class)
    experiment = made.experiment
    title, question = lesson.DESIGNS[experiment.design]
    names = {group: lesson.group_name(experiment, group, made.names) for group in GROUPS}

    def way_in(group: str = "") -> Record:
        own = experiment.for_group(group).code
        typed = "-".join(filter(None, [own, made.mark.upper()]))
        return {"code": code.spaced(own), "link": made.link(site, group), "typed": typed}

    groups = [
        way_in(own.group) | {"name": names[own.group], "letter": own.group} for own in experiment.groups()
    ]
    return way_in() | {
        "design": experiment.design,
        "title": tr(title),
        "question": tr(question),
        "plan": tr(questions.sheet(experiment).plan).format(a=names["A"], b=names["B"]),
        "settings": lesson.settings(experiment),
        "minutes": made.minutes(),
        "figures": "".join(pictures.figures(experiment)),
        "groups": groups,
        "groupsLookDifferent": experiment.design == FOG_GROUPS,
        "worksheet": worksheet.for_students(made),
        "key": worksheet.for_teacher(made),
    }


def _blank(class_code: str) -> Record:
    return NO_DETAILS | UNMARKED | {"code": class_code, "mark": marks.new()}


def _words(typed: str) -> str:
    return " ".join(typed.split())


def _seats(typed: str) -> int:
    seats = plain(typed).strip() or "0"
    if not (seats.isdecimal() and len(seats) < 10):
        raise Note(later("type the class's size as a number, such as 30"))
    return int(seats)


_READERS: dict[str, Callable[[Any], object]] = {
    "title": _words,
    "names": lambda typed: list(map(_words, typed)),
    "seats": _seats,
    "form": lambda typed: plain(typed).strip(),
}
