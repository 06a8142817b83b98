"""The static site: its layout, and writing it to a folder that may hold other things."""

import contextlib
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from marblestick.errors import UserError
from marblestick.files.atomic import write_atomically
from marblestick.staging import Files
from marblestick.stick import mip
from marblestick.web import game, notices, teacher
from marblestick.web.pages import FOLDER, Page

INVENTORY = f"{FOLDER}/inventory.json"


def lay_out(firmware: Files, more_pages: Sequence[Page] = ()) -> Files:
    """Return the site that runs this firmware, as `{path: contents}`."""
    others = [teacher.page(), *more_pages]
    pages = [game.page(firmware, others), *others]
    files = {
        f"{FOLDER}/notices.txt": notices.text(pages).encode(),
        game.WORKER.name: game.WORKER.read_bytes(),
    }
    files |= {f"mip/{path}": contents for path, contents in mip.files(firmware).items()}
    for page in pages:
        files |= page.lay_out()
    return files


def write(site: Files, folder: Path) -> None:
    """Replace or remove only files that an earlier call wrote and that nobody has changed since."""
    ours = _unchanged_files(folder)
    for name, contents in site.items():
        path = folder / name
        if name not in ours and path.exists() and path.read_bytes() != contents:
            raise UserError(f"{path} is in the way, and is not ours to replace: move it, or use another DIR.")
    for name in [INVENTORY, *site]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name, contents in site.items():
        write_atomically(folder / name, contents)
    for name in ours - site.keys():
        (folder / name).unlink()
        with contextlib.suppress(OSError):  # the folder still holds something
            for parent in Path(name).parents:
                (folder / parent).rmdir()
    digests = {name: _digest(contents) for name, contents in site.items()}
    write_atomically(folder / INVENTORY, json.dumps({"format": 1, "sha256": digests}, indent=1).encode())


def _unchanged_files(folder: Path) -> set[str]:
    if not (folder / INVENTORY).exists():
        return set()
    try:
        digests = dict(json.loads((folder / INVENTORY).read_bytes())["sha256"])
        paths = {name: (folder / name).resolve() for name in digests}
    except (ValueError, KeyError, TypeError):
        raise UserError(
            f"{folder / INVENTORY} is not a site's inventory: move it, or use another DIR."
        ) from None
    return {
        name
        for name, path in paths.items()
        if path.is_relative_to(folder.resolve())
        and path.is_file()
        and digests[name] == _digest(path.read_bytes())
    }


def _digest(contents: bytes) -> str:
    """Return a digest that ignores line ends, which Git changes on Windows."""
    return hashlib.sha256(contents.replace(b"\r\n", b"\n")).hexdigest()
