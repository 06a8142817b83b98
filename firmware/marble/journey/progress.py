"""How far the player has come, by the save. Levels are named by their keys."""

from marble.journey import medals
from marble.journey.worlds import BUILT_IN, WORLDS
from marble.rules import rewards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from marble.store.save import Save

ENDING = "ending"


def medal_of(save: "Save", key: str) -> int:
    """Return a level's medal. One above gold, from a later release, counts as gold."""
    return min(medals.GOLD, save.medals.get(key, medals.UNFINISHED))


def are_finished(save: "Save", keys: "Sequence[str]") -> bool:
    return all(medal_of(save, key) for key in keys)


def most_wanted(save: "Save", keys: "Sequence[str]") -> int:
    """Return the index of the first unfinished level, or else of the first with the poorest medal."""
    return min(range(len(keys)), key=lambda number: medal_of(save, keys[number]))


def add_win(save: "Save", key: str, medal: int, has_gem: bool) -> "Iterator[None]":
    """Keep what a win has gained, and note the news that it brings. This is a job."""
    before = medal_of(save, key)
    if medal <= before and (key in save.gems or not has_gem):
        return
    balls = rewards.earned(save)
    yield
    save.medals[key] = max(medal, save.medals.get(key, 0))
    if has_gem:
        save.gems[key] = 1
    news = [ball for ball in rewards.earned(save) if ball not in balls]
    for index, world in enumerate(WORLDS):
        yield
        if not before and key in world.keys and are_finished(save, world.keys):
            news.append(str(index))
            if world in BUILT_IN and is_complete(save):
                news.append(ENDING)
    add_news(save, news)


def is_complete(save: "Save") -> bool:
    return all(are_finished(save, world.keys) for world in BUILT_IN)


def add_news(save: "Save", news: "list[str]") -> None:
    """Keep news in the save until it is shown, so that neither the menu nor the power button loses it."""
    waiting = save.journey_news.split()
    save.journey_news = " ".join(waiting + [word for word in news if word not in waiting])
