"""The built-in worlds, and their stored marks."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from marble.store.save import record_key
from marblestick.errors import UserError
from marblestick.journey import constant_tilt, drawings
from marblestick.journey.proof import Proof, prove
from marblestick.journey.rules.stored import key_for
from marblestick.text import later

FOLDER = Path(__file__).parent / "levels"
MARKS_FILE = FOLDER / "marks.csv"
WORLD_LEVELS = 10
_COLUMNS = "world,level,content,finished,falls,difficulty,bronze_ms,silver_ms,gold_ms"

Marks = tuple[int, ...]  # for bronze, silver and gold, in ms


@dataclass(frozen=True)
class World:
    name: str

    @property
    def id(self) -> str:
        return self.name.lower()

    def drawings(self) -> list[drawings.Drawing]:
        (folder,) = FOLDER.glob(f"*-{self.id}")
        return [drawings.read(path, "ascii") for path in drawings.files_in(folder)]


WORLDS = (
    World(later("Meadow")),
    World(later("Castle")),
    World(later("Coast")),
    World(later("Arcade")),
    World(later("Foundry")),
    World(later("Summit")),
    World(later("Clockwork")),
    World(later("Expedition")),
)


def medal_key(name: str, owner: str) -> str:
    return key_for(name.casefold(), owner)


def stored_marks() -> dict[str, Marks]:
    """Return each level's marks, by its name."""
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
    """Return what `MARKS_FILE` should hold. The autopilot plays every level for it."""
    stored = MARKS_FILE.read_text(encoding="utf-8") if MARKS_FILE.exists() else ""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(_COLUMNS.split(","))
    for world in WORLDS:
        for index, drawing in enumerate(world.drawings()):
            proof = prove(drawing)
            if not proof.finishes:
                raise UserError(f"{drawing.path} needs marks. {proof.failure()}")
            if index and record_key(proof.survey.level.content) not in stored:
                _refuse_constant_tilt(proof)
            table.writerow(marks_row(world, proof))
    return text.getvalue()


def _refuse_constant_tilt(proof: Proof) -> None:
    """Raise UserError if one tilt earns a medal. The search takes seconds."""
    for degrees, size, _ in constant_tilt.wins(proof.survey.level, proof.marks[0], every_degrees=1):
        raise UserError(
            f"{proof.drawing.path}: a constant tilt of {size} g at {degrees} degrees earns a medal"
        )
