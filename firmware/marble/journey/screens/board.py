"""A level's board on the screen: it is painted once, and then only the elements that change are repainted."""

from micropython import const

from marble.assets import ball as ball_pictures
from marble.display.ball_sprite import BallSprite
from marble.display.scrolling import ScrollingView, rows_under
from marble.display.sprite import OPAQUE, Sprite
from marble.display.surface import Surface
from marble.journey.elements.mover import Mover
from marble.journey.level import WIDTH
from marble.journey.screens.painting import centre
from marble.rules.physics import PITCH_PX, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.screen import Screen
    from marble.journey.element import Element
    from marble.journey.level import Level
    from marble.journey.level_run import LevelRun
    from marble.journey.screens.painting import Art

_LOOKS = const(5)  # at props, in one update
_STRIDE_PX = const(5)  # the furthest that a picture shifts in one repaint
_SQUARE_BITS = const(5)  # props find their neighbours through squares of 32 pixels


def _pixels(tiles: int) -> int:
    return tiles // 2 * PITCH_PX + WALL_PX


class Board:
    """One board serves every level in turn, so that opening a level leaves no large garbage."""

    def __init__(self, screen: "Screen") -> None:
        self.view = ScrollingView(screen, BallSprite(ball_pictures.GHOST, 0, 0), _pixels(WIDTH))
        self.still = Surface(1, 1)  # the board without its props
        self.movers, self.others = _Turns(), _Turns()
        self._memory = bytearray(2)
        self._patches: dict[tuple[int, int], tuple[Surface, list[memoryview]]] = {}

    def make_room(self, level: "Level") -> None:
        """This takes the memory that the level will need. That can be slow, so the picker does it early."""
        size = 2 * _pixels(level.width) * _pixels(level.height)
        if size > len(self._memory):
            self._memory = bytearray(size)
            self.view.backdrop.load(Surface(1, 1, self._memory))

    def paint(self, run: "LevelRun", art: "Art") -> "Iterator[None]":
        self.make_room(run.level)
        width, height = run.arena.width_px, run.arena.height_px
        pixels = memoryview(self._memory)[: 2 * width * height]
        self.still = Surface(width, height, pixels)  # type: ignore[arg-type]
        yield from art.paint(self.still, run)
        self.view.load(self.still)
        self.movers, self.others = _Turns(), _Turns()
        squares: dict[int, list[_Prop]] = {}
        for order, element in enumerate(run.elements):
            if element.animated:
                prop = _Prop(self, element, art, order)
                prop.meet(squares)
                (self.movers if isinstance(element, Mover) else self.others).add(prop)
                yield
        for prop in self.movers.props + self.others.props:
            prop.compose(prop.x, prop.y)
            self.view.backdrop.paste(prop.patch.left, prop.patch.top, prop.rows)
            yield

    def patch(self, width: int, height: int) -> "tuple[Surface, list[memoryview]]":
        """Props of one size share a surface to be composed on. The result is that, and its rows."""
        size = (width + 3) // 4 * 4, height
        if size not in self._patches:
            patch = Surface(*size)
            self._patches[size] = patch, rows_under(patch, patch)
        return self._patches[size]


class _Turns:
    """Props take turns, and one at most is repainted in an update, so having many costs a frame no more."""

    def __init__(self) -> None:
        self.props: list[_Prop] = []
        self.count = self._turn = 0

    def add(self, prop: "_Prop") -> None:
        self.props.append(prop)
        self.count += 1

    def update(self) -> bool:
        """The result is whether one was repainted."""
        looks = _LOOKS if self.count > _LOOKS else self.count
        while looks:
            looks -= 1
            self._turn = (self._turn or self.count) - 1
            prop = self.props[self._turn]
            element = prop.element
            frame = element.look()
            if frame != prop.frame or element.number != prop.number or element.shift != prop.shift:
                prop.repaint(frame)
                return True
        return False


class _Prop(Sprite):
    """A prop is an animated element's picture. It is painted on the board, and costs nothing at rest."""

    def __init__(self, board: Board, element: "Element", art: "Art", order: int) -> None:
        super().__init__(art.picture(element.picture))
        self.element = element
        self._board = board
        self._order = order
        self.frame = element.look()
        self.number, self.shift = element.number, element.shift
        self._layers: list[Sprite] = []  # its own and those that may overlap it, back to front
        self._east, self._south, travel = element.travel()
        width = element.run.arena.width
        centre(self, element.tile, width, self.frame)
        self._home_x, self._home_y = self.x, self.y
        self.place(self.x + self._east * self.shift, self.y + self._south * self.shift, self.frame)
        self._sprites: list[Sprite] = [self]
        if element.numbered:
            self._sprites.append(Sprite(art.picture("number")))
            centre(self._sprites[1], element.tile, width, 0)
            self._show_number()
        self.patch, self.rows = board.patch(
            self.width + _STRIDE_PX * abs(self._east), self.height + _STRIDE_PX * abs(self._south)
        )
        # A patch can lie anywhere in this area.
        x, y = self._home_x + min(0, self._east * travel), self._home_y + min(0, self._south * travel)
        right, bottom = (
            x + abs(self._east) * travel + self.patch.width,
            y + abs(self._south) * travel + self.patch.height,
        )
        self._area = x - _STRIDE_PX, y - _STRIDE_PX, right, bottom

    def meet(self, squares: "dict[int, list[_Prop]]") -> None:
        """`squares` lists the props that lie behind this one, and this one joins them."""
        left, top, right, bottom = self._area
        near: set[_Prop] = set()
        for y in range(top >> _SQUARE_BITS, (bottom >> _SQUARE_BITS) + 1):
            for x in range(left >> _SQUARE_BITS, (right >> _SQUARE_BITS) + 1):
                square = squares.setdefault((y << 8) + x, [])
                near.update(square)
                square.append(self)
        for other in sorted(near, key=lambda prop: prop._order):
            area = other._area
            if area[0] < right and left < area[2] and area[1] < bottom and top < area[3]:
                self._layers += other._sprites
                other._layers += self._sprites
        self._layers += self._sprites

    def repaint(self, frame: int) -> None:
        x, y = self.x, self.y
        self.frame = frame
        self._move()
        if self.number != self.element.number:
            self.number = self.element.number
            self._show_number()
        self.compose(x if x < self.x else self.x, y if y < self.y else self.y)
        self._board.view.paste(self.patch, self.rows)

    def compose(self, x: int, y: int) -> None:
        """The patch gets the part of the board that begins here, or as near here as it fits."""
        patch, still = self.patch, self._board.still
        patch.left = x if x < still.width - patch.width else still.width - patch.width
        patch.top = y if y < still.height - patch.height else still.height - patch.height
        patch.copy(still)
        for layer in self._layers:
            patch.draw(layer)

    def _move(self) -> None:
        shift = self.element.shift - self.shift
        self.shift += _STRIDE_PX if shift > _STRIDE_PX else -_STRIDE_PX if shift < -_STRIDE_PX else shift
        self.place(
            self._home_x + self._east * self.shift, self._home_y + self._south * self.shift, self.frame
        )

    def _show_number(self) -> None:
        digit = self._sprites[1]
        digit.place(digit.x, digit.y, self.number)
        digit.opacity = OPAQUE if self.number else 0
