"""A maze as a grid of tiles, and its stored forms."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SMALLEST = 5
LARGEST = 2001

STANDARD_WIDTH = 15
STANDARD_HEIGHT = 27
PACKED_BYTES = 2 * STANDARD_HEIGHT


def check_side(name: str, tiles: int) -> None:
    """Raise ValueError unless a maze can be this many tiles wide or high."""
    if not SMALLEST <= tiles <= LARGEST:
        raise ValueError(f"a {name} of {tiles} is out of range: use {SMALLEST} to {LARGEST} tiles")
    if not tiles & 1:
        raise ValueError(f"a {name} of {tiles} is even: use {tiles - 1} or {tiles + 1}")


class Maze:
    """A maze. `tiles` runs row by row, and 1 is wall. A place is an index: `row * width + column`.

    Tiles at an odd row and an odd column are cells. A new maze is solid but for the two gaps in its
    border, beside `start` and `goal`. `steps[heading]` leads to the next tile: east, south, west, north.
    """

    def __init__(self, width: int, height: int) -> None:
        check_side("width", width)
        check_side("height", height)
        self.width = width
        self.height = height
        self.steps = (1, width, -1, -width)
        self.start = width + 1
        self.goal = width * (height - 1) - 2
        self.tiles = bytearray(b"\1" * (width * height))
        self.set_gaps(0)

    @classmethod
    def from_rows(cls, width: int, rows: "Sequence[int]") -> "Maze":
        """Make a maze from one number a row, in which the highest of `width` bits is column 0."""
        maze = cls(width, len(rows))
        top, bits = 1 << width, 1
        for number, row in enumerate(rows):
            if not 0 <= row < top:
                raise ValueError(f"row {number} is out of range: it does not fit in {width} bits")
            bits = bits << width | row  # MicroPython is slow to make a string, so all rows share one.
        maze.tiles = bytearray(bin(bits).encode()[3:].replace(b"0", b"\0").replace(b"1", b"\1"))
        return maze

    @classmethod
    def unpack(cls, packed: bytes, index: int = 0) -> "Maze":
        """Take one standard maze out of a library's `ROWS`."""
        first = index * PACKED_BYTES
        places = range(first, first + PACKED_BYTES, 2)
        return cls.from_rows(STANDARD_WIDTH, [packed[low] | packed[low + 1] << 8 for low in places])

    def pack(self) -> bytes:
        """Return a standard maze as a library stores it: two bytes a row, low byte first."""
        if not self.is_standard:
            raise ValueError(f"only a {STANDARD_WIDTH}x{STANDARD_HEIGHT} maze can be packed")
        return b"".join([row.to_bytes(2, "little") for row in self.rows])

    @property
    def is_standard(self) -> bool:
        return self.width == STANDARD_WIDTH and self.height == STANDARD_HEIGHT

    @property
    def rows(self) -> "list[int]":
        digits = bytes(self.tiles).replace(b"\0", b"0").replace(b"\1", b"1").decode()
        return [int(digits[first : first + self.width], 2) for first in range(0, len(digits), self.width)]

    def set_gaps(self, tile: int) -> None:
        """Open (0) or wall up (1) the entrance and the exit."""
        self.tiles[self.start - 1] = self.tiles[self.goal + 1] = tile

    def can_go(self, cell: int, step: int) -> bool:
        """Tell whether the way from `cell` to the cell two `step`s on is clear. A gap leads to no cell."""
        return not (self.tiles[cell + step] or self.tiles[cell + 2 * step])

    def cell_rows(self) -> "list[range]":
        """Return the places of all cells, a range for each row of them."""
        width = self.width
        return [range(first, first + width - 2, 2) for first in range(self.start, self.goal, 2 * width)]
