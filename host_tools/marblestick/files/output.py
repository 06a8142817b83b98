"""The one rule for `--out`: a command replaces only what it wrote there itself, and never an input.

To know its own files again, each command leaves a digest of them in the user's data folder. A folder
of files holds its own inventory, so that it can be copied or kept in Git.
"""

import contextlib
import hashlib
import itertools
import json
import os
from collections.abc import Iterable, Mapping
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
    write_atomically(path, data)
    write_atomically(_receipt(path), _digest(command, data))


def free_name(path: Path) -> Path:
    """Return the first free name of `trials.csv`, `trials-2.csv` and so on."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], names) if not os.path.lexists(name))


def write_new(path: Path, data: bytes) -> Path:
    """Write to the first free name, and return it."""
    free = free_name(path)
    write_atomically(free, data)
    return free


def write_folder(files: Mapping[str, bytes], folder: Path, inventory: str) -> None:
    """Write `files`. Replace or remove only those that an earlier call wrote and nobody has changed since."""
    ours = _unchanged_files(folder, inventory)
    changed = [name for name in files if not _holds(folder / name, files[name])]
    for name in changed:
        if name not in ours and (folder / name).exists():
            raise UserError(
                f"{folder / name} is in the way, and is not ours to replace: move it, or use another DIR."
            )
    for name in [inventory, *changed]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name in changed:
        write_atomically(folder / name, files[name])
    for name in ours - files.keys():
        (folder / name).unlink()
        with contextlib.suppress(OSError):  # the folder still holds something
            for parent in Path(name).parents:
                (folder / parent).rmdir()
    digests = {name: _listed_digest(contents) for name, contents in files.items()}
    write_atomically(folder / inventory, json.dumps({"format": 1, "sha256": digests}, indent=1).encode())


def _holds(path: Path, contents: bytes) -> bool:
    return path.is_file() and path.read_bytes() == contents


def _unchanged_files(folder: Path, inventory: str) -> set[str]:
    if not (folder / inventory).exists():
        return set()
    try:
        digests = dict(json.loads((folder / inventory).read_bytes())["sha256"])
        places = {name: (folder / name).resolve() for name in digests}
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{folder / inventory} is not our inventory: move it, or use another DIR.") from None
    return {
        name
        for name, path in places.items()
        if path.is_relative_to(folder.resolve())
        and path.is_file()
        and digests[name] == _listed_digest(path.read_bytes())
    }


def _listed_digest(contents: bytes) -> str:
    """Return a digest that ignores line ends, which Git changes on Windows."""
    return hashlib.sha256(contents.replace(b"\r\n", b"\n")).hexdigest()


def _receipt(path: Path) -> Path:
    return paths.data_dir() / "written" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _digest(command: str, data: bytes) -> bytes:
    return f"{command} {hashlib.sha256(data).hexdigest()}".encode()
