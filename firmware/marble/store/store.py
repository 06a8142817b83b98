"""Loads the save, and holds back writes until the game names a moment when nobody will notice them."""

import json

from marble.rules.const import const
from marble.store import storage
from marble.store.save import PATH, Save

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LARGEST_SAVE = const(1 << 19)


class Store:
    def __init__(self) -> None:
        self.save = Save()
        self.pending = False
        self.found_unusable = False
        self._in_the_way = False
        self._jobs: list[Callable[[], None]] = []
        storage.recover()
        self._written = self.save.encode()
        try:
            data = storage.read(PATH, _LARGEST_SAVE)
            if data is not None:
                self.save, self._written = Save.decode(data), data
        except (OSError, ValueError, RuntimeError):  # the last is JSON nested past the stack
            self.found_unusable = self._in_the_way = self.pending = True

    def later(self, job: "Callable[[], None] | None" = None) -> None:
        """Ask for the save to be written, and then for `job`, which writes some other file, to be run."""
        self.pending = True
        if job:
            self._jobs.append(job)

    def write(self) -> bool:
        """False if something could not be stored. The save is tried again at its next change."""
        stored = _succeeds(self._write_save)
        while self._jobs:
            stored = _succeeds(self._jobs[0]) and stored
            self._jobs.pop(0)  # only now, so that Ctrl-C does not lose it
        self.pending = False
        return stored

    def _write_save(self) -> None:
        if self._in_the_way:
            storage.set_aside(PATH)
            self._in_the_way = False
        data = self.save.encode()
        if json.loads(data) != json.loads(self._written):
            storage.write(PATH, data)
            self._written = data


def _succeeds(job: "Callable[[], None]") -> bool:
    try:
        job()
    except OSError:
        return False
    return True
