"""The line that adds up a world, or the whole journey."""

from marble.assets import journey_pictures
from marble.display import colours
from marble.display.text import SMALL
from marble.display.widgets import stamp
from marble.journey import medals, progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from marble.game import Game


def draw_totals(game: "Game", keys: "Sequence[str]", x: int, y: int) -> None:
    """This shows how many of these levels have a medal and a gem, and a cup if all are finished."""
    canvas = game.screen.canvas
    pictures = (journey_pictures.MEDALS, medals.BRONZE), (journey_pictures.GEMS, 1)
    if all(progress.medal_of(game.save, key) == medals.GOLD for key in keys):
        pictures = (journey_pictures.MEDALS, medals.GOLD), pictures[1]
    for (picture, frame), count in zip(pictures, progress.totals(game.save, keys)):
        stamp(canvas, picture, x - 1, y, frame=frame)
        x = SMALL.draw(canvas, f"{count}/{len(keys)}", x + 17, y + 1, colours.TEXT) + 3
    if progress.are_finished(game.save, keys):
        stamp(canvas, journey_pictures.CUP, x - 2, y)
