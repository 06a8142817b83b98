"""The first-person picture's geometry, which the host's asset makers share.

The eye is level and halfway up the walls, so every wall is centred on the horizon, which is the middle
row. A wall's *reach* is how far it extends above that row, and below it.
"""

from marble.rules.const import const

FOCAL_PX = const(140)  # a cell's width from a cell away: the view is 81 degrees wide
WALL_PX = const(105)  # a wall's height from there
HORIZON = const(67)
LONGEST_REACH = const(226)  # in pixels: at the camera's clearance, at the edge of the view
LIGHTS = const(32)  # levels, from the darkest distance to full light

# Each column of wall is copied from a strip. See `strips`.
PER_REACH = const(32)  # strips
MARGIN = const(2)  # pixels of floor, and of ceiling, at a strip's ends
# Walls rise and sink half a cell away or more. Of a nearer one, only what fits the screen is ever seen.
_LONGEST_WHOLE = const(140)


def half_strip(reach: int) -> int:
    """Return how many pixels a strip has on each side of its middle one."""
    return reach + MARGIN if reach <= _LONGEST_WHOLE else HORIZON


def shares_strips(reach: int) -> bool:
    """Return whether a reach uses the strips of the one before it, which differ by under half a pixel."""
    return reach > _LONGEST_WHOLE + 1 and not reach & 1
