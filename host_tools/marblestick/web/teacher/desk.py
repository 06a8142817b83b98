"""The Python that answers the teacher's page in her browser, with the code of `lab new` and `report`.

Questions and answers are plain data. A class and a source are the records of `class_file`, and a `book` is
`{schoolClass, sources, others}`: a class, its sources from first to last, and the teacher's other classes.
"""

from collections.abc import Mapping
from typing import Any

from marble.lab import code, columns, pages
from marblestick.report import exports, page, routes
from marblestick.report.collection import is_hidden
from marblestick.report.notes import Note
from marblestick.text import speaking, tr
from marblestick.web.teacher import class_file, planning, sources
from marblestick.web.teacher.roll import Roll
from marblestick.web.teacher.sources import Record


class Desk:
    """The page's methods. `catalogues` holds the .mo file of each language."""

    def __init__(self, catalogues: Mapping[str, bytes]) -> None:
        self._catalogues = catalogues

    def answer(self, language: str, method: str, arguments: list[Any]) -> Record:
        """Return the method's `value`, or the `problem` that the teacher can mend."""
        with speaking(language, self._catalogues.get(language)):
            try:
                return {"value": getattr(self, method)(*arguments)}
            except Note as note:
                return {"problem": str(note)}

    # Prepare

    new_class = staticmethod(planning.new_class)
    class_from_code = staticmethod(planning.class_from_code)
    class_in_same_maze = staticmethod(planning.class_in_same_maze)
    with_details = staticmethod(planning.with_details)
    describe = staticmethod(planning.describe)

    # Collect

    take_out = staticmethod(sources.take_out)

    def not_hidden(self, paths: list[str]) -> list[str]:
        """Drop hidden files. Each path begins with the chosen folder, which may have any name."""
        return [path for path in paths if not is_hidden(path.partition("/")[2])]

    def weigh(self, book: Record, arrivals: list[Record]) -> Record:
        """Return what these scans, texts or files bring. Its `sources` are those that hold anything new."""
        kept, offered, faults, remarks = list(book["sources"]), [], [], []
        before = set(sources.trials_in(kept))
        known = set(before)
        for arrival in arrivals:
            collection = sources.read(arrival)
            source, its_faults = sources.make(arrival, collection)
            offered.append(source)
            faults += its_faults
            remarks += collection.remarks
            trials = set(sources.trials_in([source]))
            if trials - known or sources.awaited([*kept, source]) != sources.awaited(kept):
                kept.append(source)
                known |= trials
        school_class = Roll(book["schoolClass"], kept, book["others"]).with_adopted_mark()
        roll = Roll(school_class, kept, book["others"])
        runs = {trial.run for trial in sources.trials_in(offered)}
        brought = {trial.run for trial in known - before}
        named = runs | {sources.key_of(each) for source in offered for each in source["damaged"]}
        notes = [note["text"] for note in roll.damaged() + roll.strangers() if note["key"] in named]
        return {
            "schoolClass": school_class,
            "sources": kept[len(book["sources"]) :],
            "hasTrials": bool(named),
            "new": [student.name for student in roll.here.students if student.run in brought],
            "again": [student.name for student in roll.here.students if student.run in runs - brought],
            "problems": [*notes, *map(str, faults + remarks)],
            "hasFaults": bool(faults),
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

    def register(self, book: Record) -> Record:
        return _roll(book).register()

    # Discuss

    def in_same_maze(self, school_class: Record, others: list[Record]) -> list[str]:
        """Return the ids of the classes that can be drawn over this one."""
        key = code.parse(school_class["code"]).maze_key
        return [each["id"] for each in others if code.parse(each["code"]).maze_key == key]

    def report(self, book: Record, show_names: bool, beside: list[Record]) -> str:
        return page.render(_roll(book).results, show_names, [_roll(each).results for each in beside])

    def routes(self, book: Record, trial: int, run: str, show_names: bool) -> Record:
        """Return where the class went in a trial, or one run's `replay`. Either may have been removed."""
        roll = _roll(book)
        trials = routes.trials(roll.here)
        if not trials:
            return {"trials": []}
        trial = trial if trial in trials else trials[0]
        by_run = sorted(roll.here.students, key=lambda student: student.run)  # a random order
        names = {each.run: tr("Anonymous {number}").format(number=at) for at, each in enumerate(by_run, 1)}
        if show_names:
            names = {each.run: each.name or each.run for each in roll.here.students}
        found = {"trials": trials, "trial": trial, "students": list(map(list, names.items()))}
        for student in by_run:
            if student.run == run:
                return found | {"run": run, "replay": routes.replay(roll.here, student, trial)}
        figures = "".join(routes.figures(roll.here, trial, roll.results.names))
        return found | {"run": "", "figures": figures, "key": routes.key()}

    def workbook(self, book: Record) -> bytes:
        return exports.xlsx_bytes(_roll(book).results)

    def rows(self, book: Record) -> bytes:
        return exports.csv_bytes(_roll(book).results)

    # Classes

    upgrade = staticmethod(sources.upgrade)

    def save_class(self, book: Record) -> bytes:
        return class_file.write(book["schoolClass"], book["sources"])

    def open_class(self, data: bytes, classes: list[Record]) -> list[object]:
        """Return the class and the sources of a file. A class that is here already keeps what it has."""
        saved, kept = class_file.read(bytes(data))
        if here := class_file.same_class(saved, classes):
            lacking = {name: saved[name] for name, none in planning.NO_DETAILS.items() if here[name] == none}
            marks = sorted((class_file.marks_of(here) | class_file.marks_of(saved)) - {here["mark"]})
            is_borrowed = here["isBorrowed"] and saved["isBorrowed"]
            saved = here | lacking | {"otherMarks": marks, "isBorrowed": is_borrowed}
        elif any(each["id"] == saved["id"] for each in classes):
            saved["id"] = sources.new_id()
        return [saved, kept]


def _roll(book: Record) -> Roll:
    return Roll(book["schoolClass"], book["sources"], book["others"])
