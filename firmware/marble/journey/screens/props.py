"""Props: the pictures of animated elements. They are painted on the board, and cost nothing at rest."""

from micropython import const

from marble.display.sprite import OPAQUE, Sprite
from marble.display.surface import Surface
from marble.journey.elements.mover import Mover
from marble.journey.screens.stamps import corner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.scrolling import ScrollingView
    from marble.journey.element import Element
    from marble.journey.level_run import LevelRun
    from marble.journey.screens.painting import Art

_LOOKS = const(5)  # at props, in one update
_STRIDE_PX = const(5)  # the furthest that a picture shifts in one repaint
_SQUARE_BITS = const(5)  # props find their neighbours through squares of 32 pixels

_patches: "dict[tuple[int, int], Surface]" = {}  # Props of one size share a patch to be composed on.


class Props:
    """A level's props. The movers are kept apart, because they are updated more often."""

    def __init__(self, view: "ScrollingView") -> None:
        self._view = view
        self.movers, self.others = _Turns(), _Turns()

    def set_up(self, run: "LevelRun", art: "Art", sheet: Surface) -> "Iterator[None]":
        """Let each prop keep what lies under it on `sheet`, where the rest of the level is painted."""
        squares: dict[int, list[Prop]] = {}
        for order, element in enumerate(run.animated):
            prop = Prop(self._view, element, art, order)
            prop.keep_underlay(sheet)
            yield
            prop.meet(squares)
            (self.movers if isinstance(element, Mover) else self.others).add(prop)

    def paint_all(self) -> "Iterator[None]":
        props = self.movers.props + self.others.props
        for count, prop in enumerate(props):
            if not count & 31:
                yield
            prop.follow(prop.element.look(), prop.element.shift)
        for prop in props:
            prop.paint_area()
            yield


class _Turns:
    """Props that take turns. An update repaints one at most, so having many costs a frame no more."""

    def __init__(self) -> None:
        self.props: list[Prop] = []
        self._count = self._turn = 0

    def add(self, prop: "Prop") -> None:
        self.props.append(prop)
        self._count += 1

    def update(self, time_ms: int) -> bool:
        """Repaint the next prop that has changed, and return whether there was one."""
        looks = _LOOKS if self._count > _LOOKS else self._count
        while looks:
            looks -= 1
            self._turn = (self._turn or self._count) - 1
            prop = self.props[self._turn]
            if not time_ms < prop.rests_until == prop.element.rests_until and prop.update():
                return True
        return False


class Prop(Sprite):
    """A prop. Its `frame`, `number` and `shift` are those of its element, as they were last painted."""

    def __init__(self, view: "ScrollingView", element: "Element", art: "Art", order: int) -> None:
        super().__init__(art.picture(element.picture))
        self.element = element
        self.frame = self.number = self.shift = self.rests_until = 0
        self._view = view
        self._order = order
        self._east, self._south, self._travel = element.travel()
        self._layers: list[Sprite] = []  # its own sprites and those that may overlap them, back to front
        self.sprites: list[Sprite] = [self, Sprite(art.picture("number"))] if element.numbered else [self]
        row, column = divmod(element.tile, element.run.arena.width)
        self.x = self._home_x = corner(column, self.width)
        self.y = self._home_y = corner(row, self.height)
        for digit in self.sprites[1:]:  # It shows at the far end of the travel.
            digit.x = corner(column, digit.width) + self._east * self._travel
            digit.y = corner(row, digit.height) + self._south * self._travel

    def keep_underlay(self, sheet: Surface) -> None:
        """Keep a copy of the area in which the prop can be, without any prop on it."""
        east, south = abs(self._east), abs(self._south)
        size = self.width + east * _STRIDE_PX, self.height + south * _STRIDE_PX
        if size not in _patches:
            _patches[size] = Surface(*size)
        self._patch = _patches[size]
        self._sheet = sheet
        width, height = self.width + east * self._travel, self.height + south * self._travel
        self._underlay = underlay = Surface(width, height)
        underlay.left = min(self.x + min(0, self._east) * self._travel, sheet.width - width)
        underlay.top = min(self.y + min(0, self._south) * self._travel, sheet.height - height)
        underlay.copy(sheet)
        self._last_x, self._last_y = underlay.left + width - size[0], underlay.top + height - size[1]

    def meet(self, squares: "dict[int, list[Prop]]") -> None:
        """Find the props behind this one in `squares`, and add this one there."""
        mine = self._underlay
        behind: list[Prop] = []
        for y in range(mine.top >> _SQUARE_BITS, (mine.top + mine.height >> _SQUARE_BITS) + 1):
            for x in range(mine.left >> _SQUARE_BITS, (mine.left + mine.width >> _SQUARE_BITS) + 1):
                square = squares.setdefault((y << 8) + x, [])
                for other in square:
                    if _overlap(mine, other._underlay) and other not in behind:
                        behind.append(other)
                square.append(self)
        behind.sort(key=lambda prop: prop._order)
        for other in behind:
            self._layers += other.sprites
            other._layers += self.sprites
        self._layers += self.sprites

    def follow(self, frame: int, shift: int) -> None:
        self.frame = frame
        self.shift = shift
        self.place(self._home_x + self._east * shift, self._home_y + self._south * shift, frame)
        if self.element.numbered:
            self._follow_number(self.sprites[1])

    def _follow_number(self, digit: Sprite) -> None:
        self.number = self.element.number
        digit.place(digit.x, digit.y, self.number)
        digit.opacity = OPAQUE if self.number else 0

    def paint_area(self) -> None:
        """Paint all of the prop's area, but only on the sheet."""
        underlay, patch = self._underlay, self._patch
        for y in range(underlay.top, underlay.top + underlay.height, patch.height):
            for x in range(underlay.left, underlay.left + underlay.width, patch.width):
                self._compose(x, y)
                self._lay()

    def update(self) -> bool:
        """Repaint the prop if it has changed, and return whether it had."""
        element = self.element
        frame = element.look()
        if frame != self.frame or element.number != self.number or element.shift != self.shift:
            self._repaint(frame)
            return True
        self.rests_until = element.rests_until
        return False

    def _repaint(self, frame: int) -> None:
        """Paint a patch over where the prop was and where it is. One that lags far behind takes several."""
        x, y = self.x, self.y
        self.follow(frame, _toward(self.shift, self.element.shift))
        self._compose(x if x < self.x else self.x, y if y < self.y else self.y)
        if self._view.scrolls:  # A board that never scrolls is changed only on the canvas.
            self._lay()
        self._view.show_patch(self._patch)

    def _lay(self) -> None:
        self._sheet.shapes.blit(self._patch.shapes, self._patch.left, self._patch.top)

    def _compose(self, x: int, y: int) -> None:
        patch = self._patch
        patch.left = x if x < self._last_x else self._last_x
        patch.top = y if y < self._last_y else self._last_y
        patch.copy(self._underlay)
        _draw_all(patch, self._layers)


def _overlap(one: Surface, other: Surface) -> bool:
    return (
        -other.width < other.left - one.left < one.width and -other.height < other.top - one.top < one.height
    )


def _toward(shift: int, wanted: int) -> int:
    gap = wanted - shift
    return shift + (_STRIDE_PX if gap > _STRIDE_PX else -_STRIDE_PX if gap < -_STRIDE_PX else gap)


def _draw_all(patch: Surface, sprites: "list[Sprite]") -> None:
    for sprite in sprites:
        patch.draw(sprite)
