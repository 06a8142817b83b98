"""The stick's files as `{path: contents}`. Build, flash, play, site and the tests all start here."""

import hashlib
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path, PurePosixPath

from marblestick import assets, paths
from marblestick.building import making, packing
from marblestick.errors import UserError
from marblestick.files.atomic import write_atomically

Files = dict[str, bytes]

PACKAGES = paths.PACKAGES
STICK_ARCHITECTURE = "xtensawin"
LIBRARY = "marble/maze_library.py"

_LOADER = "marble/packs.py"
_PACKAGE = "marble/__init__.py"
_START_UP = [
    "marble.start",
    "marble.store.store",
    "marble.display.screen",
    "marble.display.text",
    "marble.audio.sound",
    "marble.game",
    "marble.scenes.classic",
]


def stage() -> Files:
    """Return a complete filesystem of sources: `main.py` at the top and the packages beside it."""
    files = {"main.py": paths.main_file().read_bytes()}
    for package in PACKAGES:
        folder = paths.package_dir(package)
        for source in sorted(folder.rglob("*.py")):
            if source.name not in ("manifest.py", "maze_library.py"):
                files[f"{package}/{source.relative_to(folder).as_posix()}"] = source.read_bytes()
    files.update(making.made_in(assets))
    files[LIBRARY] = paths.active_library().read_bytes()
    return files


def modes(sources: Files) -> list[str]:
    """Return the id of every mode: the name of its module in `marble/scenes/`."""
    scenes = [path for path in map(PurePosixPath, sources) if path.match("marble/scenes/*.py")]
    return [path.stem for path in scenes if path.stem != "__init__"]


def parts(sources: Files) -> dict[str, Files]:
    """Split the sources into one part for each mode and each language, and the rest as "shared"."""
    longest_first = sorted(modes(sources), key=len, reverse=True)  # `lab_two` is no part of `lab`
    names = "|".join([*longest_first, r"language_\w+"])
    owner = re.compile(rf"marble/(?:assets/)?({names})[/_.]")
    split: dict[str, Files] = {}
    for path, source in sources.items():
        found = owner.match(path)
        split.setdefault(found[1] if found else "shared", {})[path] = source
    return split


def compiled(sources: Files, architecture: str = STICK_ARCHITECTURE) -> Files:
    """Return the filesystem that is flashed. The game's modules lie in packs, and the owner's beside them.

    `sticks3` and `mazes` are there as loose files too, for other programs. The last file is the one that
    switches a stick over to these packs.
    """
    if _LOADER not in sources:
        return modules(sources, architecture)
    rest = {path: source for path, source in sources.items() if path not in (_LOADER, _PACKAGE)}
    packed = {
        path: source
        for path, source in rest.items()
        if path.endswith(".py") and path.partition("/")[0] in PACKAGES and path != LIBRARY
    }
    packs, mount = _packs(packed, architecture)
    loose = {path: rest[path] for path in rest if not (path in packed and path.startswith("marble/"))}
    return packs | modules(loose | {_PACKAGE: sources[_LOADER] + mount}, architecture)


def modules(sources: Files, architecture: str = STICK_ARCHITECTURE) -> Files:
    """Return the same files with each module as `.mpy`. MicroPython runs `main.py` only as source."""
    compiler = version("mpy-cross").encode()

    def convert(name: str) -> tuple[str, bytes]:
        if name == "main.py" or not name.endswith(".py"):
            return name, sources[name]
        source = sources[name].replace(b"\nif TYPE_CHECKING:", b"\nif False:")  # The compiler drops that.
        key = [compiler, name.encode(), architecture.encode(), source]
        return name[:-2] + "mpy", _cached(key, lambda: _compile(name, source, architecture))

    with ThreadPoolExecutor() as pool:
        return dict(pool.map(convert, sources))


def write_tree(files: Files, folder: Path) -> None:
    """Make `folder` hold exactly `files`."""
    for old in sorted(folder.rglob("*"), reverse=True):
        if old.is_dir():
            if not any(old.iterdir()):
                old.rmdir()
        elif old.relative_to(folder).as_posix() not in files:
            old.unlink()
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)


def _packs(sources: Files, architecture: str) -> tuple[Files, bytes]:
    code: Files = {}
    data: Files = {}
    for path, source in packing.in_import_order(sources, _START_UP).items():
        if not _is_empty_package(path, source):
            is_asset = path.startswith("marble/assets/") or path == "sticks3/bmi270_image.py"
            code[path], data[path] = _split_data(source) if is_asset else (source, b"")
    return packing.pack({name: modules(part, architecture) for name, part in parts(code).items()}, data)


def _is_empty_package(path: str, source: bytes) -> bool:
    return path.endswith("/__init__.py") and bool(re.fullmatch(rb'"""[^"]*"""\s*', source))


def _split_data(source: bytes) -> tuple[bytes, bytes]:
    key = [Path(packing.__file__).read_bytes(), source]
    code, _, data = _cached(key, lambda: b"\0".join(packing.split_data(source))).partition(b"\0")
    return code, data


def _compile(name: str, source: bytes, architecture: str) -> bytes:
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "module.py"), Path(folder, "module.mpy")
        given.write_bytes(source)
        command = [mpy_cross.mpy_cross, f"-march={architecture}", "-s", name, "-o", made, given]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            raise UserError(f"{name} does not compile: {' '.join(result.stderr.split())}")
        return made.read_bytes()


def _cached(key: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    digest = hashlib.sha256(b"\0".join(key)).hexdigest()
    entry = paths.cache_dir() / "build" / digest
    if not entry.exists():
        write_atomically(entry, make())
    return entry.read_bytes()
