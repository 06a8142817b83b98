"""What the editor's page is built with: the rules as files, and the facts that it shows."""

from pathlib import Path
from typing import Any

from marble.journey.level import HEIGHT, WIDTH
from marblestick.journey import worlds
from marblestick.journey.rules import design, reading, stored, style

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
