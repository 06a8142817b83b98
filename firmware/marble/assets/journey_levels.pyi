"""Journey's worlds. The levels of each are `LEVELS` in `journey_levels_<id>`, as listings.

A listing is a level's name, its key in `Save.medals`, the marks for bronze, silver and gold, and then the
arguments of `Level`. Those that 0.1.0 stored end after `content`.
"""

from typing import Any, TypeAlias

Listing: TypeAlias = tuple[Any, ...]

WORLDS: tuple[tuple[str, str, tuple[str, ...]], ...]  # an id, a name, and the keys of its levels
