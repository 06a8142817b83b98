"""The command line's words for a drawing's symbols and mistakes."""

from marble.journey.elements import KINDS
from marble.journey.level import HEIGHT, WIDTH
from marblestick.journey.rules.board import id_of
from marblestick.journey.rules.design import BLOCK, FLOOR, GOAL, START, Mistake

LEGEND = [
    (START, "start"),
    (GOAL, "goal"),
    (FLOOR, "floor; a space will do"),
    ("- |", "wall"),
    (BLOCK, "solid block"),
    *((" ".join(kind.symbols), kind.legend) for kind in KINDS),
]

CAUSES = {
    "no_drawing": "holds no level: its drawing begins with a border such as +-+-+-+",
    "bad_width": "this line is {width} characters wide, "
    f"and a level is {WIDTH}, or wider by two for each cell",
    "uneven_line": "this line is {width} characters wide, and the top border is {wanted}",
    "shifted_line": "this line does not begin under the top border's corner",
    "second_level": "a file holds one level, and no more",
    "bad_height": "the drawing ends after {height} lines, "
    f"and a level has {HEIGHT}, or two more for each cell",
    "too_many_cells": "this level has {cells} cells, and the most is {most}",
    "small_maze": "this maze is {width}x{height}, "
    f"and a level is at least {WIDTH}x{HEIGHT} or {HEIGHT}x{WIDTH}",
    "open_border": "the border must be closed here, with - or |",
    "unknown_symbol": "{symbol!r} is not in the legend, which `marblestick level new` prints",
    "misplaced": "{symbol} cannot stand on {on}; cells are at every other character of every other line",
    "no_start": f"this level has no start; put {START} in a cell",
    "no_goal": f"this level has no goal; put {GOAL} in a cell",
    "second_start": "this is a second start, and a level has one",
    "second_goal": "this is a second goal, and a level has one",
    "second_gem": "this is a second gem, and a level has at most one",
    "too_many": "a level has at most {most} of these: {id}",
    "key_without_gate": "key {symbol} has no gate; put {symbol} in place of a wall",
    "gate_without_key": "gate {symbol} has no key; put {symbol} in a cell",
    "switch_without_door": "switch {symbol} has no door; put {symbol} in place of a wall",
    "door_without_switch": "door {symbol} has no switch; put {symbol} in a cell",
    "against_solid": "this stands against something solid",
    "slider_without_rail": "a sliding wall needs one rail of its own: = beside it, or ! above or below it",
    "rail_without_slider": "this rail has no sliding wall; put W at one end of it",
    "turnstile_cramped": "a turnstile needs four cells of its own, with no wall inside",
    "turnstile_over": "a turnstile cannot turn over a start, checkpoint or rail",
    "too_busy": "a level has at most {most} things that move or change; use fewer gates or fans",
    "no_way": "the goal cannot be reached: walls, holes in corridors or gates bar every way to it",
}
_DETAILS: dict[object, str] = {"cell": "a cell", "edge": "the line between two cells", "corner": "a corner"}
_DETAILS |= {id_of(kind): kind.legend for kind in KINDS}


def cause(mistake: Mistake) -> str:
    details = {name: _DETAILS.get(value, value) for name, value in mistake.details.items()}
    return CAUSES[mistake.kind].format(**details)
