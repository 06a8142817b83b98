"""The colours of the picker and its plans of levels, as 0xRRGGBB."""

PLANS: dict[str, tuple[int, int, int, int]]  # by a world's id: tiles, then floor, walls and gates
FLOORS: dict[str, int]  # by symbol
DOTS: dict[str, int]  # by symbol; a thing with no dot is left out
