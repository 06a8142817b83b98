"""The page's questions about Lab: class codes, students' names and their results."""

import json

from marble.lab import code, columns, letters, marks, pages, token, typed
from marble.scenes import lab
from marble.text import glyphs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from marble.game import Game
    from marblestick.sim.device.flash import Flash


class Classroom:
    game: "Game"  # It is set once the firmware has started.

    def __init__(self, flash: "Flash") -> None:
        self._flash = flash

    def check_code(self, text: str, mark: str = "") -> "dict[str, Any]":
        """Read a class code. A mark may follow it after a dash, in place of the one that is given."""
        start, _, end = text.rpartition("-")
        if _has_length_of_code(start) and not _has_length_of_code(text):
            text, mark = start, end
        try:
            experiment, mark = code.parse(text), marks.read(mark)
        except code.CodeError as error:
            return {"problem": error.reason}
        except ValueError:
            return {"problem": "mark"}
        return {
            "code": experiment.code,
            "mark": mark,
            "spaced": code.spaced(experiment.code),
            "bySeat": experiment.needs_seat,
        }

    def check_name(self, text: str) -> "dict[str, Any]":
        try:
            label = typed.label(text)
        except typed.LabelError as error:
            return {"problem": error.reason, "longest": typed.LONGEST_LABEL}
        return {"label": label, "seat": typed.seat(label)}

    def compare_names(self, earlier: str, label: str) -> str:
        """Return "same" for one student's labels, "alike" if only the seat or the name fits, or ""."""
        names = [text.lstrip("0123456789").strip() for text in (earlier, label)]
        seats = [typed.seat(earlier), typed.seat(label)]
        # Adding a name to a bare seat is how a second student tells the two apart.
        if typed.is_same(earlier, label) and (names[0] or not names[1]):
            return "same"
        is_alike = seats[0] == seats[1] if all(seats) else any(seats) and typed.is_same(*names)
        return "alike" if is_alike and label else ""

    def join(self, student: "dict[str, Any]", name_glyphs: str) -> None:
        glyphs.add(json.loads(name_glyphs))
        lab.join(self.game, student["code"], student["label"], student["mark"], student["handsIn"])

    def progress(self) -> "dict[str, object] | None":
        return lab.progress(self.game)

    def has_trials(self) -> bool:
        return any(pages.trials({path: data}) for path, data in self._flash.files.items())

    def results(self, name: str) -> "dict[str, Any]":
        trials = pages.trials(self._flash.files)
        rows = token.fitted(trials)
        finished = sum(1 for trial in trials if trial.finished)
        return {
            "csv": columns.csv_text(trials),
            "token": token.encode(rows) if rows else "",
            "line": token.line(name, rows) if rows else "",
            "finished": finished,
            "unfinished": len(trials) - finished,
        }


def _has_length_of_code(text: str) -> bool:
    return len(text.replace(" ", "").replace("-", "")) in (letters.SHORT, letters.LONG)
