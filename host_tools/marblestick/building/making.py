"""The runner of the makers in `assets`. Each runs only when something that it read has changed.

A maker runs in a process of its own, which notes every file of ours that it imports, opens or lists.
"""

import hashlib
import importlib
import os
import pickle
import pkgutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any

from filelock import FileLock

from marblestick import paths
from marblestick.errors import UserError
from marblestick.files.atomic import write_atomically

_LIBRARIES = ("babel", "font-roboto", "noto-cjk-sans-otc", "numpy", "pillow")


def made_in(package: ModuleType) -> dict[str, bytes]:
    """Return the files of every maker in a package. Builds that start together wait for the first one."""
    names = [f"{package.__name__}.{found.name}" for found in pkgutil.iter_modules(package.__path__)]
    with FileLock(paths.cache_dir() / "assets.lock"), ThreadPoolExecutor(os.cpu_count()) as pool:
        return {path: contents for files in pool.map(made_by, names) for path, contents in files.items()}


def made_by(maker: str) -> dict[str, bytes]:
    """Return the files of the maker with that module name."""
    key = hashlib.sha256(f"{maker} {paths.PACKAGE} {_library_versions()}".encode()).hexdigest()
    entry = paths.cache_dir() / "assets" / key
    if entry.exists():
        inputs, files = pickle.loads(entry.read_bytes())
        if all(_digest(path) == digest for path, digest in inputs.items()):
            return dict(files)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-m", __name__, maker], stdout=subprocess.PIPE, env=environment)
    done.check_returncode()
    inputs, files = pickle.loads(done.stdout)
    if isinstance(files, UserError):
        raise files
    write_atomically(entry, done.stdout)
    return dict(files)


@cache
def _library_versions() -> list[str]:
    return [version(name) for name in _LIBRARIES]


def _digest(path: str) -> bytes | None:
    if os.path.isdir(path):
        return hashlib.sha256(repr(sorted(set(os.listdir(path)) - {"__pycache__"})).encode()).digest()
    return hashlib.sha256(Path(path).read_bytes()).digest() if os.path.exists(path) else None


def _make(maker: str) -> tuple[dict[str, bytes | None], dict[str, bytes] | UserError]:
    """Return the digest of each input, and the files."""
    read: set[str] = set()

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "os.listdir", "os.scandir") and isinstance(arguments[0], str | Path):
            importing = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
            read.update(() if importing else [os.path.abspath(arguments[0])])

    sys.addaudithook(note)
    try:
        files: dict[str, bytes] = getattr(importlib.import_module(maker), "modules", dict)()
    except UserError as error:
        return {}, error
    read.update(str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    ours = (str(paths.PACKAGE), *(str(paths.package_dir(name)) for name in paths.PACKAGES))
    inputs = [path for path in read if path.startswith(ours) and "__pycache__" not in path]
    return {path: _digest(path) for path in [*inputs, str(sys.modules[maker].__file__)]}, files


if __name__ == "__main__":
    pickle.dump(_make(sys.argv[1]), sys.stdout.buffer)
