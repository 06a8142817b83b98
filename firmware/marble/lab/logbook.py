"""The trials on flash, and whose turn it is.

Only the newest page is ever written, and it fits one block of the filesystem. So a trial costs the same
to store however many came before.
"""

import os

from marble.lab import columns, pages
from marble.lab.code import parse
from marble.lab.participant import Participant
from marble.rules.const import const
from marble.store import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from marble.lab.measures import Attempt
    from marble.store.store import Store

_FULL_PAGE_BYTES = const(3200)  # of rows, which leaves room in 4096 for one more and the heading
_LARGEST_PAGE = const(1 << 20)  # rows pile up on one page for as long as it cannot be stored


class Logbook:
    input_kind = columns.INPUTS[0]

    def __init__(self, store: "Store") -> None:
        self._storage = store
        self._page = _newest_page()
        page = _read(self._page)
        fields = page.heading.get("participant")
        self.participant = Participant.from_fields(fields) if fields else None
        self.previous: Participant | None = None  # to go back to, until their successor has a row
        self.is_behind = False  # whether something is not on flash yet
        self._lines = page.lines
        # The save has a copy of these two, so that either file may be lost.
        spare_code, spare_number = _spares(store.save.lab)
        self.code: str = page.heading.get("code") or spare_code
        self._last_number = max(_last_number(self._page, page), spare_number)
        if not page.is_whole:
            self._turn_page()

    def begin(self, code: str, name: str = "") -> None:
        """Start a run, under a typed name or else the next number."""
        self.previous = self.participant if code == self.code and not name else None
        self.code = code
        if not name:
            self._last_number += 1
        self.participant = Participant(name or self._last_number)
        self._storage.save.lab = {"code": code, "last_number": self._last_number}
        self._store_soon()

    def go_back(self) -> None:
        self.participant, self.previous = self.previous, None
        self._store_soon()

    def record(self, attempt: "Attempt") -> None:
        person = self.participant
        assert person
        if not self.is_behind and sum(len(line) for line in self._lines) >= _FULL_PAGE_BYTES:
            self._turn_page()
        whose = (person.run, person.label, self.code, person.trials + 1)
        measures = (attempt.time_ms, attempt.errors, attempt.path_cells, attempt.course.shortest_cells)
        self._lines.append(pages.line(whose + measures + (int(attempt.finished), self.input_kind)))
        person.add(attempt.time_ms, attempt.finished)
        self.previous = None
        self._store_soon()

    def times(self) -> "Iterator[tuple[int, int]]":
        """The participant's finished trials and their times, latest first. Pages are read as needed."""
        assert self.participant
        for page in range(self._page, 0, -1):
            for line in reversed(self._lines if page == self._page else _read(page).lines):
                run, _, _, trial, time_ms, _, _, _, finished, _ = pages.value(line)
                if run != self.participant.run:
                    return
                if finished:
                    yield trial, time_ms
                    if trial == 1:
                        return

    def _turn_page(self) -> None:
        self._page += 1
        self._lines = []

    def _store_soon(self) -> None:
        self.is_behind = True
        self._storage.later(self._store)

    def _store(self) -> None:
        if self.is_behind:
            assert self.participant
            data = pages.encode(self.code, self._last_number, self.participant.fields(), self._lines)
            storage.write(pages.path(self._page), data)
            self.is_behind = False


def _newest_page() -> int:
    """Its number; 0 if there is none."""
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
    """Looks back from this page to one that has its heading."""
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
