"""Lab's files on flash. A trial costs the same to store however many came before.

A start reads only the open page, which fits one block. Full pages are appended to a few large files,
because littlefs looks at every file when it needs free blocks, and takes about 5 ms for each.
"""

import os

from marble.lab import pages
from marble.rules.const import const
from marble.store import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FULL_PAGE_BYTES = const(3000)  # of rows, which leaves room in 4096 for two usual ones and the heading
_FULL_FILE_BYTES = const(128 << 10)
_LARGEST_FILE = const(1 << 20)  # Rows pile up on the open page for as long as it cannot be filed.
_PIECE_BYTES = const(1024)


class PageFiles:
    def __init__(self) -> None:
        page = _last_page(pages.OPEN)
        self.lines = page.lines if page.is_whole else []  # the rows of the open page
        self.heading: dict[str, Any] = page.heading
        self.last_number = page.last_number()
        self._file: int = page.heading.get("file", 1)
        self._stored = len(self.lines)  # The first so many lines are on flash for good.
        self._must_set_aside = False  # The open page is damaged, and must not be written over.
        if not page.is_whole:
            self._recover()

    def open_page(self, code: str, participant: "dict[str, object] | None") -> bytes:
        return pages.encode(code, self.last_number, participant, self.lines, self._file)

    def write(self, code: str, participant: "dict[str, object] | None", has_marker: bool) -> None:
        """Store the open page, or raise OSError and lose nothing. With `has_marker`, the last row may go."""
        if self._must_set_aside:
            os.rename(pages.path(pages.OPEN), pages.path(self._file - 1))
            self._must_set_aside = False
        if sum([len(line) for line in self.lines[: self._stored]]) >= FULL_PAGE_BYTES:
            try:
                self._file_away(code)
            except OSError:  # The disk may still have room for a longer open page.
                pass
        storage.write(pages.path(pages.OPEN), self.open_page(code, participant))
        self._stored = len(self.lines) - has_marker

    def backwards(self) -> "Iterator[bytes]":
        """Yield every line, latest first. Files are read in small pieces, as they are needed."""
        yield from reversed(self.lines)
        for number in range(self._file, 0, -1):
            path, unfinished = pages.path(number), b""
            for end in range(storage.size(path), 0, -_PIECE_BYTES):
                with open(path, "rb") as file:
                    file.seek(max(0, end - _PIECE_BYTES))
                    unfinished, *lines = (file.read(min(end, _PIECE_BYTES)) + unfinished).split(b"\n")
                yield from reversed(lines)

    def _file_away(self, code: str) -> None:
        """Append the stored rows to a large file. They leave the open page when that is next written."""
        if storage.size(pages.path(self._file)) >= _FULL_FILE_BYTES:
            self._file += 1
        page = pages.encode(code, self.last_number, None, self.lines[: self._stored], self._file)
        path = pages.path(self._file)
        if storage.size(path) < 0:
            storage.write(path, page)  # With `open`, a power cut could leave an empty file.
        else:
            with open(path, "ab") as file:  # littlefs keeps all of what is appended, or none.
                file.write(page)
        self.lines = self.lines[self._stored :]
        self._stored = 0

    def _recover(self) -> None:
        """Go on from the other files, since the open page is missing or damaged. A damaged one is kept."""
        names = os.listdir(pages.FOLDER) if storage.size(pages.FOLDER) >= 0 else []
        numbers = pages.numbers([f"{pages.FOLDER}/{name}" for name in names])
        self._must_set_aside = pages.OPEN in numbers
        self._file = max([0] + numbers) + 1 + self._must_set_aside
        for number in reversed(numbers):
            page = _last_page(number)
            self.last_number = max(self.last_number, page.last_number())
            if number == numbers[-1]:
                self.heading = page.heading
            if page.heading:
                return


def _last_page(number: int) -> pages.Page:
    try:
        return pages.split(storage.read(pages.path(number), _LARGEST_FILE) or b"")[-1]
    except (OSError, ValueError):
        return pages.Page([])
