"""A folder of the user's own drawings, as more of Journey. `level check` goes by the same rules."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from marblestick.building.constants import module_source
from marblestick.errors import UserError
from marblestick.journey import drawings, worlds
from marblestick.journey.proof import prove_finished
from marblestick.text import glyphs

MOST_LEVELS = 60
LONGEST_NAME = 20


def own_world(folder: Path) -> dict[str, bytes]:
    """The result is the stick's file for the levels in a folder."""
    listings = []
    for drawing in read_all(level_files(folder)):
        proof = prove_finished(drawing)
        listings.append(
            worlds.listing(shown_name(drawing.name), key_of(drawing), proof.marks, proof.survey.level)
        )
    return own_module(listings)


def level_files(folder: Path) -> list[Path]:
    """A drawing in a file of another type is left out, and named on standard error."""
    for path in sorted(folder.iterdir()):
        if path.is_file() and not drawings.is_level_file(path) and _holds_drawing(path):
            print(f"marblestick: {not_a_level_file(path)}", file=sys.stderr)
    found = drawings.files_in(folder)
    if len(found) > MOST_LEVELS:
        raise UserError(f"{folder} holds {len(found)} levels, and Journey takes up to {MOST_LEVELS} of yours")
    return found


def not_a_level_file(path: Path) -> str:
    return f"{path} is left out of Journey: a level's file name ends in .txt, and does not begin with a dot"


def read_all(files: Iterable[Path], encoding: str | None = None) -> list[drawings.Drawing]:
    """Two levels in one folder may not have the same name, because medals go by it."""
    found: dict[tuple[Path, str], drawings.Drawing] = {}
    for path in files:
        drawing = drawings.read(path, encoding)
        first = found.setdefault((path.parent.resolve(), key_of(drawing)), drawing)
        if not path.samefile(first.path):
            raise UserError(f"{path}: another level is also called {drawing.name}; rename one of the files")
    return list(found.values())


def key_of(drawing: drawings.Drawing) -> str:
    return worlds.medal_key(drawing.name, "own")


def shown_name(name: str) -> str:
    """A long name loses its end, and a character that no font has becomes a question mark."""
    short = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1].rstrip() + "\u2026"
    known = {chr(code) for codes, _ in glyphs.tables(short) for code in codes}
    return "".join(letter if " " <= letter <= "~" or letter in known else "?" for letter in short)


def own_module(listings: Sequence[worlds.Listing]) -> dict[str, bytes]:
    """This is a stored format: every later release must open it. A page's second item is no longer used."""
    size = worlds.WORLD_LEVELS
    pages = tuple(("Your own", (), tuple(listings[at : at + size])) for at in range(0, len(listings), size))
    constants = {"WORLDS": pages, "GLYPHS": glyphs.tables("".join(listing[0] for listing in listings))}
    return {"own/levels.py": module_source("Your own levels.", constants)}


def _holds_drawing(path: Path) -> bool:
    try:
        drawings.read(path)
    except (UserError, OSError):
        return False
    return True
