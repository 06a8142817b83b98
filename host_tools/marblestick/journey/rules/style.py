"""The usual way to draw a board, among the many that mean the same."""

from marblestick.journey.rules import floors
from marblestick.journey.rules.design import FLOOR, WALLS


def fills_gap(symbols: "list[str]", tile: int, width: int) -> bool:
    """Return whether an edge or a corner only repeats the floor or the rail of a cell beside it."""
    row, column = divmod(tile, width)
    across = (0,) if column & 1 else (-1, 1)
    down = (0,) if row & 1 else (-width, width)
    rail = "=" if row & 1 else "!" if column & 1 else ""
    return symbols[tile] in floors.SYMBOLS + rail and any(
        symbols[tile + x + y] == symbols[tile] for x in across for y in down
    )


def tidied(rows: "list[str]") -> "list[str]":
    """Return the same board with `.` in bare cells, walls of `-`, `|` and `+`, and nothing in the gaps."""
    width, symbols = len(rows[0]), list("".join(rows))
    corners = []
    for tile, symbol in enumerate(symbols):
        y, x = divmod(tile, width)
        is_inside = 0 < x < width - 1 and 0 < y < len(rows) - 1
        if x & y & 1:
            symbols[tile] = FLOOR if symbol == " " else symbol
        elif symbol in WALLS and ((x | y) & 1 or not is_inside):
            symbols[tile] = "|" if y & 1 else "-" if x & 1 else "+"
        elif symbol in " " + FLOOR + WALLS or (is_inside and fills_gap(symbols, tile, width)):
            symbols[tile] = " "
            if is_inside and not (x | y) & 1:
                corners.append(tile)
    for tile in corners:
        edges = symbols[tile - 1] + symbols[tile + 1] + symbols[tile - width] + symbols[tile + width]
        if edges.strip(" $"):  # A gem is no wall.
            symbols[tile] = "+"
    return ["".join(symbols[at : at + width]) for at in range(0, len(symbols), width)]
