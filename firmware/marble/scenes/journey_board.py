"""Paints a level's elements, and repaints those that change."""

from micropython import const

from marble.arena import PITCH_PX, WALL_PX
from marble.assets.journey_pictures import ELEMENTS
from marble.journey.level import WIDTH as TILES_ACROSS
from marble.scenes.race import BOARD_LEFT, BOARD_TOP
from marble.screen import HEIGHT, WIDTH
from marble.sprite import Sprite
from marble.surface import Surface
from marble.woodwork import Finish, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.journey.element import Element
    from marble.journey.level_run import LevelRun
    from marble.screen import Screen

_PROP_PX = const(15)  # the most that a lively element's picture measures
_LOOKS = const(3)  # at props, in a frame
_TOUCHING = (-TILES_ACROSS - 1, -TILES_ACROSS, 1 - TILES_ACROSS, -1, 0, 1, TILES_ACROSS - 1, TILES_ACROSS, TILES_ACROSS + 1)  # fmt: skip

# The screen as it would be without the props, and room to compose one. One level is shown at a time.
_backdrop = Surface(WIDTH, HEIGHT)
_patch = Surface(_PROP_PX + 1, _PROP_PX)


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


class Scenery:
    def __init__(self, screen: "Screen", run: "LevelRun", palette: "tuple[int, int, int, int]") -> None:
        self._screen = screen
        self._run = run
        self._walls = palette[2:]
        self._stamps: dict[str, Sprite] = {}
        self._props: list[_Prop] = []
        self._turn = 0
        self._resting = False

    def paint_floor(self) -> "Iterator[None]":
        """Over the bare board: the elements' own floors, and then their traces."""
        canvas, run = self._screen.canvas, self._run
        painters = {}
        for element in run.elements:
            floor = element.floor
            if floor:
                if floor not in painters:
                    finish = Finish(floor[0], floor[1], *self._walls)
                    painters[floor] = Painter(canvas, run.arena, finish, BOARD_LEFT, BOARD_TOP)
                painters[floor].paint_block(element.tile % TILES_ACROSS - 1, element.tile // TILES_ACROSS - 1)
                self._stamp(element.picture, element.look(), element.tile)
                yield
        for element in run.elements:
            for picture, frame, tile in element.traces():
                self._stamp(picture, frame, tile)
                yield

    def paint_elements(self) -> "Iterator[None]":
        canvas = self._screen.canvas
        self._props = []
        for element in self._run.elements:
            if element.lively:
                self._props.append(_Prop(element))
            elif not element.floor:
                self._stamp(element.picture, element.look(), element.tile)
            yield
        _backdrop.pixels[:] = canvas.pixels
        order = {prop.element.tile: index for index, prop in enumerate(self._props)}
        for prop in self._props:
            near = [prop.element.tile + step for step in _TOUCHING]
            prop.layers = [self._props[index] for index in sorted(order[at] for at in near if at in order)]
            canvas.draw(prop)
            yield

    def update(self) -> None:
        """The props take turns, and at most one is repainted in two frames, however many there are."""
        looks = 0 if self._resting else min(_LOOKS, len(self._props))
        self._resting = False
        while looks and not self._resting:
            looks -= 1
            self._turn = (self._turn + 1) % len(self._props)
            prop = self._props[self._turn]
            frame = prop.element.look()
            if frame != prop.frame:
                prop.frame = frame
                prop.place(prop.x, prop.y, frame)
                self._repaint(prop)
                self._resting = True

    def _repaint(self, prop: _Prop) -> None:
        _patch.left = prop.x & ~1
        _patch.top = prop.y
        _patch.copy(_backdrop)
        _compose(prop)
        self._screen.canvas.shapes.blit(_patch.shapes, _patch.left, prop.y)
        self._screen.send(prop.x, prop.y, _PROP_PX, _PROP_PX)

    def _stamp(self, picture: str, frame: int, tile: int) -> None:
        if picture not in self._stamps:
            self._stamps[picture] = Sprite(ELEMENTS[picture])
        _centre(self._stamps[picture], tile, frame)
        self._screen.canvas.draw(self._stamps[picture])


def _compose(prop: _Prop) -> None:
    for layer in prop.layers:
        _patch.draw(layer)
