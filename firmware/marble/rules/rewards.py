"""The balls that medals and gems earn. A ball changes only the look and the sound."""

from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.store.save import Save

# Each row is a ball's id, then the medals and the gems that it takes.
BALLS = (("steel", 0, 0), ("wood", 10, 0), ("glass", 10, 20), ("gold", 60, 50))
_BRONZE = const(2)  # the least value in `Save.medals` that is a medal


def counts(save: "Save") -> "tuple[int, int]":
    """Return how many medals, of any metal, and how many gems the player has."""
    return sum(medal >= _BRONZE for medal in save.medals.values()), len(save.gems)


def earned(save: "Save") -> "list[str]":
    """Return the ids of the balls that the player may choose."""
    medals, gems = counts(save)
    return [ball for ball, least_medals, least_gems in BALLS if medals >= least_medals and gems >= least_gems]
