"""What a world looks like: its board, and the pictures of its elements."""

from marble.assets import pictures
from marble.assets.journey_art import ELEMENTS
from marble.audio import floors
from marble.display.sprite import Sprite
from marble.journey.screens.stamps import stamp_tiles
from marble.journey.screens.terrain import Terrain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.surface import Surface
    from marble.journey.level_run import LevelRun

_SOUNDS = {
    "meadow": floors.GRASS,
    "castle": floors.STONE,
    "arcade": floors.PLASTIC,
    "foundry": floors.METAL,
    "summit": floors.STONE,
    "clockwork": floors.METAL,
    "expedition": floors.GRASS,
}

_element_pictures: "dict[str, tuple[int, int, bytes]]" = {}  # those that a level has needed so far


class Art:
    """The art of one world."""

    def __init__(self, world_id: str) -> None:
        self.world_id = world_id
        self.floor = _SOUNDS.get(world_id, floors.WOOD)  # how it sounds
        self._terrain = Terrain(world_id)
        self._pictures = {"hole": self._terrain.hole, "start": pictures.START, "goal": pictures.GOAL}

    def picture(self, name: str) -> "tuple[int, int, bytes]":
        """Return an `Element.picture` or `trace` by its name. "number" gives the digits."""
        if name in ELEMENTS and name not in _element_pictures:
            _element_pictures[name] = ELEMENTS[name]()
        return self._pictures.get(name) or _element_pictures[name]

    def paint(self, board: "Surface", run: "LevelRun") -> "Iterator[None]":
        """Paint all that never changes: floors, walls, traces, both ends and still elements, as a job."""
        yield from self._terrain.paint(board, run)
        traces: dict[str, list[tuple[int, int]]] = {}
        stills = {"start": [(run.start, 0)], "goal": [(run.goal, 0)]}
        for element in run.elements:
            if element.trace:
                traces.setdefault(element.trace, []).extend(element.traces())
                yield
            if element.picture and not element.animated:
                stills.setdefault(element.picture, []).append((element.tile, element.look()))
        for layer in traces, stills:
            for name in sorted(layer):
                yield from stamp_tiles(board, run.arena.width, Sprite(self.picture(name)), layer[name])
