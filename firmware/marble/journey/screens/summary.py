"""The lines that sum up a level, a world, or the whole journey."""

from micropython import const

from marble.assets import journey_pictures
from marble.display import colours
from marble.display.screen import WIDTH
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
    from marble.journey.worlds import World
    from marble.store.save import Save

    Count = tuple[tuple[int, int, bytes], int, str]  # a picture, its frame, and the text beside it

_ICON_PX = const(17)
_APART_PX = const(14)
_NEXT_MEDAL = (later("Next: Bronze {time}"), later("Next: Silver {time}"), later("Next: Gold {time}"))


def next_aim(save: "Save", listing: "Listing") -> str:
    """Return words for what the level still has to give."""
    key, marks = listing[1:3]
    wanted = max(0, progress.medal_of(save, key) + 1 - medals.BRONZE)
    if wanted < len(marks):
        return tr(_NEXT_MEDAL[wanted]).format(time=clock_text(marks[wanted]))
    if not progress.medal_of(save, key):
        return tr("Next: the goal")
    return tr("Next: the gem") if Level(*listing[3:]).gem and key not in save.gems else tr("All won!")


def draw_totals(game: "Game", world: "World", x: int, y: int) -> None:
    """Show how many of the world's medals and gems are won, and a cup if it is finished."""
    for count in _counts(game.save, [world]):
        x = _draw_count(game, count, x, y) + 3
    if progress.are_finished(game.save, world.keys):
        stamp(game.screen.canvas, journey_pictures.CUP, x, y)


def centre_totals(game: "Game", worlds: "Sequence[World]", y: int) -> None:
    """Show the same counts in the middle of the screen."""
    counts = _counts(game.save, worlds)
    x = (WIDTH + _APART_PX - sum(_ICON_PX + SMALL.width(count[2]) + _APART_PX for count in counts)) // 2
    for count in counts:
        x = _draw_count(game, count, x, y) + _APART_PX


def _counts(save: "Save", worlds: "Sequence[World]") -> "list[Count]":
    won = [progress.medal_of(save, key) for world in worlds for key in world.medal_keys()]
    metal = medals.GOLD if set(won) == {medals.GOLD} else medals.BRONZE
    gems = [key in save.gems for world in worlds for key in world.gem_keys()]
    rows = (
        (journey_pictures.MEDALS, metal, [medal >= medals.BRONZE for medal in won]),
        (journey_pictures.GEMS, 1, gems),
    )
    return [(picture, frame, f"{sum(are_won)}/{len(are_won)}") for picture, frame, are_won in rows if are_won]


def _draw_count(game: "Game", count: "Count", x: int, y: int) -> int:
    stamp(game.screen.canvas, count[0], x - 1, y, frame=count[1])
    return SMALL.draw(game.screen.canvas, count[2], x + _ICON_PX, y + 1, colours.TEXT)
