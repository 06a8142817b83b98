"""What a world looks like: its board, the pictures of its elements, and the small picture of a level."""

from array import array

import micropython
from micropython import const

from marble.assets import pictures
from marble.assets.journey_art import ELEMENTS, PALETTES
from marble.audio import floors
from marble.display.colours import rgb
from marble.display.sprite import Sprite
from marble.display.woodwork import BoardColours, Painter
from marble.journey.element import Floor
from marble.journey.elements import FLOORS, kind_of
from marble.journey.level import sort_of
from marble.rules.physics import PITCH_PX, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.surface import Surface
    from marble.journey.level import Level
    from marble.journey.level_run import LevelRun
    from marble.viper import object, ptr8, ptr16

_FIRST_FLOOR = const(3)  # in a plan, after the values of an arena's tiles
_GATE = 0xFFD030
_SOUNDS = {
    "meadow": floors.GRASS,
    "castle": floors.STONE,
    "arcade": floors.PLASTIC,
    "foundry": floors.METAL,
    "summit": floors.STONE,
    "clockwork": floors.METAL,
    "expedition": floors.GRASS,
}
# In a small picture, an element with one of these pictures is a dot.
_DOTS = {
    "hole": 0x000000,
    "key": _GATE,
    "switch": _GATE,
    "bumper": 0xFF4838,
    "magnet": 0xFF4838,
    "slider": 0xD8DCE8,
    "turnstile": 0xD8DCE8,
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
        self._palette = palette = PALETTES[world_id]
        self.colour = rgb(palette[0])  # of the world's tiles in the picker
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

    def paint_small(
        self, surface: "Surface", level: "Level", box: "tuple[int, int, int, int]"
    ) -> "Iterator[None]":
        """This job draws a plan of the level in the middle of a box. It leaves out the gem."""
        x, y, width, height = box
        across, down = level.width // 2, level.height // 2
        pitch = min((width - 1) // across, (height - 1) // down) or 1
        across, down = min(width - 1, across * pitch) + 1, min(height - 1, down * pitch) + 1
        x, y = x + (width - across) // 2, y + (height - down) // 2
        plan = bytearray(level.content[: level.width * level.height])
        dots = [(level.start, 0xFFFFFF), (level.goal, 0x50F890)]
        for symbol, tiles in level.groups():
            kind = kind_of(symbol, sort_of(tiles[0], level.width))
            if issubclass(kind, Floor):
                for tile in tiles:
                    plan[tile] = _FIRST_FLOOR + FLOORS.index(kind)
            elif kind.picture in _DOTS:
                dots += [(tile, _DOTS[kind.picture]) for tile in tiles]
        yield
        codes = [self._palette[1], self._palette[2], _GATE] + [kind.colours[1] for kind in FLOORS]
        inks = array("H", [rgb(code) for code in codes])
        draw_plan(surface, plan, inks, (y * surface.width + x, across, down, pitch, level.width))
        for tile, code in dots:
            row, column = divmod(tile, level.width)
            radius = (pitch - 2) // 2
            surface.shapes.ellipse(
                x + column * pitch // 2, y + row * pitch // 2, radius, radius, rgb(code), True
            )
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


@micropython.viper
def draw_plan(surface: object, plan: object, inks: object, layout: object) -> object:
    """A wall is one pixel thick, and where there is none the cell after it shows.

    `layout` is the first pixel, the width and height in pixels, the pixels to a cell, and the plan's width.
    """
    pixels, tiles, colours = ptr16(surface.pixels), ptr8(plan), ptr16(inks)
    first, pitch, width = int(layout[0]), int(layout[3]), int(layout[4])
    across, stride = int(layout[1]), int(surface.width)
    for y in range(int(layout[2])):
        cell = (y // pitch * 2 + 1) * width + 1
        above = 0 if y % pitch else width
        part = 0
        for x in range(across):
            tile = tiles[cell - above - (0 if part else 1)]
            pixels[first + y * stride + x] = colours[tile if tile else tiles[cell]]
            part += 1
            if part == pitch:
                part = 0
                cell += 2
