"""Pictures for `Sprite`: a rock, the smiley, and in 16 frames clockwise from east, the rat and the walker."""

from typing import TypeAlias

_Picture: TypeAlias = tuple[int, int, bytes]

LARGE: tuple[_Picture, _Picture, _Picture, _Picture]
MEDIUM: tuple[_Picture, _Picture, _Picture, _Picture]
SMALL: tuple[_Picture, _Picture, _Picture, _Picture]
CURSOR: _Picture  # in one colour: around a cell, a wall that runs south, and one that runs east
