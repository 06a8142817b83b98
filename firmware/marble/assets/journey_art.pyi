"""What Journey's boards are painted with."""

PALETTES: dict[str, tuple[int, int, int, int]]  # by a world's id, for `BoardColours`
ELEMENTS: dict[str, tuple[int, int, bytes]]  # by `Element.picture`; each is centred on its tile
