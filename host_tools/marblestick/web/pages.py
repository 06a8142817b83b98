"""A page of the site, from its source folder to its files."""

import hashlib
import json
import posixpath
from dataclasses import dataclass
from pathlib import Path

from marblestick.staging import Files
from marblestick.text import pages as texts

INDEX = "index.html"
FOLDER = "marblestick"
SHARED = Path(__file__).parent / "shared"


@dataclass(frozen=True)
class Page:
    """The HTML, CSS and JavaScript in `source`, with more `files` that are made or fetched."""

    source: Path
    address: str  # within the site: "" or "name/"
    files: Files
    notices: dict[str, str]  # the licence of each part that others wrote, under a title
    borrows_from: tuple[Path, ...] = ()  # other pages' folders, whose files it may use like shared ones

    def lay_out(self) -> Files:
        """Return the page's files, by their paths in the site.

        All but the index lie in a folder named after its contents, so no browser mixes two releases.
        In the index, `{files}` stands for that folder and `{site}` for the top of the site.
        The folder's `contents.json` lists its files.
        """
        name = self.source.name
        sources = _with_named(_web_files(self.source), [SHARED, *self.borrows_from])
        files = {path.name: path.read_bytes() for path in sources} | self.files
        files |= texts.files(name, [path for path in sources if path.suffix in (".html", ".js")])
        folder = f"{FOLDER}/{name}-{_digest(files)}"
        files["contents.json"] = json.dumps(sorted({*files, "contents.json"} - {INDEX})).encode()
        top = posixpath.relpath("/", f"/{self.address}")
        index = files.pop(INDEX).decode().replace("{files}", posixpath.normpath(f"{top}/{folder}"))
        laid_out = {f"{folder}/{path}": contents for path, contents in files.items()}
        return laid_out | {self.address + INDEX: index.replace("{site}", top).encode()}


def module(value: object) -> bytes:
    """Return a JavaScript module whose default export is this value."""
    return f"export default {json.dumps(value)};\n".encode()


def _web_files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("[!.]*")) if path.suffix in (".css", ".html", ".js", ".svg")]


def _with_named(sources: list[Path], folders: list[Path]) -> list[Path]:
    """Add each file of these folders that one of the sources names, as in `./language.js`."""
    text = b"".join(path.read_bytes() for path in sources)
    taken = {path.name for path in sources}
    offered = [path for folder in folders for path in _web_files(folder) if path.name not in taken]
    more = [path for path in offered if f"/{path.name}".encode() in text]
    return _with_named(sources + more, folders) if more else sources


def _digest(files: Files) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode())
        digest.update(files[name])
    return digest.hexdigest()[:10]
