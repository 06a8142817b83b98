"""The logbook: whose turn it is, and the storing of their trials."""

from marble.lab import pages
from marble.lab.code import parse
from marble.lab.page_files import PageFiles
from marble.lab.participant import Participant
from marble.lab.trial import Trial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.lab.experiment import Experiment
    from marble.lab.measures import Attempt
    from marble.store.store import Store

_opened: "Logbook | None" = None


def opened(store: "Store") -> "Logbook":
    """Return the one logbook. It outlives a visit to Lab, since it may hold rows that are not stored yet."""
    global _opened
    _opened = _opened or Logbook(store)
    return _opened


def unsaved() -> bytes:
    """Return the open page if it could not be written, or else nothing. `marblestick pull` calls this."""
    return _opened.open_page() if _opened and _opened.is_behind else b""


class Logbook:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self._files = files = PageFiles()
        fields = files.heading.get("participant")
        self.participant = Participant.from_fields(fields) if fields else None
        self.previous: Participant | None = None  # whom Lab can go back to, until the next has a result
        self.is_behind = False  # whether something is not on flash yet
        self._has_marker = False  # whether the last row is one that `mark` added
        # The save has a copy of these two, so that either file may be lost.
        self.code: str = files.heading.get("code") or _checked_code(store.save.lab.get("code"))
        spare_number = store.save.lab.get("last_number")
        if isinstance(spare_number, int):
            files.last_number = max(files.last_number, spare_number)
        self._experiment: Experiment | None = None

    def experiment(self) -> "Experiment":
        """Return the participant's experiment, which has their group."""
        assert self.participant
        self._experiment = self._experiment or parse(self.code).for_participant(self.participant.label)
        return self._experiment

    def begin(self, code: str, label: "int | str" = "", class_mark: str = "") -> None:
        """Start a run under a typed name, a dialled seat, or else the next number.

        If the code needs a seat and none is given, there is no participant until one is.
        """
        if not label and not parse(code).needs_seat:
            label = self._files.last_number = self._files.last_number + 1
        self.previous = self.participant if code == self.code and isinstance(label, int) else None
        self.code = code
        self.participant = Participant(label, class_mark=class_mark) if label else None
        self._experiment = None
        self._store.save.lab = {"code": code, "last_number": self._files.last_number}
        self._write_soon()

    def go_back(self) -> None:
        self.participant, self.previous = self.previous, None
        self._experiment = None
        self._write_soon()

    def mark(self, attempt: "Attempt") -> None:
        """Store an attempt as interrupted before it begins. That is what remains if the power is cut."""
        assert self.participant
        trial = self._trial(attempt)
        trial.path_cells = 0
        if pages.row(trial) not in self._files.lines:  # one such row is enough for a trial
            self._add(trial)
            self._has_marker = True

    def unmark(self) -> None:
        """Take back the row that `mark` added, since the attempt has ended in order."""
        assert self.participant
        if self._has_marker:
            self._has_marker = False
            self._files.lines.pop()
            self.participant.attempts -= 1
            self._write_soon()

    def record(self, attempt: "Attempt") -> None:
        self.unmark()
        self._add(self._trial(attempt))
        self.previous = None

    def finished(self) -> "Iterator[Trial]":
        """Yield the participant's finished trials, latest first. Pages are read as they are needed."""
        assert self.participant
        wanted = self.participant.trials
        for line in self._files.backwards():
            if trial := pages.trial_of(line):
                if trial.run != self.participant.run:
                    return
                if trial.finished and trial.trial <= wanted:  # A power cut may have left a page twice.
                    yield trial
                    wanted = trial.trial - 1
                    if not wanted:
                        return

    def open_page(self) -> bytes:
        return self._files.open_page(self.code, self._fields())

    def _fields(self) -> "dict[str, object] | None":
        return self.participant.fields() if self.participant else None

    def _trial(self, attempt: "Attempt") -> Trial:
        person = self.participant
        assert person
        return Trial(
            run=person.run,
            participant=person.label,
            maze=self.experiment().code,
            trial=person.trials + 1,
            time_ms=attempt.time_ms,
            errors=attempt.errors,
            path_cells=attempt.path_cells,
            shortest_cells=attempt.course.shortest_cells,
            finished=int(attempt.finished),
            input=attempt.input(),
            choice=attempt.course.choice,
            idle_ms=attempt.idle_ms,
            class_mark=person.class_mark,
            route=attempt.route(),
        )

    def _add(self, trial: Trial) -> None:
        assert self.participant
        self._files.lines.append(pages.row(trial))
        self.participant.add(trial)
        self._write_soon()

    def _write_soon(self) -> None:
        self.is_behind = True
        self._store.later(self._write, "lab")

    def _write(self) -> None:
        self._files.write(self.code, self._fields(), self._has_marker)
        self.is_behind = False


def _checked_code(saved: object) -> str:
    try:
        return parse(str(saved)).code
    except ValueError:
        return ""
