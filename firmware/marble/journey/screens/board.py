"""Paints a level's elements, and repaints those that change."""

from micropython import const

from marble.assets.journey_pictures import ELEMENTS
from marble.display.screen import HEIGHT, WIDTH
from marble.display.sprite import Sprite
from marble.display.surface import Surface
from marble.display.woodwork import BoardColours, Painter
from marble.journey.element import Floor
from marble.journey.level import HEIGHT as TILES_DOWN
from marble.journey.level import TILES
from marble.journey.level import WIDTH as TILES_ACROSS
from marble.rules.physics import PITCH_PX, WALL_PX
from marble.ui.race import BOARD_LEFT, BOARD_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.assets.journey_levels import Palette
    from marble.display.screen import Screen
    from marble.journey.element import Element
    from marble.journey.level_run import LevelRun

_PROP_PX = const(15)  # the most that a lively element's picture measures
_LOOKS = const(5)  # at props, in a frame

# The screen as it would be without the props, and room to compose one. One level is shown at a time.
_backdrop = Surface(WIDTH, HEIGHT)
_patch = Surface(_PROP_PX + 1, _PROP_PX)
_stamps = {name: Sprite(picture) for name, picture in ELEMENTS.items()}
_made: "dict[Palette, BoardColours]" = {}


def colours_of(palette: "Palette", floor: "tuple[int, int] | None" = None) -> BoardColours:
    """These are the colours of a world, or of one of the `FLOORS` between its walls. Each is made once."""
    colours = (floor[0], floor[1], palette[2], palette[3]) if floor else palette
    if colours not in _made:
        _made[colours] = BoardColours(*colours)
    return _made[colours]


def _centre(sprite: Sprite, tile: int, frame: int) -> None:
    x = BOARD_LEFT + (tile % TILES_ACROSS * PITCH_PX + WALL_PX + 1 - sprite.width) // 2
    y = BOARD_TOP + (tile // TILES_ACROSS * PITCH_PX + WALL_PX + 1 - sprite.height) // 2
    sprite.place(x, y, frame)


class _Prop(Sprite):
    """A lively element's picture. It is painted on the canvas, so it costs nothing while it is still."""

    def __init__(self, element: "Element") -> None:
        super().__init__(ELEMENTS[element.picture])
        self.element = element
        self.frame = element.look()
        self.layers: list[_Prop] = []  # itself and those that may overlap it, back to front
        _centre(self, element.tile, self.frame)

    def meet(self, props: "list[_Prop]") -> None:
        """`props` are those that lie behind it, and then itself."""
        for other in props:
            if -_PROP_PX <= other.x - self.x <= _PROP_PX and -_PROP_PX < other.y - self.y < _PROP_PX:
                self.layers.append(other)
                if other is not self:
                    other.layers.append(self)

    def repaint(self, screen: "Screen", frame: int) -> None:
        self.frame = frame
        self.place(self.x, self.y, frame)
        self._compose()
        screen.canvas.shapes.blit(_patch.shapes, self.x, self.y)
        screen.send(self.x, self.y, _PROP_PX, _PROP_PX)

    def _compose(self) -> None:
        _patch.left = self.x
        _patch.top = self.y
        _patch.copy(_backdrop)
        for layer in self.layers:
            _patch.draw(layer)


class Scenery:
    def __init__(self, screen: "Screen", run: "LevelRun", palette: "Palette") -> None:
        self._screen = screen
        self._run = run
        self._palette = palette
        self._props: list[_Prop] = []
        self._count = self._turn = 0

    def paint_floor(self) -> "Iterator[None]":
        """The board, with each cell in its own floor, and then the traces."""
        canvas, run = self._screen.canvas, self._run
        wood = Painter(canvas, run.arena, colours_of(self._palette), BOARD_LEFT, BOARD_TOP)
        painters = [wood] * (TILES + TILES_ACROSS + 1)
        for element in run.elements:
            if isinstance(element, Floor):
                floor = colours_of(self._palette, element.colours)
                painter = Painter(canvas, run.arena, floor, BOARD_LEFT, BOARD_TOP)
                for cell in element.cells:
                    painters[cell] = painter
                yield
        for row in range(0, TILES_DOWN, 2):
            for column in range(0, TILES_ACROSS, 2):
                painters[(row + 1) * TILES_ACROSS + column + 1].paint_block(column, row)
            yield
        for element in run.elements:
            for cell, frame in element.traces():
                self._stamp(element.trace, frame, cell)
                yield

    def paint_elements(self) -> "Iterator[None]":
        canvas = self._screen.canvas
        props: list[_Prop] = []
        for element in self._run.elements:
            if element.lively:
                props.append(_Prop(element))
                props[-1].meet(props)
            elif element.picture:
                self._stamp(element.picture, element.look(), element.tile)
            yield
        _backdrop.pixels[:] = canvas.pixels
        for prop in props:
            canvas.draw(prop)
            yield
        self._props, self._count = props, len(props)

    def update(self) -> None:
        """The props take turns and one at most is repainted, so a frame costs no more for having many."""
        looks = _LOOKS if self._count > _LOOKS else self._count
        while looks:
            looks -= 1
            self._turn = (self._turn or self._count) - 1
            prop = self._props[self._turn]
            frame = prop.element.look()
            if frame != prop.frame:
                prop.repaint(self._screen, frame)
                return

    def _stamp(self, picture: str, frame: int, tile: int) -> None:
        _centre(_stamps[picture], tile, frame)
        self._screen.canvas.draw(_stamps[picture])
