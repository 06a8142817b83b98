"""Records: best times with their ghosts. If a ghost is lost, its time stays."""

import os

from marble.rules.const import const
from marble.rules.ghost import LARGEST_FILE, Track
from marble.store import storage
from marble.store.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# littlefs reads a whole folder to find a file, and the music cannot wait long. So ghosts are in 16 folders.
_MOST_IN_A_FOLDER = const(25)  # a block each: a quarter of the filesystem in all


def load_ghost(store: Store, key: str, track: Track) -> "Iterator[None]":
    """Fill `track` with the run that holds the record, or leave it clear. This is a job."""
    track.clear()
    if key in store.save.best:
        try:
            with open(f"{_folder(key)}/{key}", "rb") as file:  # `storage.read` would search for it twice.
                yield
                data = file.read(LARGEST_FILE + 1)
            yield
            track.decode(data)
        except (OSError, ValueError):
            return
        if track.time_ms != store.save.best[key]:
            track.clear()


def set_record(store: Store, key: str, track: Track) -> None:
    store.save.best[key] = track.time_ms
    data = track.encode()
    store.later(lambda: _store_ghost(key, data, store.save.best), key)


def _folder(key: str) -> str:
    return "data/ghosts/" + key[0]


def _store_ghost(key: str, data: bytes, best: "dict[str, int]") -> None:
    folder = _folder(key)
    storage.write(f"{folder}/{key}", data)
    names = os.listdir(folder)
    if len(names) > _MOST_IN_A_FOLDER:
        names.remove(key)
        spare = min(names, key=lambda name: name in best)  # one without a record, if there is one
        os.remove(f"{folder}/{spare}")
