"""The floor beneath a thing. A cell has one symbol, so the nearest bare cells decide."""

from marble.journey.elements import FLOORS
from marblestick.journey.rules.design import FLOOR

SYMBOLS = "".join([kind.symbols for kind in FLOORS])
_ANY = FLOOR + SYMBOLS  # In a tie, the earlier one wins.


def beneath(placed: "dict[int, str]", tiles: bytearray, width: int) -> "list[tuple[str, int]]":
    """Return each cell whose thing stands on a special floor, after that floor's symbol."""
    if not any(symbol in SYMBOLS for symbol in placed.values()):
        return []
    cells = [cell for row in range(width, len(tiles), 2 * width) for cell in range(row + 1, row + width, 2)]
    ring = {cell: {cell} for cell in cells if placed.get(cell, FLOOR) in _ANY}  # with the nearest bare cells
    seen, found = set(ring), []
    while ring:
        further: dict[int, set[int]] = {}
        for cell, nearest in ring.items():
            for step in 1, width, -1, -width:
                if not tiles[cell + step] and cell + 2 * step not in seen:
                    further.setdefault(cell + 2 * step, set()).update(nearest)
        for cell, nearest in further.items():
            floor = max(_ANY, key=[placed.get(bare, FLOOR) for bare in nearest].count)
            if floor != FLOOR:
                found.append((floor, cell))
        ring = further
        seen.update(ring)
    return found
