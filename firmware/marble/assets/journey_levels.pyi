"""Journey's worlds. A world is its name, the colours of its `BoardColours`, and up to ten levels.

A level is its name, its key in `Save.medals`, the marks for bronze, silver and gold, and `Level.content`.
"""

from typing import TypeAlias

Listing: TypeAlias = tuple[str, str, tuple[int, int, int], bytes]
Palette: TypeAlias = tuple[int, int, int, int]
World: TypeAlias = tuple[str, Palette, tuple[Listing, ...]]

WORLDS: tuple[World, ...]
