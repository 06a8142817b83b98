"""The game's art, painted one cell at a time.

A browser has no viper, so pixels are slow there. The game's painter is therefore asked only what it would
paint. That gives each cell a recipe, and a cell with a known recipe is copied.
"""

from marble.display.sprite import OPAQUE, OWN_COLOURS, Sprite
from marble.display.surface import Surface, blend
from marble.journey.screens import stamps, terrain
from marble.journey.screens.painting import Art
from marble.journey.screens.terrain import paint_row
from marble.rules.physics import PITCH_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from marble.journey.level_run import LevelRun

    # The look, the piece of the texture, the plan's nine tiles, and then each sprite from back to front.
    Recipe = tuple[Any, ...]

_GROUND_PARTS = 3
_MOST_KEPT = 2500  # cells, of 600 bytes each
_CELLS_IN_A_STEP = 6
_ROWS_IN_A_STEP = 8

_kept: "dict[Recipe, Surface]" = {}
_sprites: "dict[int, Sprite]" = {}  # by the id of their data, which is quicker to compare than the data


class Recipes:
    """What each cell of a board shows, row by row."""

    def __init__(self, run: "LevelRun") -> None:
        self.across = run.arena.width // 2
        self.down = run.arena.height // 2
        self.cells: list[Recipe] = []

    def add(self, sprite: Sprite, offset: int, x: int, y: int) -> None:
        """Lay a sprite over all that is there. The board's first pixel is its rim, and in no cell."""
        if x < 0 and y < 0:  # A level that has no start or goal yet has it on tile 0.
            return
        name, cells = id(sprite.data), self.cells
        _sprites[name] = sprite
        x, y = x - 1, y - 1
        columns = range(max(0, x // PITCH_PX), min(self.across, (x + sprite.width - 1) // PITCH_PX + 1))
        for row in range(max(0, y // PITCH_PX), min(self.down, (y + sprite.height - 1) // PITCH_PX + 1)):
            for column in columns:
                layer = name, offset, x - column * PITCH_PX, y - row * PITCH_PX
                cells[row * self.across + column] += (layer,)


class CellArt(Art):
    """A world's art that paints the same pixels as `Art`, but no cell twice."""

    _inks: object

    def paint(self, board: Surface, run: "LevelRun") -> "Iterator[None]":
        recipes = Recipes(run)
        yield from self.find_recipes(recipes, board, run)
        yield from self.paint_changes(board, recipes, [()] * len(recipes.cells))

    def find_recipes(self, found: Recipes, board: Surface, run: "LevelRun") -> "Iterator[None]":
        """Paint the board's rim, and note what `Art.paint` would paint within it. This is a job."""

        def note_row(
            _: int, piece: int, post: int, __: object, plan: bytearray, width: int, inks: object
        ) -> None:
            self._inks = inks
            top, middle, bottom = [
                bytes(plan[at : at + width]) for at in range(post, post + 3 * width, width)
            ]
            for x in range(0, width - 1, 2):
                tiles = top[x : x + 3] + middle[x : x + 3] + bottom[x : x + 3]
                found.cells.append((self.world_id, piece | x >> 1 & 3, tiles))

        def note_sprite(offset: int, _: int, __: int, x: int, y: int, sprite: Sprite, *___: object) -> None:
            found.add(sprite, offset, x, y)

        job = Art.paint(self, board, run)
        while True:  # Between two steps, the game may paint with the real functions.
            terrain.paint_row, stamps.blend = note_row, note_sprite  # type: ignore[assignment, attr-defined]
            try:
                steps = list(zip(range(_ROWS_IN_A_STEP), job))
            finally:
                terrain.paint_row, stamps.blend = paint_row, blend  # type: ignore[attr-defined]
            if not steps:
                return
            yield

    def paint_changes(self, board: Surface, wanted: Recipes, shown: "list[Recipe]") -> "Iterator[None]":
        """Paint each cell that is not shown as it is wanted, and note it in `shown`. This is a job."""
        if len(_kept) > _MOST_KEPT:
            _kept.clear()
        pause_at = len(_kept) + _CELLS_IN_A_STEP
        for index, recipe in enumerate(wanted.cells):
            if recipe != shown[index]:
                row, column = divmod(index, wanted.across)
                board.shapes.blit(self._cell(recipe).shapes, column * PITCH_PX + 1, row * PITCH_PX + 1)
                shown[index] = recipe
                if len(_kept) >= pause_at:
                    yield
                    pause_at = len(_kept) + _CELLS_IN_A_STEP

    def _cell(self, recipe: "Recipe") -> Surface:
        cell = _kept.get(recipe)
        if cell is None:
            cell = Surface(PITCH_PX, PITCH_PX)
            if len(recipe) == _GROUND_PARTS:
                paint_row(0, recipe[1], 0, cell, recipe[2], 3, self._inks)
            else:
                name, offset, x, y = recipe[-1]
                cell.pixels[:] = self._cell(recipe[:-1]).pixels
                blend(offset, OWN_COLOURS, OPAQUE, x, y, _sprites[name], cell.pixels, 0, PITCH_PX, PITCH_PX)
            _kept[recipe] = cell
        return cell
