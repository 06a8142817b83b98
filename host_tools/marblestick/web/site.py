"""The static site as `{path: contents}`, and putting it in a folder that may hold other things."""

import hashlib
import json
from pathlib import Path

from marblestick import staging
from marblestick.errors import UserError
from marblestick.files import write_atomically
from marblestick.sim import runtime
from marblestick.web import notices

INDEX = "index.html"
FOLDER = "marblestick"  # holds all but the index
INVENTORY = f"{FOLDER}/inventory.json"

_HERE = Path(__file__).parent


def lay_out(firmware: staging.Files) -> staging.Files:
    """The site that runs this firmware. Modules end in `.js`, since not every host knows `.mjs`."""
    parts = {path.name: path.read_bytes() for path in sorted((_HERE / "page").glob("[!.]*"))}
    for path in [runtime.STICK_MODULE, *(runtime.interpreter() / name for name in runtime.INTERPRETER_FILES)]:
        parts[path.name.replace(".mjs", ".js")] = path.read_bytes()
    trees = {
        "device": runtime.device_files(),
        "files": firmware | {"bridge.py": (_HERE / "bridge.py").read_bytes()},
    }
    parts["firmware.json"] = json.dumps(trees, default=bytes.decode).encode()
    parts["notices.txt"] = notices.text().encode()
    return {name if name == INDEX else f"{FOLDER}/{name}": contents for name, contents in parts.items()}


def write(site: staging.Files, folder: Path) -> None:
    """Replace or remove only files that an earlier call wrote and that nobody has changed since."""
    ours = _unchanged_files(folder)
    for name, contents in site.items():
        path = folder / name
        if name not in ours and path.exists() and path.read_bytes() != contents:
            raise UserError(f"{path} is in the way, and is not ours to replace: move it, or use another DIR.")
    (folder / FOLDER).mkdir(parents=True, exist_ok=True)
    for name, contents in site.items():
        write_atomically(folder / name, contents)
    for name in ours - site.keys():
        (folder / name).unlink()
    digests = {name: _digest(contents) for name, contents in site.items()}
    write_atomically(folder / INVENTORY, json.dumps({"format": 1, "sha256": digests}, indent=1).encode())


def _unchanged_files(folder: Path) -> set[str]:
    if not (folder / INVENTORY).exists():
        return set()
    try:
        digests = dict(json.loads((folder / INVENTORY).read_bytes())["sha256"])
    except (ValueError, KeyError, TypeError):
        raise UserError(
            f"{folder / INVENTORY} is not a site's inventory: move it, or use another DIR."
        ) from None
    found = {
        path.relative_to(folder).as_posix(): path for path in [folder / INDEX, *folder.glob(f"{FOLDER}/*")]
    }
    return {
        name
        for name, path in found.items()
        if path.is_file() and digests.get(name) == _digest(path.read_bytes())
    }


def _digest(contents: bytes) -> str:
    """Blind to line ends, which Git changes on Windows."""
    return hashlib.sha256(contents.replace(b"\r\n", b"\n")).hexdigest()
