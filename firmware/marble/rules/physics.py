"""The ball's motion, in fixed steps and small integers, so that it rolls alike everywhere.

Lengths are in 1/PIXEL of a pixel from the arena's top left, and speeds in those units a step. A push of
`ONE_G` adds as many units to the speed in a step. What runs at every step follows the rules for hot
code in docs/development.md.
"""

from marble.rules.const import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.rules.arena import Arena
    from marble.viper import object

CELL_PX = const(15)
WALL_PX = const(2)
PITCH_PX = const(CELL_PX + WALL_PX)

STEP_MS = const(8)
PIXEL_BITS = const(14)
PIXEL = const(1 << PIXEL_BITS)
ONE_G = const(1024)
RADIUS = const(11 * PIXEL // 2)
# Under half the radius on each axis, so the centre cannot reach a wall in one step.
TOP_SPEED = const(5 * PIXEL // 2)

WOOD_DRAG = const(12)  # of the speed, in 1/1024 a step
WOOD_FRICTION = const(12)  # rolling friction, in the units of a push

_BOUNCE = const(72)  # of the speed into a wall, in 1/256
_SOFTEST_HIT = const(PIXEL // 8)  # anything slower is leaning, and neither bounces nor knocks
_DOORWAY_BRAKE = const(7)  # a doorway takes one part in this many of the passing speed, each step
_DOORWAY_LEAN = const(40)
_COARSE_BITS = const(6)  # lengths are cut to 1/256 pixel before they are squared

_PITCH = const(PITCH_PX * PIXEL)
_FACE = const(CELL_PX * PIXEL // 2)  # from a cell's centre to its walls
_PLAY = const(_FACE - RADIUS)  # how far the ball can stray from the centre between walls
_WALL_MIDDLE = const(WALL_PX * PIXEL // 2)


@micropython.viper
def length(x: int, y: int) -> int:
    """Return the length of a vector, to within 7%."""
    if x < 0:
        x = 0 - x
    if y < 0:
        y = 0 - y
    return x + (3 * y >> 3) if x > y else y + (3 * x >> 3)


def square_root(square: int) -> int:
    """Return the root, rounded down."""
    root = 1024 + (square >> 12) + 1  # never too small, and closest for a ball at a post
    while root * root > square:
        root = (root + square // root) >> 1
    return root


def centre_x(arena: "Arena", cell: int) -> int:
    return arena.left_px(cell) * PIXEL + _FACE


def centre_y(arena: "Arena", cell: int) -> int:
    return arena.top_px(cell) * PIXEL + _FACE


class Ball:
    def __init__(self, arena: "Arena", cell: int) -> None:
        self.arena = arena
        self.drag = WOOD_DRAG
        self.friction = WOOD_FRICTION
        self.place(cell)

    def place(self, cell: int) -> None:
        """Put the ball at rest in the middle of a cell."""
        self.cell = cell
        self.x = centre_x(self.arena, cell)
        self.y = centre_y(self.arena, cell)
        self.offset_x = self.offset_y = 0  # from the centre of `cell`
        self.speed_x = self.speed_y = 0
        self.impact = 0  # the speed of this step's hardest hit

    def glide(self, x: int, y: int) -> None:
        """Ease the ball towards a point, in place of a step. So it sinks into a hole or the goal."""
        self.speed_x = self.speed_y = 0
        self.x += (x - self.x) // 8
        self.y += (y - self.y) // 8

    def step(self, push_x: int, push_y: int) -> None:
        self.impact = 0
        self._roll(push_x, push_y)
        if self._locate() and self._meet_walls():
            self._slip(push_x, push_y)

    @micropython.viper
    def _roll(self, push_x: int, push_y: int) -> object:
        x, y = int(self.speed_x) + push_x, int(self.speed_y) + push_y
        speed = int(length(x, y))
        loss = int(self.friction) + (speed * int(self.drag) >> 10)
        if speed <= loss:
            self.speed_x = self.speed_y = 0
            return
        x -= (x * loss + (speed >> 1)) // speed
        y -= (y * loss + (speed >> 1)) // speed
        if speed > TOP_SPEED:
            x, y = int(_limited(x)), int(_limited(y))
        self.speed_x = x
        self.speed_y = y
        self.x = int(self.x) + x
        self.y = int(self.y) + y

    @micropython.viper
    def _locate(self) -> bool:
        """Find the ball's cell, and return whether the ball is near its edge."""
        x, y = int(self.x) - _WALL_MIDDLE, int(self.y) - _WALL_MIDDLE
        column, row = x // _PITCH, y // _PITCH
        self.cell = (2 * row + 1) * int(self.arena.width) + 2 * column + 1
        x -= column * _PITCH + (_PITCH >> 1)
        y -= row * _PITCH + (_PITCH >> 1)
        self.offset_x = x
        self.offset_y = y
        return x <= -_PLAY or x >= _PLAY or y <= -_PLAY or y >= _PLAY

    @micropython.native  # As bytecode, it would take its frame from the heap.
    def _meet_walls(self) -> bool:
        """Bounce off the walls, and return whether the ball has moved towards a side that is open.

        Only the two walls and the post at the nearest corner can be in reach. A wall hides the posts at its
        ends, which is why there is no seam to snag on.
        """
        x, y, cell = self.offset_x, self.offset_y, self.cell
        tiles, row = self.arena.tiles, self.arena.width
        across = 1 if x >= _PLAY else -1 if x <= -_PLAY else 0
        down = 1 if y >= _PLAY else -1 if y <= -_PLAY else 0
        if across and tiles[cell + across]:
            if x != across * _PLAY:
                self.x += across * _PLAY - x
                self.offset_x = across * _PLAY
                self.speed_x = self._rebound(self.speed_x, across)
            across = 0
        if down and tiles[cell + down * row]:
            if y != down * _PLAY:
                self.y += down * _PLAY - y
                self.offset_y = down * _PLAY
                self.speed_y = self._rebound(self.speed_y, down)
            down = 0
        if across and down and tiles[cell + across + down * row]:
            self.round_off(_from_post(x), _from_post(y), RADIUS)
        return across != 0 or down != 0

    def _rebound(self, speed: int, towards: int) -> int:
        """Return what becomes of `speed` at a wall. The sign of `towards` gives the wall's side."""
        if (speed > 0) != (towards > 0):
            return speed
        hit = speed if speed > 0 else -speed
        if hit < _SOFTEST_HIT:
            return 0
        if hit > self.impact:
            self.impact = hit
        return (-1 if speed > 0 else 1) * (hit * _BOUNCE >> 8)

    def round_off(self, x: int, y: int, reach: int) -> None:
        """Keep the centre `reach` away from a point. It is now `x`, `y` from that point."""
        x = -(-x >> _COARSE_BITS) if x < 0 else x >> _COARSE_BITS
        y = -(-y >> _COARSE_BITS) if y < 0 else y >> _COARSE_BITS
        distance = square_root(x * x + y * y)
        reach -= distance << _COARSE_BITS
        if reach > 0 and distance:
            self.x += x * reach // distance
            self.y += y * reach // distance
            self._deflect(x, y, distance)

    def _deflect(self, x: int, y: int, distance: int) -> None:
        change = (self.speed_x * x + self.speed_y * y) // distance
        change = self._rebound(change, -1) - change
        self.speed_x += (x * change + (distance >> 1)) // distance
        self.speed_y += (y * change + (distance >> 1)) // distance
        self._locate()

    def _slip(self, push_x: int, push_y: int) -> None:
        """Slow a ball that is leaned into a doorway, so that it drops in and does not pass it."""
        x, y = self.offset_x, self.offset_y
        lean = push_y if y >= _PLAY else -push_y if y <= -_PLAY else 0
        if lean >= _DOORWAY_LEAN and -4 * lean <= 3 * push_x <= 4 * lean:
            row = self.arena.width
            if self._is_doorway(row if push_y > 0 else -row, 1):
                self.speed_x -= self.speed_x // _DOORWAY_BRAKE
                return
        lean = push_x if x >= _PLAY else -push_x if x <= -_PLAY else 0
        if lean >= _DOORWAY_LEAN and -4 * lean <= 3 * push_y <= 4 * lean:
            row = self.arena.width
            if self._is_doorway(1 if push_x > 0 else -1, row):
                self.speed_y -= self.speed_y // _DOORWAY_BRAKE

    def _is_doorway(self, side: int, along: int) -> bool:
        """Return whether that side of the cell is open, with a post at each end."""
        tiles = self.arena.tiles
        side += self.cell
        return tiles[side] == 0 and tiles[side - along] != 0 and tiles[side + along] != 0


def _limited(speed: int) -> int:
    return TOP_SPEED if speed > TOP_SPEED else -TOP_SPEED if speed < -TOP_SPEED else speed


def _from_post(offset: int) -> int:
    """Return how far the centre is from the post on its side, along one axis. Beside the post it is 0."""
    if offset > 0:
        return offset - _FACE if offset < _FACE else 0
    return offset + _FACE if offset > -_FACE else 0
