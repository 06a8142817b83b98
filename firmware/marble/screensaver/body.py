"""The player's body: a disc that the tilt turns and moves, and that slides along the walls."""

from marble.rules.const import const, micropython
from marble.rules.physics import square_root
from marble.screensaver.space import CELL, CLEARANCE, ONE, QUARTER, Pose, cell_at, cosine, sine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Maze

_FINE = const(256)  # parts of a unit of angle
_TOP_SPEED = const(6500)  # in a second: 1.6 cells
_TOP_SPIN = const(100)  # in a millisecond, in `_FINE` parts: 137 degrees a second
_RAMP_MS = const(160)  # from rest to the top speed; a turn takes half of that
_LONGEST_STEP_MS = const(32)  # A step is then far shorter than the disc's radius.
# Leans, as `Tilt` gives them: about 3 and 20 degrees.
_LEAST_LEAN = const(30)
_FULL_LEAN = const(400)
# Walking within so many degrees of a passage's direction turns the view gently into line with it.
_LINING_UP = 35 * QUARTER // 90 * _FINE
_LINING_UP_SPIN = const(24)


def _response(lean: int) -> int:
    """Return a part of the top speed, from -`ONE` to `ONE`. It grows slowly at first, for fine control."""
    part = _limit(abs(lean) - _LEAST_LEAN, _FULL_LEAN - _LEAST_LEAN) * ONE // (_FULL_LEAN - _LEAST_LEAN)
    part = part * (ONE + 2 * part) // (3 * ONE) if part > 0 else 0
    return part if lean > 0 else -part


def _limit(value: int, most: int) -> int:
    return most if value > most else -most if value < -most else value


class Body(Pose):
    def __init__(self, maze: "Maze") -> None:
        super().__init__()
        self._maze = maze
        self.cell = maze.start
        self.walked = 0  # the length of the last `advance`
        self.bump = 0  # how hard it then ran into a wall, from 0 to `ONE`
        self._fine_angle = self._speed = self._spin = 0
        self._wanted_speed = self._wanted_spin = 0
        self._was_blocked = False

    def stand_at(self, pose: Pose) -> None:
        self.x, self.y, self.angle = pose.x, pose.y, pose.angle
        self.cell = cell_at(self._maze, pose.x, pose.y)
        self._fine_angle = pose.angle * _FINE
        self._speed = self._spin = 0

    def steer(self, right: int, forward: int) -> None:
        self._wanted_spin = _response(right)
        self._wanted_speed = _response(forward) if forward > 0 else _response(forward) * 2 // 3

    def advance(self, elapsed_ms: int) -> None:
        self.walked = self.bump = 0
        while elapsed_ms > 0:
            step_ms = _limit(elapsed_ms, _LONGEST_STEP_MS)
            self._turn(step_ms)
            self._walk(step_ms)
            elapsed_ms -= step_ms

    def _turn(self, step_ms: int) -> None:
        self._spin += _limit(self._wanted_spin - self._spin, 2 * ONE * step_ms // _RAMP_MS)
        self._fine_angle += self._spin * step_ms * _TOP_SPIN + ONE // 2 >> 12
        aslant = (self._fine_angle + QUARTER * _FINE // 2) % (QUARTER * _FINE) - QUARTER * _FINE // 2
        if abs(aslant) < _LINING_UP and abs(self._spin) < ONE // 16:
            self._fine_angle -= _limit(aslant, abs(self._speed) * step_ms * _LINING_UP_SPIN >> 12)
        self._fine_angle %= 4 * QUARTER * _FINE
        self.angle = self._fine_angle // _FINE

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _walk(self, step_ms: int) -> None:
        self._speed += _limit(self._wanted_speed - self._speed, ONE * step_ms // _RAMP_MS)
        stride = (self._speed * _TOP_SPEED >> 12) * step_ms // 1000
        old_x, old_y = self.x, self.y
        free_x = self.x = old_x + (stride * cosine(self.angle) + ONE // 2 >> 12)
        free_y = self.y = old_y + (stride * sine(self.angle) + ONE // 2 >> 12)
        self.cell = cell_at(self._maze, free_x, free_y)
        self._keep_clear()
        self.cell = cell_at(self._maze, self.x, self.y)
        self.walked += abs(self.x - old_x) + abs(self.y - old_y)
        blocked = abs(self.x - free_x) + abs(self.y - free_y)
        if blocked and not self._was_blocked:
            # A step may end just inside the wall, so this is the speed towards the wall, not the depth.
            pushed_x, pushed_y = self.x - free_x, self.y - free_y
            self.bump = abs(pushed_x * cosine(self.angle) + pushed_y * sine(self.angle)) // blocked
            self.bump = self.bump * abs(self._speed) // ONE
        self._was_blocked = blocked > 0

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _keep_clear(self) -> None:
        """Move out of the walls that meet at the nearest post. No others are within reach."""
        east = 1 if self.x % CELL >= CELL // 2 else -1
        south = 1 if self.y % CELL >= CELL // 2 else -1
        post_x, post_y = (self.x + CELL // 2) // CELL * CELL, (self.y + CELL // 2) // CELL * CELL
        gap_x, gap_y = (post_x - self.x) * east, (post_y - self.y) * south
        tiles, down = self._maze.tiles, south * self._maze.width
        post = self.cell + east + down
        if tiles[post - down] or tiles[post - east]:  # the sides of its own cell
            if tiles[post - down] and gap_x < CLEARANCE:
                gap_x = CLEARANCE
            if tiles[post - east] and gap_y < CLEARANCE:
                gap_y = CLEARANCE
        elif tiles[post + down] or tiles[post + east]:  # the end of a wall
            square = gap_x * gap_x + gap_y * gap_y
            if square < CLEARANCE * CLEARANCE:
                # A body that meets the end head on would stay there, so it is always nudged aside.
                distance = square_root(square)
                gap_x = gap_x * CLEARANCE // distance + (16 if gap_x < CLEARANCE // 4 else 1)
                gap_y = gap_y * CLEARANCE // distance + (16 if gap_y < CLEARANCE // 4 else 1)
        self.x, self.y = post_x - gap_x * east, post_y - gap_y * south
