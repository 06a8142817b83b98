"""What the editor's page is built with: the rules as files, and the facts that it shows."""

from pathlib import Path
from typing import Any

from marble.journey.element import NEVER
from marble.journey.elements import KINDS
from marble.journey.level import HEIGHT, WIDTH
from marblestick.journey import worlds
from marblestick.journey.rules import design, reading, stored, style
from marblestick.journey.rules.board import id_of

LOOKS = list(design.LOOKS)
LIMITS = {
    "leastAcross": WIDTH // 2,
    "leastDown": HEIGHT // 2,
    "mostCells": design.MOST_CELLS,
    "longestName": stored.LONGEST_NAME,
    "largestFile": reading.LARGEST_FILE,
}


def modules() -> dict[str, bytes]:
    """Return the Python that the page runs beside the firmware. None of it goes on a stick."""
    here = Path(__file__).parent
    sources = [here.parent / "__init__.py", here / "__init__.py"]
    sources += [*sorted(here.glob("rules/*.py")), *sorted(here.glob("device/*.py"))]
    return {path.relative_to(here.parents[1]).as_posix(): path.read_bytes() for path in sources}


def built_in() -> list[dict[str, Any]]:
    """Return each world, with its levels as designs in its own look and tune."""
    return [
        {
            "id": world.id,
            "name": world.name,
            "levels": [
                design.Design(drawing.name, style.tidied(drawing.design.rows), world.id, world.id).data()
                for drawing in world.drawings()
            ],
        }
        for world in worlds.WORLDS
    ]


def palette() -> list[dict[str, Any]]:
    """Return all that can stand on a board, each with the sort of tile that takes it."""
    rows: list[tuple[str, str, str, str, int | None]] = [
        (design.START, "cell", "start", "start", 1),
        (design.GOAL, "cell", "goal", "goal", 1),
        ("-|", "edge", "wall", "wall", None),
        (design.BLOCK, "cell", "block", "solid block", None),
    ]
    for kind in KINDS:
        most = None if kind.most == NEVER else kind.most
        rows.append((kind.symbols, design.SORTS[kind.stands_on], id_of(kind), kind.legend, most))
    return [dict(zip(("symbols", "on", "id", "legend", "most"), row, strict=True)) for row in rows]
