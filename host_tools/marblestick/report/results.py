"""The results of a lesson: the collected trials, merged and sorted into classes."""

from collections.abc import Mapping

from marble.lab import code
from marblestick.report import learning, lesson, merging
from marblestick.report.collection import Collection
from marblestick.report.notes import Note, name_of
from marblestick.text import later

_OTHER_CODE = later("{name} played another class code, {code}")
_OTHER_MARK = later("{name} used the link of another class with the same code")


class Results:
    """The classes in a collection. `names` and `seats` are as in a Lesson.

    Given a class code as `only`, it has just the class of that code and `mark`. `title` is the name of
    every class, or gives the name of each run's class.
    """

    def __init__(
        self,
        collection: Collection,
        names: tuple[str, str] = ("", ""),
        seats: int = 0,
        only: str = "",
        mark: str = "",
        title: str | Mapping[str, str] = "",
    ) -> None:
        lesson.check_class(names, seats)
        self.names = names
        self.seats = seats
        self.trials, left_out, remarks = merging.merge(collection.found)
        self.left_out = collection.left_out + left_out
        self.remarks = collection.remarks + remarks
        if only:
            self._keep(code.parse(only).class_code, mark)
        titles = {trial.run: title for trial in self.trials} if isinstance(title, str) else title
        self.classes = learning.classes(self.trials, titles)

    def _keep(self, class_code: str, mark: str) -> None:
        """Leave out other classes. A class that has no mark takes the first that came with its code."""
        everything, self.trials = self.trials, []
        for (run, maze), trials in learning.by_key(everything, lambda each: (each.run, each.maze)).items():
            own_code, own_mark = code.parse(maze).class_code, max(trial.class_mark for trial in trials)
            if own_code == class_code and own_mark in ("", mark := mark or own_mark):
                self.trials += trials
            else:
                text = _OTHER_MARK if own_code == class_code else _OTHER_CODE
                self.left_out.append(Note(text, name=name_of(trials[0].participant) or run, code=own_code))
