"""The ball rolls in fixed steps and small integers, so that it rolls alike everywhere.

Lengths are in 1/PIXEL of a pixel from the arena's top left, and speeds in those units a step. A push of
`ONE_G` adds as many units to the speed in a step. What runs at every step follows the rules for hot
code in docs/development.md.
"""

from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.rules.arena import Arena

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


def length(x: int, y: int) -> int:
    """This is the length of a vector, to within 7%."""
    if x < 0:
        x = -x
    if y < 0:
        y = -y
    return x + (3 * y >> 3) if x > y else y + (3 * x >> 3)


def square_root(square: int) -> int:
    """The root is rounded down."""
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
        """This puts the ball at rest in the middle of a cell."""
        self.cell = cell
        self.x = centre_x(self.arena, cell)
        self.y = centre_y(self.arena, cell)
        self.offset_x = self.offset_y = 0  # from the centre of `cell`
        self.speed_x = self.speed_y = 0
        self.impact = 0  # the speed of this step's hardest hit

    def glide(self, x: int, y: int) -> None:
        """In place of a step, the ball eases towards a point. So it sinks into a hole or the goal."""
        self.speed_x = self.speed_y = 0
        self.x += (x - self.x) // 8
        self.y += (y - self.y) // 8

    def step(self, push_x: int, push_y: int) -> None:
        self.impact = 0
        self._roll(self.speed_x + push_x, self.speed_y + push_y)
        if self._locate() and self._meet_walls():
            self._slip(push_x, push_y)

    def _roll(self, x: int, y: int) -> None:
        speed = length(x, y)
        loss = self.friction + (speed * self.drag >> 10)
        if speed <= loss:
            self.speed_x = self.speed_y = 0
            return
        x -= (x * loss + (speed >> 1)) // speed
        y -= (y * loss + (speed >> 1)) // speed
        if speed > TOP_SPEED:
            x, y = _limited(x), _limited(y)
        self.speed_x = x
        self.speed_y = y
        self.x += x
        self.y += y

    def _locate(self) -> bool:
        """This finds the ball's cell, and returns whether the ball is near its edge."""
        x, y = self.x - _WALL_MIDDLE, self.y - _WALL_MIDDLE
        self.cell = (y // _PITCH * 2 + 1) * self.arena.width + x // _PITCH * 2 + 1
        self.offset_x = x = x % _PITCH - (_PITCH >> 1)
        self.offset_y = y = y % _PITCH - (_PITCH >> 1)
        return not (-_PLAY < x < _PLAY and -_PLAY < y < _PLAY)

    def _meet_walls(self) -> bool:
        """The result says whether the ball has moved towards a side that is open.

        Only the two walls and the post at the nearest corner can be in reach. A wall hides the posts at its
        ends, which is why there is no seam to snag on.
        """
        tiles = self.arena.tiles
        across = 1 if self.offset_x >= _PLAY else -1 if self.offset_x <= -_PLAY else 0
        down = 1 if self.offset_y >= _PLAY else -1 if self.offset_y <= -_PLAY else 0
        if across and tiles[self.cell + across]:
            if self.offset_x != across * _PLAY:
                self.x += across * _PLAY - self.offset_x
                self.offset_x = across * _PLAY
                self.speed_x = self._rebound(self.speed_x, across)
            across = 0
        if down and tiles[self.cell + down * self.arena.width]:
            if self.offset_y != down * _PLAY:
                self.y += down * _PLAY - self.offset_y
                self.offset_y = down * _PLAY
                self.speed_y = self._rebound(self.speed_y, down)
            down = 0
        if across and down and tiles[self.cell + across + down * self.arena.width]:
            self.round_off(_from_post(self.offset_x), _from_post(self.offset_y), RADIUS)
        return across != 0 or down != 0

    def _rebound(self, speed: int, towards: int) -> int:
        """This is what becomes of `speed` at a wall. The sign of `towards` gives the wall's side."""
        if (speed > 0) != (towards > 0):
            return speed
        hit = speed if speed > 0 else -speed
        if hit < _SOFTEST_HIT:
            return 0
        if hit > self.impact:
            self.impact = hit
        return (-1 if speed > 0 else 1) * (hit * _BOUNCE >> 8)

    def round_off(self, x: int, y: int, reach: int) -> None:
        """This keeps the centre `reach` away from a point. It is now `x`, `y` from that point."""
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
        """This slows a ball that is leaned into a doorway, so that it drops in and does not pass it."""
        lean = push_y if self.offset_y >= _PLAY else -push_y if self.offset_y <= -_PLAY else 0
        if lean >= _DOORWAY_LEAN and -4 * lean <= 3 * push_x <= 4 * lean:
            row = self.arena.width
            if self._is_doorway(row if push_y > 0 else -row, 1):
                self.speed_x -= self.speed_x // _DOORWAY_BRAKE
                return
        lean = push_x if self.offset_x >= _PLAY else -push_x if self.offset_x <= -_PLAY else 0
        if lean >= _DOORWAY_LEAN and -4 * lean <= 3 * push_y <= 4 * lean:
            row = self.arena.width
            if self._is_doorway(1 if push_x > 0 else -1, row):
                self.speed_y -= self.speed_y // _DOORWAY_BRAKE

    def _is_doorway(self, side: int, along: int) -> bool:
        """The result says whether that side of the cell is open, with a post at each end."""
        tiles = self.arena.tiles
        side += self.cell
        return tiles[side] == 0 and tiles[side - along] != 0 and tiles[side + along] != 0


def _limited(speed: int) -> int:
    return TOP_SPEED if speed > TOP_SPEED else -TOP_SPEED if speed < -TOP_SPEED else speed


def _from_post(offset: int) -> int:
    """This is how far the centre is from the post on its side, along one axis. Beside the post it is 0."""
    if offset > 0:
        return offset - _FACE if offset < _FACE else 0
    return offset + _FACE if offset > -_FACE else 0
