"""The Python that answers the teacher's page in her browser, with the code of `lab new` and `report`.

Questions and answers are plain data. A class and a source are the records of `class_file`.
"""

import string
from collections.abc import Iterable, Mapping
from typing import Any

from marble.lab import code, columns, pages, typed
from marble.lab.experiment import FOG_GROUPS, GROUPS, NAMED_GROUPS
from marblestick.report import exports, lesson, page, pictures, questions, worksheet
from marblestick.report.collection import Collection, is_hidden
from marblestick.report.learning import Class, Student
from marblestick.report.notes import Note, name_of
from marblestick.report.results import Results
from marblestick.text import later, plain, speaking, tr
from marblestick.web.teacher import class_file
from marblestick.web.teacher.class_file import Record, lesson_of

_CODE_PROBLEMS = {
    "shape": later("a class code has five or nine letters"),
    "letter": later("one letter of this code is wrong"),
    "newer": later("this code has wrong letters, or needs a newer Marblestick"),
}


class Desk:
    """The page's methods. `catalogues` holds the .mo file of each language."""

    def __init__(self, catalogues: Mapping[str, bytes]) -> None:
        self._catalogues = catalogues
        self._read: dict[str, Collection] = {}

    def answer(self, language: str, method: str, arguments: list[Any]) -> Record:
        """Return the method's `value`, or the `problem` that the teacher can mend."""
        with speaking(language, self._catalogues.get(language)):
            try:
                return {"value": getattr(self, method)(*arguments)}
            except Note as note:
                return {"problem": str(note)}

    # Prepare

    def new_code(self, number: int, options: Record, taken: list[str]) -> str:
        """Return the code of maze `number`, or of the next one that is not taken."""
        for step in range(code.MAZES):
            if (made := code.make(number + step, **options).code) not in taken:
                return made
        raise Note(later("every maze of this kind has a class: delete an old class"))

    def check_code(self, text: str) -> str:
        try:
            return code.parse(text).class_code
        except code.CodeError as error:
            raise Note(_CODE_PROBLEMS[error.reason]) from None

    def check_details(self, class_code: str, fields: Record) -> Record:
        """Return the parts of a class that stand for what the teacher typed."""
        seats = plain(fields["seats"]).strip() or "0"
        if not (seats.isdecimal() and len(seats) < 10):
            raise Note(later("type the class's size as a number, such as 30"))
        has_names = code.parse(class_code).design == NAMED_GROUPS
        details = {
            "title": " ".join(fields["title"].split()),
            "names": [" ".join(name.split()) * has_names for name in fields["names"]],
            "seats": int(seats),
            "form": plain(fields["form"]).strip(),
        }
        lesson_of(details | {"code": class_code})
        return details

    def describe(self, school_class: Record, site: str) -> Record:
        made = lesson_of(school_class)
        experiment = made.experiment
        title, question = lesson.DESIGNS[experiment.design]
        names = {group: lesson.group_name(experiment, group, made.names) for group in GROUPS}
        groups = [
            {"name": names[own.group], "code": code.spaced(own.code), "link": made.link(site, own.group)}
            for own in experiment.groups()
        ]
        return {
            "design": experiment.design,
            "title": tr(title),
            "question": tr(question),
            "plan": tr(questions.SHEETS[experiment.design].plan).format(a=names["A"], b=names["B"]),
            "settings": lesson.settings(experiment),
            "minutes": made.minutes(),
            "figures": "".join(pictures.figures(experiment)),
            "code": code.spaced(made.code),
            "link": made.link(site),
            "groups": groups,
            "groupsLookDifferent": experiment.design == FOG_GROUPS,
            "worksheet": worksheet.for_students(made),
            "key": worksheet.for_teacher(made),
        }

    # Collect

    def not_hidden(self, paths: list[str]) -> list[str]:
        """Drop hidden files. Each path begins with the chosen folder, which may have any name."""
        return [path for path in paths if not is_hidden(path.partition("/")[2])]

    def read(self, sources: list[Record]) -> None:
        """Read each in the language in which it was added, which decides between Big5 and GBK."""
        for source in sources:
            found = self._read[source["id"]] = Collection(source["language"])
            data = bytes(source["data"])
            if class_file.is_one(data):
                found.leave_out(source["name"], Note(later("it is a saved class: open it under Classes")))
            else:
                found.add(source["name"], data)
            if not (found.found or found.left_out):
                found.leave_out(source["name"], Note(later("it holds no Lab trials")))

    def weigh(self, school_class: Record, kept: list[str], offered: list[str]) -> Record:
        """Say what the offered sources bring. Only those with a new trial are `worthKeeping`."""
        known = {found.trial for found in self._joined(kept).found}
        brought, worth_keeping = set(), []
        for source in offered:
            if new := {found.trial for found in self._read[source].found} - known:
                worth_keeping.append(source)
                known |= new
                brought |= {trial.run for trial in new}
        results = Results(self._joined(offered), only=school_class["code"])
        students = _students(results.classes)
        return {
            "worthKeeping": worth_keeping,
            "hasTrials": any(self._read[source].found for source in offered),
            "new": [student.name for student in students if student.run in brought],
            "again": [student.name for student in students if student.run not in brought],
            "problems": [str(note) for note in results.left_out],
        }

    def from_stick(self, files: Mapping[str, bytes], unsaved: str) -> Record:
        """Return a stick's trials as CSV. `unsaved` is what `agent.PRINT_UNSAVED` printed."""
        stored = {path: bytes(data) for path, data in files.items()}
        in_memory = bytes.fromhex(unsaved)
        found = [each for number in pages.numbers(stored) for each in pages.split(stored[pages.path(number)])]
        problems = []
        if any(each.is_newer for each in found):
            problems.append(tr("some trials on the stick need a newer Marblestick, and were not copied"))
        if not all(each.is_whole or each.is_newer for each in found):
            problems.append(tr("some trials on the stick are damaged, and were not copied"))
        if in_memory:
            problems.append(tr("the stick is full, so its last trials are only in this class"))
        return {
            "data": columns.csv_text(pages.trials(stored, in_memory)).encode("utf-8-sig"),
            "problems": problems,
        }

    def register(self, school_class: Record, sources: list[str]) -> Record:
        """Return who has handed in, who has not, and what could not be counted."""
        results = self._results(school_class, sources)
        (here,) = results.classes or [Class(code.parse(school_class["code"]), [])]
        return {
            "students": [_about(student, here, results) for student in here.students],
            "trials": here.experiment.trials,
            "missing": here.missing_seats(results.seats),
            "leftOut": [str(note) for note in results.left_out],
            "remarks": [str(note) for note in results.remarks],
            "names": {source: self._names_in(source) for source in sources},
        }

    # Discuss

    def report(self, school_class: Record, sources: list[str], show_names: bool) -> str:
        return page.render(self._results(school_class, sources), show_names)

    def workbook(self, school_class: Record, sources: list[str]) -> bytes:
        return exports.xlsx_bytes(self._results(school_class, sources))

    def rows(self, school_class: Record, sources: list[str]) -> bytes:
        return exports.csv_bytes(self._results(school_class, sources))

    # Classes

    def save_class(self, school_class: Record, sources: list[Record]) -> bytes:
        return class_file.write(school_class, sources)

    def open_class(self, data: bytes) -> list[object]:
        return list(class_file.read(bytes(data)))

    def _results(self, school_class: Record, sources: list[str]) -> Results:
        made = lesson_of(school_class)
        return Results(self._joined(sources), made.names, made.seats, only=made.code)

    def _joined(self, sources: list[str]) -> Collection:
        whole = Collection()
        for part in map(self._read.__getitem__, sources):
            whole.found += part.found
            whole.left_out += part.left_out
            whole.remarks += part.remarks
        return whole

    def _names_in(self, source: str) -> list[str]:
        labels = dict.fromkeys(str(found.trial.participant) for found in self._read[source].found)
        return [str(name_of(label)) for label in labels]


def _students(classes: Iterable[Class]) -> list[Student]:
    return [student for each in classes for student in each.students]


def _about(student: Student, school_class: Class, results: Results) -> Record:
    """Return a student's tile. A number that is no seat of this class stays part of the name."""
    seat = typed.seat(student.label)
    seat *= seat <= (results.seats or lesson.MOST_SEATS)
    return {
        "seat": seat,
        "name": student.label.lstrip(string.digits).strip() if seat else student.label,
        "group": student.group and lesson.group_name(school_class.experiment, student.group, results.names),
        "finished": sum(result.finished for result in student.results.values()),
        "isComplete": school_class.has_completed(student),
    }
