"""Files under `data/`, written so that a power cut leaves the old contents or the new."""

import os
from errno import ENOENT

FOLDER = "data"
_DRAFT = "data/draft"


def recover() -> None:
    """Complete a rename that a power cut stopped. Call this before any read: littlefs hides that file."""
    try:
        os.remove(_DRAFT)  # completes the rename even if there is no draft, and otherwise writes nothing
    except OSError:
        pass


def size(path: str) -> int:
    """Return the file's size, or -1 if there is no such file."""
    try:
        return os.stat(path)[6]
    except OSError as error:
        if error.errno != ENOENT:
            raise
        return -1


def read(path: str, limit: int) -> "bytes | None":
    """Return the contents, or None if there is no such file. Raise ValueError past `limit` bytes."""
    count = size(path)
    if count < 0:
        return None
    if count > limit:
        raise ValueError("too large")
    with open(path, "rb") as file:
        data: bytes = file.read(count)  # without a count, MicroPython regrows its buffer as it reads
    return data


def make_folder(path: str) -> None:
    if size(path) < 0:
        if "/" in path:
            make_folder(path.rsplit("/", 1)[0])
        os.mkdir(path)


def write(path: str, data: bytes) -> None:
    """Replace a file. If the filesystem is full, raise OSError and leave the old file as it was."""
    make_folder(path.rsplit("/", 1)[0])
    with open(_DRAFT, "wb") as file:
        file.write(data)
    os.rename(_DRAFT, path)  # atomic on littlefs, also over an existing file


def set_aside(path: str) -> None:
    """Rename a file that cannot be used to `<path>.1`, or to the first such name that is free."""
    number = 1
    while size(f"{path}.{number}") >= 0:
        number += 1
    os.rename(path, f"{path}.{number}")
