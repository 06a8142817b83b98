"""One class's results on the teacher's page: who has handed in, and what is kept apart."""

import copy
import string
from functools import cached_property

from marble.lab import code, typed
from marble.lab.trial import Trial
from marblestick.report import lesson
from marblestick.report.collection import Collection
from marblestick.report.learning import Class, Student
from marblestick.report.notes import Damaged, name_of
from marblestick.report.reading import Found
from marblestick.report.results import Results
from marblestick.text import tr
from marblestick.web.teacher import sources
from marblestick.web.teacher.class_file import lesson_of, marks_of
from marblestick.web.teacher.sources import Record


class Roll:
    """A class with its sources. `others` are the teacher's other classes."""

    def __init__(self, school_class: Record, kept: list[Record], others: list[Record]) -> None:
        self.record = school_class
        self.kept = kept
        self._others = others

    @cached_property
    def results(self) -> Results:
        """The results of this class alone."""
        made, collection = lesson_of(self.record), Collection()
        everything = (found for source in self.kept for found in sources.found_in(source))
        collection.found = [self._marked(found) for found in everything if found.trial.run not in self._apart]
        collection.left_out = [note for source in self.kept for note in sources.unread(source)]
        return Results(collection, made.names, made.seats, title=self.record["title"])

    @cached_property
    def here(self) -> Class:
        return next(iter(self.results.classes), None) or Class(code.parse(self.record["code"]), [])

    def register(self) -> Record:
        """Return who has handed in, who has not, and what is not counted."""
        seats = self.record["seats"]
        return {
            "students": [self._tile(student) for student in self.here.students],
            "trials": self.here.experiment.trials,
            "missing": self.here.missing_seats(seats),
            "doubles": [[student.name for student in same] for same in self.here.doubles(seats)],
            "leftOut": [
                *self.damaged(),
                *self.strangers(),
                *({"text": str(note)} for note in self.results.left_out),
            ],
            "remarks": [str(note) for note in self.results.remarks],
            "names": {source["id"]: _names_in(source) for source in self.kept},
        }

    def damaged(self) -> list[Record]:
        """Return a note for each student whose good code is still wanted."""
        done = [student for student in self.here.students if self.here.has_completed(student)]
        return [
            {"text": str(Damaged(each["student"], each["run"])), "key": key}
            for key, each in sources.awaited(self.kept).items()
            if not any(sources.is_about(each, student.run, student.label) for student in done)
        ]

    def strangers(self) -> list[Record]:
        """Return a note for each run of another class.

        It has the id of that class as `home`, or else a `mark` if this class could count it.
        """
        return [self._stranger(trial) | {"key": run} for run, trial in self._apart.items()]

    def with_adopted_mark(self) -> Record:
        """Return the class. One that was made from a typed code adopts the mark of its first results."""
        if not self.record["isBorrowed"]:
            return self.record
        if any(trial.class_mark and _belongs(trial, self.record) for trial in sources.trials_in(self.kept)):
            return self.record | {"isBorrowed": False}
        if marks := [each["mark"] for each in self.strangers() if "mark" in each]:
            commonest = max(marks, key=marks.count)
            return self.record | {"isBorrowed": False, "otherMarks": [*self.record["otherMarks"], commonest]}
        return self.record

    @cached_property
    def _apart(self) -> dict[str, Trial]:
        """One trial of each run that is in another class."""
        kinds = {(trial.run, trial.maze, trial.class_mark): trial for trial in sources.trials_in(self.kept)}
        return {trial.run: trial for trial in kinds.values() if not _belongs(trial, self.record)}

    def _stranger(self, trial: Trial) -> Record:
        name, class_code = name_of(trial.participant) or trial.run, code.parse(trial.maze).class_code
        for home in self._others:
            if _belongs(trial, home):
                text = tr("{name} is in another of your classes, {title}")
                return {"text": text.format(name=name, title=home["title"] or class_code), "home": home["id"]}
        if class_code == self.record["code"]:
            text = tr("{name} used the link of another class with the same code")
            return {"text": text.format(name=name), "mark": trial.class_mark}
        return {"text": tr("{name} played another class code, {code}").format(name=name, code=class_code)}

    def _marked(self, found: Found) -> Found:
        """Give a trial from another link of this class the class's own mark."""
        if found.trial.class_mark in ("", self.record["mark"]):
            return found
        trial = copy.copy(found.trial)
        trial.class_mark = self.record["mark"]
        return found._replace(trial=trial)

    def _tile(self, student: Student) -> Record:
        """Return a student's tile. A number that is no seat of this class stays part of the name."""
        seat = typed.seat(student.label)
        if seat > (self.record["seats"] or lesson.MOST_SEATS):
            seat = 0
        experiment = self.here.experiment
        return {
            "run": student.run,
            "seat": seat,
            "label": student.name or student.run,
            "name": student.label.lstrip(string.digits).strip() if seat else student.label,
            "group": student.group and lesson.group_name(experiment, student.group, self.results.names),
            "finished": student.finished_trials,
            "isComplete": self.here.has_completed(student),
            "sources": self._came_in[student.run],
        }

    @cached_property
    def _came_in(self) -> dict[str, list[str]]:
        """The names of each run's sources."""
        names: dict[str, list[str]] = {}
        for source in self.kept:
            for run in {trial.run for trial in sources.trials_in([source])}:
                names.setdefault(run, []).append(source["name"])
        return names


def _belongs(trial: Trial, school_class: Record) -> bool:
    """Tell whether a trial has the class's code, and one of its marks or none."""
    has_code = code.parse(trial.maze).class_code == school_class["code"]
    return has_code and trial.class_mark in {"", *marks_of(school_class)}


def _names_in(source: Record) -> list[str]:
    labels = dict.fromkeys(str(trial.participant) for trial in sources.trials_in([source]))
    return [str(name_of(label)) for label in labels]
