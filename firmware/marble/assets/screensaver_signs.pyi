"""The start sign for each language's tag, in the form that `screensaver_things` describes."""

PALETTES: bytes  # 32 colours for each level of light
SIGNS: dict[str, tuple[tuple[int, int, bytes], ...]]
