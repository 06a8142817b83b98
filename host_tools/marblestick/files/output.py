"""The one rule for `--out`: a command replaces only what it wrote there itself, and never an input.

To know its own files again, each command leaves a digest of them in the user's data folder.
"""

import hashlib
import itertools
import os
from collections.abc import Iterable
from pathlib import Path

from marblestick import paths
from marblestick.errors import UserError
from marblestick.files.atomic import write_atomically


def is_folder(typed: str) -> bool:
    """Tell whether a name means a folder. Give it as typed, because `Path` drops a closing slash."""
    return typed.endswith(("/", os.sep)) or paths.user_path(typed).is_dir()


def file_path(typed: str) -> Path:
    """Convert an `--out` that must be a file, for argparse."""
    if is_folder(typed):
        raise UserError(f"{typed} is a folder: give --out the name of a file")
    return paths.user_path(typed)


def check(command: str, path: Path, inputs: Iterable[Path] = (), data: bytes = b"") -> None:
    """Refuse a `path` where writing `data` would lose something. Call it before slow work, to fail early."""
    if not path.exists():
        return
    if not path.is_file():
        raise UserError(f"{path} is not an ordinary file: give --out another name")
    if any(source.exists() and path.samefile(source) for source in inputs):
        raise UserError(f"{path} is also read by this command: give --out another name")
    old, receipt = path.read_bytes(), _receipt(path)
    if old not in (b"", data) and not (receipt.exists() and receipt.read_bytes() == _digest(command, old)):
        raise UserError(
            f"{path} is there already, and is not as `marblestick {command}` left it: "
            "give another name, or delete the file first"
        )


def write(command: str, path: Path, data: bytes, inputs: Iterable[Path] = ()) -> None:
    check(command, path, inputs, data)
    for target, contents in (path, data), (_receipt(path), _digest(command, data)):
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, contents)


def write_new(path: Path, data: bytes) -> Path:
    """Write to the first free name of `trials.csv`, `trials-2.csv` and so on, and return it."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    free = next(name for name in itertools.chain([path], names) if not os.path.lexists(name))
    free.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(free, data)
    return free


def _receipt(path: Path) -> Path:
    return paths.data_dir() / "written" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _digest(command: str, data: bytes) -> bytes:
    return f"{command} {hashlib.sha256(data).hexdigest()}".encode()
