"""The store, which loads the save and holds back writes until nobody will notice them."""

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
        self._must_set_aside = False  # The file is unusable, and must not be written over.
        self._jobs: dict[str, Callable[[], None]] = {}
        storage.recover()
        try:
            data = storage.read(PATH, _LARGEST_SAVE)
            if data is not None:
                self.save = Save.decode(data)
        except (OSError, ValueError, RuntimeError):  # the last is JSON nested past the stack
            self.found_unusable = self._must_set_aside = self.pending = True
        self._written = self.save.fields()

    def later(self, job: "Callable[[], None] | None" = None, name: str = "") -> None:
        """Write the save soon, and then let `job` write another file. One job waits for each name."""
        self.pending = True
        if job:
            self._jobs[name] = job

    def write(self) -> bool:
        """Write what waits. Return False if something could not be stored; the next write tries it again."""
        stored = _succeeds(self._write_save)
        for name in list(self._jobs):
            if _succeeds(self._jobs[name]):
                del self._jobs[name]  # It goes only now, so that Ctrl-C does not lose it.
            else:
                stored = False
        self.pending = False
        return stored

    def _write_save(self) -> None:
        if self._must_set_aside:
            storage.set_aside(PATH)
            self._must_set_aside = False
        fields = self.save.fields()
        if fields != self._written:
            storage.write(PATH, self.save.encode())
            self._written = fields


def _succeeds(job: "Callable[[], None]") -> bool:
    try:
        job()
    except OSError:
        return False
    return True
