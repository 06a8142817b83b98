"""The pictures that are laid over the ground at each post: walls, the edges of blocks, and their shadows."""

import numpy as np

from marble.rules.physics import PITCH_PX, WALL_PX
from marblestick.assets.journey_art.texture import Grid

# A post's shape has a bit for each wall that leaves it, and a bit for each block that touches it.
_EAST, _SOUTH, _WEST, _NORTH = 1, 2, 4, 8
_BLOCKS = {16: _EAST | _SOUTH, 32: _SOUTH | _WEST, 64: _WEST | _NORTH, 128: _NORTH | _EAST}
SHAPES = [
    shape
    for shape in range(256)
    if all(shape & walls == walls for block, walls in _BLOCKS.items() if shape & block)
]

_POST = (PITCH_PX - WALL_PX) // 2  # its first pixel in the picture
_MARGIN = 10  # more than any effect reaches
_FRONT_PX = 3
_DEEPEST = 6
_SHADE = 0x08041000


def moved(mask: Grid, east: int, south: int) -> Grid:
    return np.roll(mask, (south, east), (1, 2))


def pick(index: Grid, *inks: int) -> Grid:
    """Choose among inks that repeat, so that they can make a pattern along a wall."""
    return np.asarray(np.array(inks)[index.astype(int) % len(inks)])


def _steps_from(mask: Grid) -> Grid:
    steps = np.zeros(mask.shape, int)
    for _ in range(_DEEPEST):
        steps += ~mask
        mask = mask | moved(mask, 1, 0) | moved(mask, -1, 0)
        mask = mask | moved(mask, 0, 1) | moved(mask, 0, -1)
    return steps


class Walls:
    """Every shape of wall, painted at once through masks. A pattern must repeat with `x` and `y`."""

    def __init__(self) -> None:
        y, x = np.indices((PITCH_PX + 2 * _MARGIN,) * 2) - _MARGIN - _POST
        shapes = np.array(SHAPES)[:, None, None]
        reach = {_EAST: x >= 0, _SOUTH: y >= 0, _WEST: x < WALL_PX, _NORTH: y < WALL_PX}
        lying, upright = reach[_SOUTH] & reach[_NORTH], reach[_EAST] & reach[_WEST]
        self.x, self.y = x % PITCH_PX, y % PITCH_PX  # both are 0 at the post's corner
        self.solid = np.repeat([lying & upright], len(SHAPES), axis=0)
        self.block = np.zeros_like(self.solid)
        for wall, line in (_EAST, lying), (_SOUTH, upright), (_WEST, lying), (_NORTH, upright):
            self.solid |= (shapes & wall != 0) & line & reach[wall]
        for block, walls in _BLOCKS.items():
            first, second = (side for wall, side in reach.items() if wall & walls)
            self.block |= (shapes & block != 0) & first & second
        self.solid |= self.block
        self.thin = self.solid & ~self.block
        self.post = (np.maximum(abs(x - 0.5), abs(y - 0.5)) < WALL_PX) & (shapes < min(_BLOCKS))
        self.top = self.block & moved(self.block, 0, -_FRONT_PX)
        self.front = self.block & ~self.top  # the side of a block that faces the player
        self.depth = _steps_from(~self.top)  # 1 at the edge of a block's top
        self.away = _steps_from(self.solid)  # 1 beside a wall
        runs_down = np.where(self.thin, ~lying, abs(y - 0.5) > abs(x - 0.5))
        self.along = np.where(runs_down, self.y, self.x)
        self.across = np.where(runs_down, self.x, self.y)
        self._colour = np.zeros((*self.solid.shape, 4))  # multiplied by its opacity, which comes last

    def paint(self, mask: Grid, ink: int | Grid) -> None:
        channels = np.asarray(ink)[..., None] >> np.array([24, 16, 8, 0]) & 0xFF
        opacity = channels[..., 3:] / 255 * mask[..., None]
        self._colour += ((channels | [0, 0, 0, 255]) - self._colour) * opacity

    def cast_shadows(self) -> None:
        """Draw a dark line beside each wall, which shows it on pale ground too."""
        for reach, caster in (2, self.solid), (3, self.solid), (4, self.block), (5, self.block):
            self.paint(moved(caster, reach - 1, reach) & ~self.solid, _SHADE | 0x24)
        self.paint(self.away == 1, _SHADE | 0x90)

    def paint_thin(self, top: int | Grid, side: int) -> None:
        """Paint the thin walls, with their sides below them and to their right."""
        self.paint((moved(self.thin, 0, 1) | moved(self.thin, 1, 0)) & ~self.solid, side)
        self.paint(self.thin, top)

    def paint_posts(self, light: int, dark: int) -> None:
        """Paint a cap on each post that touches no block."""
        self.paint(moved(self.post, 1, 1) & ~self.solid, _SHADE | 0x70)
        self.paint(self.post, dark)
        self.paint(self.post & moved(self.post, -1, -1), light)

    def paint_front(self, ink: int | Grid) -> None:
        self.paint(self.front, ink)
        self.paint(self.front & ~moved(self.solid, 0, -1), _SHADE | 0x50)

    def shade_rim(self, width: int) -> None:
        """Paint the shadow that a raised rim of that width throws on the block's top."""
        inner = self.depth > width
        self.paint(self.depth == width + 1, _SHADE | 0x50)
        self.paint(inner & ~moved(inner, 2, 2), _SHADE | 0x40)

    def pictures(self) -> Grid:
        """Return a picture for each of `SHAPES`."""
        colour = self._colour[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
        plain = colour[..., :3] * 255 / np.maximum(colour[..., 3:], 1)
        channels = np.round(np.concatenate([plain, colour[..., 3:]], axis=-1)).astype(int)
        return np.asarray((channels << np.array([24, 16, 8, 0])).sum(axis=-1))
