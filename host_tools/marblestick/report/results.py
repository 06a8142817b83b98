"""The results of a lesson: the collected trials, merged and sorted into classes."""

from marble.lab import code
from marblestick.report import learning, lesson, merging
from marblestick.report.collection import Collection
from marblestick.report.notes import Note
from marblestick.text import later


class Results:
    """The classes of a collection, or `only` that of one code. `names` and `seats` are as in a Lesson."""

    def __init__(
        self, collection: Collection, names: tuple[str, str] = ("", ""), seats: int = 0, only: str = ""
    ) -> None:
        lesson.check_class(names, seats)
        self.names = names
        self.seats = seats
        self.trials, left_out, remarks = merging.merge(collection.found)
        self.left_out = collection.left_out + left_out
        self.remarks = collection.remarks + remarks
        self.classes = learning.classes(self.trials)
        if only:
            self._keep(code.parse(only).class_code)

    def _keep(self, class_code: str) -> None:
        for other in self.classes:
            if other.experiment.class_code != class_code:
                text = later("{name} played another class code, {code}")
                self.left_out += [
                    Note(text, name=student.name or student.run, code=other.experiment.class_code)
                    for student in other.students
                ]
        self.classes = [each for each in self.classes if each.experiment.class_code == class_code]
        self.trials = [trial for trial in self.trials if code.parse(trial.maze).class_code == class_code]
