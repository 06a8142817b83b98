"""The art that all of Journey's worlds share.

Each world also has a module, `journey_art_<id>`. It has the picture `HOLE`, the colour `EDGE`, and these:

- `TEXTURES` is the floor and then the block, in the form of `PATCHES`.
- `WALLS` is the number of an ink for each pixel of each frame. Frame 0 is empty.
- `MIXES` has a row of 128 colours for each of the walls' inks: one for each of the ground's.
"""

from collections.abc import Callable

Picture = tuple[int, int, bytes]

PATCHES: bytes  # For each of `FLOORS`, the number of an ink for each pixel of 4 by 4 cells, cell by cell.
FRINGES: dict[str, tuple[Picture, Picture]]  # by `Floor.ground`: lying, and then upright
WALL_FRAMES: bytes  # the frame of `WALLS` for each shape of a post
# By `Element.picture` or `trace`; each is centred on its tile. A call reads the picture from flash.
ELEMENTS: dict[str, Callable[[], Picture]]
