"""Best times, and the ghosts that go with them. A ghost is an extra: losing one never costs a record."""

import os

from marble import storage
from marble.const import const
from marble.ghost import LARGEST_FILE, Track
from marble.keeper import Keeper

_FOLDER = "data/ghosts"
_MOST_GHOSTS = const(400)  # a block each: a quarter of the filesystem


def load_ghost(keeper: Keeper, key: str, track: Track) -> None:
    """Fill `track` with the run that holds the record, or leave it clear."""
    track.clear()
    if key in keeper.save.best:
        try:
            track.decode(storage.read(f"{_FOLDER}/{key}", LARGEST_FILE) or b"")
        except (OSError, ValueError):
            return
        if track.time_ms != keeper.save.best[key]:
            track.clear()


def set_record(keeper: Keeper, key: str, track: Track) -> None:
    keeper.save.best[key] = track.time_ms
    data = track.encode()
    keeper.later(lambda: _store_ghost(key, data, keeper.save.best))


def _store_ghost(key: str, data: bytes, best: "dict[str, int]") -> None:
    storage.write(f"{_FOLDER}/{key}", data)
    names = os.listdir(_FOLDER)
    if len(names) > _MOST_GHOSTS:
        names.remove(key)
        spare = min(names, key=lambda name: name in best)  # one without a record, if there is one
        os.remove(f"{_FOLDER}/{spare}")
