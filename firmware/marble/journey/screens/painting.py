"""What a world looks like: its board, and the pictures of its elements."""

from marble.assets import pictures
from marble.assets.journey_art import ELEMENTS
from marble.audio import floors
from marble.display.sprite import Sprite
from marble.journey.screens.terrain import Terrain, centre

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.surface import Surface
    from marble.journey.level_run import LevelRun

_TERRAIN = Terrain()
_SOUNDS = {
    "meadow": floors.GRASS,
    "castle": floors.STONE,
    "arcade": floors.PLASTIC,
    "foundry": floors.METAL,
    "summit": floors.STONE,
    "clockwork": floors.METAL,
    "expedition": floors.GRASS,
}


class Art:
    """The art of one world. `prepare` makes what is slow to make, so that each level opens sooner."""

    def __init__(self, world_id: str) -> None:
        self.world_id = world_id
        self.floor = _SOUNDS.get(world_id, floors.WOOD)  # how it sounds
        self._stamps: dict[str, Sprite] = {}

    def prepare(self) -> "Iterator[None]":
        yield from _TERRAIN.load(self.world_id)
        self._stamps["hole"] = Sprite(_TERRAIN.hole)

    def picture(self, name: str) -> "tuple[int, int, bytes]":
        """`name` is an `Element.picture` or `trace`, or "number" for the digits that elements show."""
        return ELEMENTS[name]

    def paint(self, board: "Surface", run: "LevelRun") -> "Iterator[None]":
        """This job paints all that never changes: floors, walls, traces, both ends and still elements."""
        yield from self.prepare()
        yield from _TERRAIN.paint(board, run)
        width = run.arena.width
        for element in run.elements:
            for cell, frame in element.traces():
                self._stamp(board, element.trace, cell, width, frame)
                yield
        for picture, cell in (pictures.START, run.start), (pictures.GOAL, run.goal):
            mark = Sprite(picture)
            centre(mark, cell, width, 0)
            board.draw(mark)
        for element in run.elements:
            if element.picture and not element.animated:
                self._stamp(board, element.picture, element.tile, width, element.look())
                yield

    def _stamp(self, board: "Surface", name: str, tile: int, width: int, frame: int) -> None:
        if name not in self._stamps:
            self._stamps[name] = Sprite(self.picture(name))
        centre(self._stamps[name], tile, width, frame)
        board.draw(self._stamps[name])
