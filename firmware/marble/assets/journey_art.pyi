"""The art that all of Journey's worlds share.

Each world also has a module, `journey_art_<id>`, with the textures `FLOOR` and `BLOCK`, the picture `HOLE`,
the colour `EDGE`, and `WALLS`: a byte for each pixel, and those bytes' colours as a sprite's planes.
"""

Picture = tuple[int, int, bytes]
Texture = tuple[bytes, bytes]  # a byte for each pixel of 4 by 4 cells, cell by cell, and the bytes' colours

GROUNDS: dict[str, tuple[Texture, tuple[Picture, Picture]]]  # with the fringe, lying and then upright
WALL_FRAMES: bytes  # the frame of `WALLS` for each shape of a post
ELEMENTS: dict[str, Picture]  # by `Element.picture` or `trace`; each is centred on its tile
