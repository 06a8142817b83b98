"""The results of a lesson: the collected trials, merged and sorted into classes."""

from collections.abc import Mapping

from marblestick.report import learning, lesson, merging
from marblestick.report.collection import Collection


class Results:
    """The classes in a collection. `names` and `seats` are as in a Lesson.

    `title` is the name of every class, or gives the name of each run's class.
    """

    def __init__(
        self,
        collection: Collection,
        names: tuple[str, str] = ("", ""),
        seats: int = 0,
        title: str | Mapping[str, str] = "",
    ) -> None:
        lesson.check_class(names, seats)
        self.names = names
        self.seats = seats
        self.trials, left_out, remarks = merging.merge(collection.found)
        self.left_out = collection.left_out + left_out
        self.remarks = collection.remarks + remarks
        titles = {trial.run: title for trial in self.trials} if isinstance(title, str) else title
        self.classes = learning.classes(self.trials, titles)
