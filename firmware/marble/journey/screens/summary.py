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
    return tr("Next: the gem") if Level(*listing[3:]).gem and key not in save.gems else tr("All won!")


def draw_totals(game: "Game", keys: "Sequence[str]", x: int, y: int) -> None:
    """Show how many of these levels have a medal and a gem, and a cup if all are finished."""
    for count in _counts(game.save, keys):
        x = _draw_count(game, count, x, y) + 3
    if progress.are_finished(game.save, keys):
        stamp(game.screen.canvas, journey_pictures.CUP, x, y)


def centre_totals(game: "Game", keys: "Sequence[str]", y: int) -> None:
    """Show the same counts on either side of the screen's middle."""
    medal_count, gem_count = _counts(game.save, keys)
    x = (WIDTH - _APART_PX - 2 * _ICON_PX - SMALL.width(medal_count[2] + gem_count[2])) // 2
    _draw_count(game, gem_count, _draw_count(game, medal_count, x, y) + _APART_PX, y)


def _counts(save: "Save", keys: "Sequence[str]") -> "tuple[Count, Count]":
    is_all_gold = all(progress.medal_of(save, key) == medals.GOLD for key in keys)
    with_medal, with_gem = progress.totals(save, keys)
    return (
        (journey_pictures.MEDALS, medals.GOLD if is_all_gold else medals.BRONZE, f"{with_medal}/{len(keys)}"),
        (journey_pictures.GEMS, 1, f"{with_gem}/{len(keys)}"),
    )


def _draw_count(game: "Game", count: "Count", x: int, y: int) -> int:
    stamp(game.screen.canvas, count[0], x - 1, y, frame=count[1])
    return SMALL.draw(game.screen.canvas, count[2], x + _ICON_PX, y + 1, colours.TEXT)
