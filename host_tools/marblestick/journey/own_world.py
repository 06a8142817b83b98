"""A folder of the user's own drawings, as more of Journey. `level check` goes by the same rules."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from marblestick.errors import UserError, warn
from marblestick.journey import drawings
from marblestick.journey.proof import prove
from marblestick.journey.rules import stored
from marblestick.journey.rules.stored import MOST_LEVELS
from marblestick.text import glyphs


def own_world(folder: Path, encoding: str | None = None) -> dict[str, bytes]:
    """Return the stick's files for the levels in a folder."""
    found = read_all(level_files(folder), encoding)
    return dict(own_file(drawing, _marks(drawing), order) for order, drawing in enumerate(found))


def own_file(drawing: drawings.Drawing, marks: Sequence[int], order: int) -> tuple[str, bytes]:
    """Return the path and the contents of a level's file."""
    name, key = shown_name(drawing.name), key_of(drawing)
    tables = [
        (codes, [(side, above, list(advances), cells.decode()) for side, above, advances, cells in sheets])
        for codes, sheets in glyphs.tables(name)
    ]
    label = {"key": key, "name": name, "glyphs": tables}
    return stored.path_of(key), stored.file_of(drawing.design, drawing.level, marks, label, order)


def level_files(folder: Path) -> list[Path]:
    """Return the folder's levels. Name on standard error each drawing in a file of another type."""
    for path in sorted(folder.iterdir()):
        if path.is_file() and not drawings.is_level_file(path) and _holds_drawing(path):
            warn(not_a_level_file(path))
    found = drawings.files_in(folder)
    if len(found) > MOST_LEVELS:
        raise UserError(f"{folder} holds {len(found)} levels, and Journey takes up to {MOST_LEVELS} of yours")
    return found


def not_a_level_file(path: Path) -> str:
    return f"{path} is left out of Journey: a level's file name ends in .txt, and does not begin with a dot"


def unread_notes(drawing: drawings.Drawing) -> list[str]:
    return [
        f"{drawing.path}, line {line}: this note has no effect; `marblestick level new` explains the notes"
        for line in drawing.reading.unread_lines
    ]


def read_all(files: Iterable[Path], encoding: str | None = None) -> list[drawings.Drawing]:
    """Read the drawings. Refuse two of one name in one folder, because medals go by the name."""
    found: dict[tuple[Path, str], drawings.Drawing] = {}
    for path in files:
        drawing = drawings.read(path, encoding)
        first = found.setdefault((path.parent.resolve(), key_of(drawing)), drawing)
        if not path.samefile(first.path):
            raise UserError(f"{path}: another level is also called {drawing.name}; rename one of the files")
    return list(found.values())


def key_of(drawing: drawings.Drawing) -> str:
    return stored.key_for(drawing.name.casefold())


def shown_name(name: str) -> str:
    """Return the name as the stick shows it: shortened, and with ? for each character that no font has."""
    short = stored.shortened(name)
    known = {chr(code) for codes, _ in glyphs.tables(short) for code in codes}
    return "".join(letter if " " <= letter <= "~" or letter in known else "?" for letter in short)


def _marks(drawing: drawings.Drawing) -> Sequence[int]:
    """Return the maker's marks, or else the autopilot's, or else none."""
    for note in unread_notes(drawing):
        warn(note)
    if drawing.design.gold_ms:
        return drawing.design.marks()
    proof = prove(drawing)
    if not proof.finishes:
        warn(f"{drawing.path} gives only a tick, and no medals. {proof.failure()}")
    return proof.marks


def _holds_drawing(path: Path) -> bool:
    try:
        drawings.read(path)
    except (UserError, OSError):
        return False
    return True
