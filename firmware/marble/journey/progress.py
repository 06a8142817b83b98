"""How far the player has come, by the save. Levels are named by their keys."""

from marble.journey import medals
from marble.rules import rewards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from marble.store.save import Save

ENDING = "ending"


def medal_of(save: "Save", key: str) -> int:
    """A higher medal than gold could only come from a later release."""
    return min(medals.GOLD, save.medals.get(key, medals.UNFINISHED))


def totals(save: "Save", keys: "Sequence[str]") -> "tuple[int, int]":
    """The result is how many of these levels have a medal, and how many have given their gem."""
    return sum(medal_of(save, key) >= medals.BRONZE for key in keys), sum(key in save.gems for key in keys)


def are_finished(save: "Save", keys: "Sequence[str]") -> bool:
    return all(medal_of(save, key) for key in keys)


def most_wanted(save: "Save", keys: "Sequence[str]") -> int:
    """The result is the index of the first unfinished level, or else of the first with the poorest medal."""
    return min(range(len(keys)), key=lambda number: medal_of(save, keys[number]))


def achievements(save: "Save", worlds: "Sequence[Sequence[str]]", built_in: int) -> "list[str | int]":
    """The result is the balls earned, the indices of the finished worlds, and perhaps `ENDING`."""
    found: list[str | int] = list(rewards.earned(save))
    found += [index for index, keys in enumerate(worlds) if are_finished(save, keys)]
    if all(index in found for index in range(built_in)):
        found.append(ENDING)
    return found


def add_win(save: "Save", key: str, medal: int, has_gem: bool) -> bool:
    """The result is whether the save has changed."""
    is_better, is_new_gem = medal > medal_of(save, key), has_gem and key not in save.gems
    if is_better:
        save.medals[key] = medal
    if is_new_gem:
        save.gems[key] = 1
    return is_better or is_new_gem
