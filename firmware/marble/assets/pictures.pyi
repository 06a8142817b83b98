"""Pictures for `Sprite`."""

START: tuple[int, int, bytes]  # a cell, in its own colours
GOAL: tuple[int, int, bytes]  # likewise
CORNERS: tuple[int, int, bytes]  # top left, top right, bottom left, bottom right
BADGES: tuple[int, int, bytes]  # A, B
SPEAKER: tuple[int, int, bytes]  # sounding, muted
BATTERY: tuple[int, int, bytes]  # empty to full in six frames, then charging
SPARKS: tuple[int, int, bytes]  # four sizes
ICONS: tuple[int, int, bytes]
ICON_NAMES: tuple[str, ...]
