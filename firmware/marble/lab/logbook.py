"""The logbook keeps the trials on flash, and knows whose turn it is.

Only the newest page is ever written, and it fits one block of the filesystem. So a trial costs the same
to store however many came before.
"""

import os

from marble.lab import pages
from marble.lab.code import parse
from marble.lab.participant import Participant
from marble.lab.trial import Trial
from marble.rules.const import const
from marble.store import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from marble.lab.experiment import Experiment
    from marble.lab.measures import Attempt
    from marble.store.store import Store

_FULL_PAGE_BYTES = const(3200)  # of rows, which leaves room in 4096 for one more and the heading
_LARGEST_PAGE = const(1 << 20)  # rows pile up on one page for as long as it cannot be stored

_opened: "Logbook | None" = None


def opened(store: "Store") -> "Logbook":
    """Return the one logbook. It outlives a visit to Lab, since it may hold rows that are not stored yet."""
    global _opened
    _opened = _opened or Logbook(store)
    return _opened


def unsaved() -> "dict[str, bytes]":
    """Return the page that could not be written, if any. `marblestick pull` calls this over USB."""
    return dict([_opened.newest_page()]) if _opened and _opened.is_behind else {}


class Logbook:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self._page = _newest_page()
        page = _read(self._page)
        fields = page.heading.get("participant")
        self.participant = Participant.from_fields(fields) if fields else None
        self.previous: Participant | None = None  # to go back to, until their successor has a row
        self.is_behind = False  # whether something is not on flash yet
        self._lines = page.lines
        self._has_marker = False
        # The save has a copy of these two, so that either file may be lost.
        spare_code, spare_number = _spares(store.save.lab)
        self.code: str = page.heading.get("code") or spare_code
        self._last_number = max(_last_number(self._page, page), spare_number)
        if not page.is_whole:
            self._turn_page()

    def experiment(self) -> "Experiment":
        """Return the participant's experiment, which has their group."""
        assert self.participant
        return parse(self.code).for_participant(self.participant.label)

    def begin(self, code: str, label: "int | str" = "") -> None:
        """Start a run under a typed name, a dialled seat, or else the next number.

        If the code needs a seat and none is given, there is no participant until one is.
        """
        if not label and not parse(code).needs_seat:
            label = self._last_number = self._last_number + 1
        self.previous = self.participant if code == self.code and isinstance(label, int) else None
        self.code = code
        self.participant = Participant(label) if label else None
        self._store.save.lab = {"code": code, "last_number": self._last_number}
        self._write_soon()

    def go_back(self) -> None:
        self.participant, self.previous = self.previous, None
        self._write_soon()

    def mark(self, attempt: "Attempt") -> None:
        """Store an attempt as interrupted before it begins. That is what remains if the power is cut."""
        assert self.participant
        trial = self._trial(attempt)
        trial.path_cells = 0
        if pages.row(trial) not in self._lines:  # one such row is enough for a trial
            self._add(trial)
            self._has_marker = True

    def unmark(self) -> None:
        """Take that row back, since the attempt has ended in order."""
        assert self.participant
        if self._has_marker:
            self._has_marker = False
            self._lines.pop()
            self.participant.attempts -= 1
            self._write_soon()

    def record(self, attempt: "Attempt") -> None:
        self.unmark()
        self._add(self._trial(attempt))
        self.previous = None

    def finished(self) -> "Iterator[Trial]":
        """Yield the participant's finished trials, latest first. Pages are read as they are needed."""
        assert self.participant
        for page in range(self._page, 0, -1):
            for line in reversed(self._lines if page == self._page else _read(page).lines):
                trial = Trial(*pages.value(line))
                if trial.run != self.participant.run:
                    return
                if trial.finished:
                    yield trial
                    if trial.trial == 1:
                        return

    def newest_page(self) -> "tuple[str, bytes]":
        """Return its path, and what it should hold."""
        fields = self.participant.fields() if self.participant else None
        return pages.path(self._page), pages.encode(self.code, self._last_number, fields, self._lines)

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
        )

    def _add(self, trial: Trial) -> None:
        assert self.participant
        if not self.is_behind and sum([len(line) for line in self._lines]) >= _FULL_PAGE_BYTES:
            self._turn_page()
        self._lines.append(pages.row(trial))
        self.participant.add(trial)
        self._write_soon()

    def _turn_page(self) -> None:
        self._page += 1
        self._lines = []

    def _write_soon(self) -> None:
        self.is_behind = True
        self._store.later(self._write, "lab")

    def _write(self) -> None:
        storage.write(*self.newest_page())
        self.is_behind = False


def _newest_page() -> int:
    """Return its number, or 0 if there is none."""
    if storage.size(pages.FOLDER) >= 0:
        names = os.listdir(pages.FOLDER)
        while names:
            last = max(names)
            if pages.number(last):
                return pages.number(last)
            names.remove(last)
    return 0


def _read(number: int) -> pages.Page:
    try:
        return pages.Page(storage.read(pages.path(number), _LARGEST_PAGE) or b"")
    except (OSError, ValueError):
        return pages.Page(b"")


def _last_number(number: int, page: pages.Page) -> int:
    """Return the last number given out, looking back from this page to one that has its heading."""
    last = page.last_number()
    while number > 1 and not page.heading:
        number -= 1
        page = _read(number)
        last = max(last, page.last_number())
    return last


def _spares(saved: "dict[str, Any]") -> "tuple[str, int]":
    number = saved.get("last_number")
    try:
        code = parse(str(saved.get("code"))).code
    except ValueError:
        code = ""
    return code, number if isinstance(number, int) else 0
