"""What a world looks like: its board, and the pictures of its elements."""

from marble.assets import pictures
from marble.assets.journey_art import ELEMENTS, PALETTES
from marble.audio import floors
from marble.display.sprite import Sprite
from marble.display.woodwork import BoardColours, Painter
from marble.journey.element import Floor
from marble.journey.elements import FLOORS
from marble.rules.physics import PITCH_PX, WALL_PX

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


def centre(sprite: Sprite, tile: int, width: int, frame: int) -> None:
    """This places a sprite on the middle of a tile, on a board that is `width` tiles wide."""
    x = (tile % width * PITCH_PX + WALL_PX + 1 - sprite.width) // 2
    y = (tile // width * PITCH_PX + WALL_PX + 1 - sprite.height) // 2
    sprite.place(x, y, frame)


class Art:
    """The art of one world. `prepare` makes what is slow to make, so that each level opens sooner."""

    def __init__(self, world_id: str) -> None:
        self.world_id = world_id
        self._palette = PALETTES[world_id]
        self.floor = _SOUNDS.get(world_id, floors.WOOD)  # how it sounds
        self._colours: dict[tuple[int, int], BoardColours] = {}
        self._stamps: dict[str, Sprite] = {}

    def prepare(self) -> "Iterator[None]":
        for floor in [self._palette[:2]] + [kind.colours for kind in FLOORS]:
            self._colours_of(floor)
            yield

    def picture(self, name: str) -> "tuple[int, int, bytes]":
        """`name` is an `Element.picture` or `trace`, or "number" for the digits that elements show."""
        return ELEMENTS[name]

    def paint(self, board: "Surface", run: "LevelRun") -> "Iterator[None]":
        """This job paints all that never changes: floors, walls, traces, both ends and still elements."""
        yield from self._paint_floor(board, run)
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

    def _paint_floor(self, board: "Surface", run: "LevelRun") -> "Iterator[None]":
        arena = run.arena
        plain = Painter(board, arena, self._colours_of(self._palette[:2]), 0, 0)
        painters = [plain] * (len(arena.tiles) + arena.width + 1)
        for element in run.elements:
            if isinstance(element, Floor):
                painter = Painter(board, arena, self._colours_of(element.colours), 0, 0)
                for cell in element.cells:
                    painters[cell] = painter
                yield
        for row in range(0, arena.height, 2):
            for column in range(0, arena.width, 2):
                painters[(row + 1) * arena.width + column + 1].paint_block(column, row)
                if not column & 15:
                    yield

    def _colours_of(self, floor: "tuple[int, int]") -> BoardColours:
        if floor not in self._colours:
            self._colours[floor] = BoardColours(floor[0], floor[1], self._palette[2], self._palette[3])
        return self._colours[floor]

    def _stamp(self, board: "Surface", name: str, tile: int, width: int, frame: int) -> None:
        if name not in self._stamps:
            self._stamps[name] = Sprite(self.picture(name))
        centre(self._stamps[name], tile, width, frame)
        board.draw(self._stamps[name])
