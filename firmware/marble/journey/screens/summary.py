"""The lines that sum up a level, a world, or the whole journey."""

from marble.assets import journey_pictures
from marble.display import colours
from marble.display.text import SMALL, clock_text
from marble.display.widgets import stamp
from marble.journey import medals, progress
from marble.journey.level import Level
from marble.text import later, tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from marble.assets.journey_levels import Listing
    from marble.game import Game
    from marble.store.save import Save

_NEXT_MEDAL = (later("Next: Bronze {time}"), later("Next: Silver {time}"), later("Next: Gold {time}"))


def next_aim(save: "Save", listing: "Listing") -> str:
    """The result says what the level still has to give."""
    key, marks = listing[1:3]
    wanted = max(0, progress.medal_of(save, key) + 1 - medals.BRONZE)
    if wanted < len(marks):
        return tr(_NEXT_MEDAL[wanted]).format(time=clock_text(marks[wanted]))
    return tr("Next: the gem") if Level(*listing[3:]).gem and key not in save.gems else tr("All won!")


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
