"""A ghost in a link. A ball changes its speed little, so each sample is stored as that change."""

import struct

from marble.rules import ghost
from marblestick.journey.rules.bits import bits_of
from marblestick.journey.rules.design import LONGEST_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.rules.arena import Arena
    from marblestick.journey.rules.bits import Reader

_MOST_BITS = 7800  # 1,300 characters
_HALF_PIXEL = 8  # in the units of a ghost's file
_HEADER_BYTES = struct.calcsize(ghost.HEADER)
_MOST_SAMPLES = (ghost.LARGEST_FILE - _HEADER_BYTES) // 4


def bits(file: "bytes | None") -> str:
    """Return the bits for a ghost's file. While they are too many, every other sample goes."""
    if not file or not 0 < time_of(file) <= LONGEST_MS:
        return bits_of([0])
    _, stride, time_ms = struct.unpack_from(ghost.HEADER, file)
    points = [struct.unpack_from("<HH", file, at) for at in range(_HEADER_BYTES, len(file), 4)]
    while True:
        changes = [_changes([point[axis] for point in points]) for axis in (0, 1)]
        found = bits_of([time_ms, stride, len(points)] + changes[0] + changes[1])
        if len(found) <= _MOST_BITS:
            return found
        points = [points[index] for index in range(0, len(points) - 1, 2)] + points[-1:]
        stride *= 2


def read(reader: "Reader", arena: "Arena") -> "bytes | None":
    """Return the ghost's file, if there is a ghost. Raise ValueError unless it stays on the board."""
    time_ms = reader.number(LONGEST_MS)
    if not time_ms:
        return None
    stride, count = reader.number(0xFFFF), reader.number(_MOST_SAMPLES)
    points = zip(_places(reader, count, arena.width_px), _places(reader, count, arena.height_px))
    file = struct.pack(ghost.HEADER, ghost.FORMAT, stride, time_ms)
    file += b"".join([struct.pack("<HH", x, y) for x, y in points])
    ghost.Track().decode(file)
    return file


def time_of(file: "bytes | None") -> int:
    time_ms: int = struct.unpack_from(ghost.HEADER, file)[2] if file else 0
    return time_ms


def _changes(places: "list[int]") -> "list[int]":
    """Return each change of speed along one axis, with 0, -1, 1, -2... counted as 0, 1, 2, 3..."""
    numbers, place, speed = [], 0, 0
    for fine in places:
        change = (fine + _HALF_PIXEL // 2) // _HALF_PIXEL - place - speed
        numbers.append(2 * change if change >= 0 else -2 * change - 1)
        speed += change
        place += speed
    return numbers


def _places(reader: "Reader", count: int, size_px: int) -> "list[int]":
    places, place, speed = [], 0, 0
    for _ in range(count):
        number = reader.number()
        speed += -(number + 1) // 2 if number & 1 else number // 2
        place += speed
        if not 0 <= place <= 2 * size_px:
            raise ValueError("off the board")
        places.append(place * _HALF_PIXEL)
    return places
