"""The first-person picture's geometry, which the host's asset makers share.

The eye is level and halfway up the walls, so every wall is centred on the horizon, which is the middle
row. A wall's *reach* is how far it extends above that row, and below it.
"""

from marble.rules.const import const

FOCAL_PX = const(140)  # a cell's width from a cell away: the view is 81 degrees wide
WALL_PX = const(105)  # a wall's height from there
HORIZON = const(67)
LONGEST_REACH = const(140)  # in pixels: half a cell away, at the edge of the view
LIGHTS = const(32)  # levels, from the darkest distance to full light

# Each column of wall is copied from a strip. See `strips`.
PER_REACH = const(32)  # strips
MARGIN = const(2)  # pixels of floor, and of ceiling, at a strip's ends


def start_of(reach: int) -> int:
    """Return the first pixel of a reach's strips. There is room to cut a whole column around any strip."""
    return HORIZON + PER_REACH * reach * (reach + 2 * MARGIN)
