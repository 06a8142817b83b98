"""From the accelerometer's counts to the lean that pushes the ball."""

from marble.rules.const import const, micropython
from marble.rules.idle import Idle
from marble.rules.physics import ONE_G, length, square_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence

    from marble.viper import object

# The chip's axes (1 to 3 for X, Y, Z, with a sign) that read positive when the ball should roll right,
# when it should roll down, and when the stick lies face up.
DEFAULT_AXES = [-1, 2, 3]

_COUNT_BITS = const(3)  # the IMU gives 8192 counts a g
_LEAN_BITS = const(10 + _COUNT_BITS)  # and an edge is `ONE_G` long
# With the ball's rolling friction this holds it on a table, where a unit can read 0.024 g off on each axis.
_DEAD_ZONE = const(27)
# Some units read 0.04 g off. While the readings are stiller than a hand can be, a wider zone holds the ball.
_TABLE_ZONE = const(62)
_TABLE_NOISE = const(100)  # counts: 0.012 g, about four times the noise between two readings
_TABLE_MS = const(800)
_GAINS = (11, 15, 20, 26, 34)  # in 1/16, by sensitivity
_CLEAR_LEAN = const(140)
_STEEPEST = const(1536)


def pose(counts: "Sequence[int]") -> "list[int] | None":
    """Return the direction of a reading, `ONE_G` long, or None while the stick is shaken."""
    x, y, z = (count >> _COUNT_BITS for count in counts)
    size = square_root(x * x + y * y + z * z)
    if not ONE_G // 2 < size < 3 * ONE_G // 2:
        return None
    return [part * ONE_G // size for part in (x, y, z)]


def strongest_axis(counts: "Sequence[int]") -> int:
    """Return the signed axis along which a vector mostly lies."""
    index = max(range(3), key=lambda axis: abs(counts[axis]))
    return index + 1 if counts[index] > 0 else -index - 1


class Tilt:
    def __init__(self) -> None:
        self.x = self.y = 0  # the lean, right and down, as a push for the ball
        self.side = 4  # The lowest side, from 0 at the top left to 8 at the bottom right. 4 is none.
        self._stillness = Idle(_TABLE_NOISE)
        self._held_within = _DEAD_ZONE
        self.configure(DEFAULT_AXES, None, False, 3)

    def configure(self, axes: "list[int]", flat: "list[int] | None", flip: bool, sensitivity: int) -> None:
        """Apply the settings. `flat` is the `pose` in which the ball lies still, or None for a table."""
        right, down, up = (_unit(axis) for axis in axes)
        flat = flat or up
        if _dot(up, flat) < -ONE_G // 2:  # held overhead, the ball still rolls to the lower edge
            up = [-part for part in up]
        sign = -1 if flip else 1
        right, down = ([sign * part for part in _carried(edge, up, flat)] for edge in (right, down))
        self.directions = right, down, flat  # They are in the chip's axes.
        self._edges = right + down
        self.needs_z = bool(right[2] or down[2])
        self._gain = _GAINS[sensitivity - 1]

    def watch(self, elapsed_ms: int, counts: "array[int]") -> None:
        """Tell a table from a hand, and find `side`. Call this about ten times a second."""
        self.side = 3 * _third(self.y) + _third(self.x)
        self._stillness.update(elapsed_ms, counts)
        self._held_within = _TABLE_ZONE if self._stillness.time_ms >= _TABLE_MS else _DEAD_ZONE

    @micropython.viper
    def update(self, counts: object) -> object:
        right_x, right_y, right_z, down_x, down_y, down_z = self._edges
        x, y, z = counts
        across = int(right_x) * int(x) + int(right_y) * int(y) + int(right_z) * int(z) >> _LEAN_BITS
        down = int(down_x) * int(x) + int(down_y) * int(y) + int(down_z) * int(z) >> _LEAN_BITS
        size = int(length(across, down))
        if size <= int(self._held_within):
            self.x = self.y = 0
            return
        push = (size - _DEAD_ZONE) * int(self._gain) >> 4
        if push > _STEEPEST:
            push = _STEEPEST
        self.x = (across * push + (size >> 1)) // size
        self.y = (down * push + (size >> 1)) // size


def _third(push: int) -> int:
    return 0 if push < -_CLEAR_LEAN else 2 if push > _CLEAR_LEAN else 1


def _unit(axis: int) -> "list[int]":
    return [ONE_G * axis // index if abs(axis) == index else 0 for index in (1, 2, 3)]


def _dot(first: "Sequence[int]", second: "Sequence[int]") -> int:
    return (first[0] * second[0] + first[1] * second[1] + first[2] * second[2]) // ONE_G


def _carried(edge: "list[int]", up: "list[int]", flat: "list[int]") -> "list[int]":
    """Return `edge`, which is square to `up`, after the shortest turn from `up` to `flat`."""
    along, turn = _dot(edge, flat), ONE_G + _dot(up, flat)
    return [edge[axis] - along * (up[axis] + flat[axis]) // turn for axis in range(3)]
