"""The built-in worlds, their stored marks, and the form in which the stick lists a level."""

import csv
import io
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from marble.journey.level import Level
from marble.save import record_key
from marblestick.journey import drawings
from marblestick.journey.proof import prove

FOLDER = Path(__file__).parent / "levels"
MARKS_FILE = FOLDER / "marks.csv"
WORLD_LEVELS = 10

Palette = tuple[int, int, int, int]  # for `marble.woodwork.Finish`
Marks = tuple[int, int, int]
Listing = tuple[str, str, Marks, bytes]


@dataclass(frozen=True)
class World:
    name: str
    palette: Palette

    def drawings(self) -> list[drawings.Drawing]:
        (folder,) = FOLDER.glob(f"*-{self.name.lower()}")
        return [drawings.read(path) for path in drawings.files_in(folder)]


WORLDS = (
    World("Meadow", (0x40601C, 0x5C8028, 0xE8D8A0, 0x948448)),
    World("Castle", (0x343844, 0x4C5260, 0xB0ACA8, 0x6C6868)),
    World("Coast", (0x104850, 0x1C666C, 0xF0E8D8, 0x94887C)),
    World("Arcade", (0x302060, 0x483084, 0x70D0E0, 0x34789C)),
    World("Foundry", (0x203450, 0x304C70, 0xE09058, 0x904C28)),
    World("Summit", (0x501824, 0x782834, 0xE8C060, 0x98702C)),
)


def listing(name: str, level: Level, marks: Marks, owner: str) -> Listing:
    """Medals go by the level's name, so they outlast a change to its drawing or its place. Do not rename."""
    letters = "".join(part for part in unicodedata.normalize("NFKD", name) if not unicodedata.combining(part))
    shown = letters.encode("ascii", "replace").decode()[: drawings.LONGEST_NAME]
    return shown, f"{owner}/{quote(name.casefold().replace(' ', '-'))}", marks, level.content


def stored_marks() -> dict[str, Marks]:
    """By the level's name."""
    with MARKS_FILE.open(encoding="utf-8", newline="") as file:
        return {
            row["level"]: (int(row["bronze_ms"]), int(row["silver_ms"]), int(row["gold_ms"]))
            for row in csv.DictReader(file)
        }


def marks_text(worlds: tuple[World, ...] = WORLDS) -> str:
    """What `MARKS_FILE` should hold. The autopilot plays every level for it."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow("world level content finished falls difficulty bronze_ms silver_ms gold_ms".split())
    for world in worlds:
        for drawing in world.drawings():
            proof = prove(drawing)
            content = record_key(proof.survey.level.content)
            figures = len(proof.finishes), proof.falls, proof.difficulty, *proof.marks
            table.writerow([world.name, drawing.name, content, *figures])
    return text.getvalue()
