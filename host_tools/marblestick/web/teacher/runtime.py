"""The Python that the teacher's page runs: Pyodide, our report, and their libraries."""

import ast
import functools
import hashlib
import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from marblestick import paths
from marblestick.building import npm
from marblestick.files.atomic import write_atomically
from marblestick.staging import Files
from marblestick.text import catalogue
from marblestick.web.notices import mit_licence

PYODIDE = npm.Package(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
_LICENCES = npm.Package(
    "spdx-license-list", "6.12.0", "54cc8d13086187333ca1457c8edaa06d9a412144f076aa7f7c1b59c4f3b0a1ef"
)
_LIBRARIES = ("chardet", "et_xmlfile", "openpyxl")
_OUR_FILES = {
    "marble": "__init__.py rules/__init__.py rules/const.py lab/*.py",
    "mazes": "**/*.py",
    "marblestick": "__init__.py errors.py files/__init__.py files/decoding.py text/__init__.py"
    " report/*.py report/*.css"
    " workshop/__init__.py workshop/artwork.py workshop/rated_maze.py"
    " workshop/formats/__init__.py workshop/formats/svg.py"
    " web/__init__.py web/teacher/class_file.py web/teacher/desk.py web/teacher/planning.py"
    " web/teacher/roll.py web/teacher/sources.py",
}
_PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"
_PYODIDE_NOTICE = f"""\
Pyodide's source is at https://github.com/pyodide/pyodide/tree/{PYODIDE.version}. It is built with Emscripten
and holds CPython, whose notices follow. https://docs.python.org/3/license.html gives those of the libraries
within CPython.

"""


@functools.cache
def files() -> Files:
    """Return what the worker loads. Modules end in `.js`, since not every host knows `.mjs`."""
    lock = {"info": json.loads(PYODIDE.read("pyodide-lock.json"))["info"], "packages": {}}
    ours = sources()
    return {
        "pyodide/pyodide.js": PYODIDE.read("pyodide.mjs"),
        "pyodide/pyodide.asm.js": _loader(),
        "pyodide/pyodide.asm.wasm": PYODIDE.read("pyodide.asm.wasm"),
        "pyodide/python_stdlib.zip": _standard_library(ours),
        "pyodide/pyodide-lock.json": json.dumps(lock).encode(),
        "desk.zip": _zip(ours),
    }


def sources() -> Files:
    """Return every file that `desk` needs besides the standard library."""
    found = {f"languages/{tag}.mo": catalogue.compiled(tag) for tag in catalogue.tags()[1:]}
    found["marblestick/web/teacher/__init__.py"] = b""  # the real one builds the page
    for package, patterns in _OUR_FILES.items():
        folder = paths.PACKAGE if package == "marblestick" else paths.package_dir(package)
        for path in (path for pattern in patterns.split() for path in folder.glob(pattern)):
            found[f"{package}/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
    for name in _LIBRARIES:
        found |= _installed(name, "*.py", "*.bin")
    return found


def licence(name: str) -> str:
    """Return the text of a licence by its SPDX name, for a part whose package has no copy of it."""
    return str(json.loads(_LICENCES.read(f"licenses/{name}.json"))["licenseText"])


def notices() -> dict[str, str]:
    return {
        "Pyodide": _PYODIDE_NOTICE + licence("MPL-2.0"),
        "CPython, copyright Python Software Foundation": licence("Python-2.0.1"),
        "Emscripten": mit_licence("Copyright (c) 2010-2014 Emscripten authors"),
        **{name: b"\n".join(_installed(name, "LICEN[CS]E*").values()).decode() for name in _LIBRARIES},
    }


def _standard_library(ours: Files) -> bytes:
    """Return it with bytecode for what we import. Python then starts in 0.9 s of CPU time, and not 2.5."""
    at_start = (source for path, source in ours.items() if _is_loaded_at_start(path))
    imports = {name for source in at_start for name in _imports(source)}
    names = sorted(name for name in imports if name.partition(".")[0] in sys.stdlib_module_names)
    script = Path(__file__).with_name("precompile.mjs").read_bytes()
    made = paths.cache_dir() / "pyodide" / hashlib.sha256(f"{PYODIDE} {names}".encode() + script).hexdigest()
    if not made.exists():
        with tempfile.TemporaryDirectory() as scratch:
            for name in _PYODIDE_FILES.split():
                Path(scratch, name).write_bytes(PYODIDE.read(name))
            Path(scratch, "precompile.mjs").write_bytes(script)
            subprocess.run([npm.program("node"), "precompile.mjs", *names], cwd=scratch, check=True)
            made.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(made, Path(scratch, "python_stdlib.zip").read_bytes())
    return made.read_bytes()


def _is_loaded_at_start(path: str) -> bool:
    return path.endswith(".py") and not path.startswith(_LIBRARIES)


def _imports(source: bytes) -> Iterator[str]:
    """Yield the names that a module imports at its top. Some may be no module, as in `json.loads`."""
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import):
            yield from (each.name for each in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield from (f"{statement.module}.{each.name}" for each in statement.names)


def _loader() -> bytes:
    """Return Pyodide's loader, made to call C functions through JavaScript on Safari.

    Safari on iPadOS 18 has crashed in the WebAssembly GC code that Pyodide uses otherwise
    (https://github.com/pyodide/pyodide/issues/5670). Pyodide does without that code if making it fails.
    """
    start = b"function getWasmTrampolineModule(){"
    is_safari = rb"/AppleWebKit/.test(navigator.userAgent)&&!/Chrome\//.test(navigator.userAgent)"
    return PYODIDE.patched("pyodide.asm.mjs", {start: start + b"if(%s)throw new Error();" % is_safari})


@functools.cache
def _installed(library: str, *patterns: str) -> Files:
    listed = distribution(library).files or []
    return {
        file.as_posix(): Path(file.locate()).read_bytes() for file in listed if any(map(file.match, patterns))
    }


def _zip(contents: Files) -> bytes:
    """Pack the files without dates, so that the same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(contents):
            archive.writestr(zipfile.ZipInfo(name), contents[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()
