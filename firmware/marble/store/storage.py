"""Files under `data/` are written so that a power cut leaves the old contents or the new."""

import os
from errno import ENOENT

FOLDER = "data"
_DRAFT = "data/draft"


def recover() -> None:
    """This must come before any read. After a cut inside a rename, littlefs hides a file until a change."""
    try:
        os.remove(_DRAFT)  # completes the rename even if there is no draft, and otherwise writes nothing
    except OSError:
        pass


def size(path: str) -> int:
    """The size is -1 if there is no such file."""
    try:
        return os.stat(path)[6]
    except OSError as error:
        if error.errno != ENOENT:
            raise
        return -1


def read(path: str, limit: int) -> "bytes | None":
    """The result is None if there is no such file. More than `limit` bytes raise ValueError."""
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
    """A full filesystem raises OSError, and then the old file is as it was."""
    make_folder(path.rsplit("/", 1)[0])
    with open(_DRAFT, "wb") as file:
        file.write(data)
    os.rename(_DRAFT, path)  # atomic on littlefs, also over an existing file


def set_aside(path: str) -> None:
    """This renames a file that cannot be used to `<path>.1`, or to the first such name that is free."""
    number = 1
    while size(f"{path}.{number}") >= 0:
        number += 1
    os.rename(path, f"{path}.{number}")
