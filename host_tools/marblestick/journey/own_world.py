"""A folder of the user's own drawings, as more of Journey."""

from pathlib import Path

from marblestick.constants import module_source
from marblestick.errors import UserError
from marblestick.journey import drawings
from marblestick.journey.proof import prove_finished
from marblestick.journey.worlds import WORLD_LEVELS, Listing, listing

MOST_LEVELS = 60
PALETTE = (0x5C4430, 0x806044, 0xF0E0C0, 0xA08C6C)


def own_world(folder: Path) -> dict[str, bytes]:
    """The stick's files for them."""
    listings: dict[str, Listing] = {}
    for path in level_files(folder):
        drawing = drawings.read(path)
        proof = prove_finished(drawing)
        entry = listing(drawing.name, proof.survey.level, proof.marks, "own")
        if listings.setdefault(entry[1], entry) is not entry:
            raise UserError(f"{path}: another level is also called {drawing.name}; rename one of the files")
    return own_module(list(listings.values()))


def level_files(folder: Path) -> list[Path]:
    found = drawings.files_in(folder)
    if len(found) > MOST_LEVELS:
        raise UserError(f"{folder} holds {len(found)} levels, and Journey takes up to {MOST_LEVELS} of yours")
    return found


def own_module(listings: list[Listing]) -> dict[str, bytes]:
    pages = [tuple(listings[first : first + WORLD_LEVELS]) for first in range(0, len(listings), WORLD_LEVELS)]
    worlds = tuple(("Your own", PALETTE, page) for page in pages)
    return {"marble/assets/own_levels.py": module_source("Your own levels.", {"WORLDS": worlds})}
