"""The built-in worlds, their stored marks, and the form in which the stick lists a level."""

import csv
import io
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from marble.journey.level import Level
from marble.store.save import record_key
from marblestick.journey import drawings
from marblestick.journey.proof import Proof, prove_finished

FOLDER = Path(__file__).parent / "levels"
MARKS_FILE = FOLDER / "marks.csv"
WORLD_LEVELS = 10
_COLUMNS = [
    "world",
    "level",
    "content",
    "finished",
    "falls",
    "difficulty",
    "bronze_ms",
    "silver_ms",
    "gold_ms",
]

Palette = tuple[int, int, int, int]  # for `marble.display.woodwork.BoardColours`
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
    World("Castle", (0x444858, 0x5C6474, 0xB8B0A8, 0x706864)),
    World("Coast", (0x145C5C, 0x207C78, 0xF0DCC8, 0x987C68)),
    World("Arcade", (0x402878, 0x583CA0, 0xE898C8, 0x98508C)),
    World("Foundry", (0x284468, 0x385C88, 0xD08C58, 0x904C28)),
    World("Summit", (0x642030, 0x883444, 0xD8DCE8, 0x80849C)),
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


def marks_row(world: World, proof: Proof) -> list[str]:
    content = record_key(proof.survey.level.content)
    figures = len(proof.finishes), proof.falls, proof.difficulty, *proof.marks
    return [world.name, proof.drawing.name, content, *map(str, figures)]


def marks_text() -> str:
    """What `MARKS_FILE` should hold. The autopilot plays every level for it."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(_COLUMNS)
    for world in WORLDS:
        table.writerows(marks_row(world, prove_finished(drawing)) for drawing in world.drawings())
    return text.getvalue()
