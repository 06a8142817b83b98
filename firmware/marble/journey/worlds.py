"""The worlds on this stick: the built-in ones, and then the pages of the owner's own levels."""

from marble.assets import journey_levels
from marble.journey.level import Level
from marble.text import glyphs, later, tr_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from marble.assets.journey_levels import Listing

OWN = "own"


class World:
    """A world. `name` is not yet translated, and `keys` name its levels in the save."""

    def __init__(self, id: str, name: str, keys: "Sequence[str]", listings: "Sequence[Listing]" = ()) -> None:
        self.id = id
        self.name = name
        self.keys = keys
        self._listings = listings

    def listings(self) -> "Sequence[Listing]":
        """Return the world's levels. A built-in world is read from flash at the first call."""
        if not self._listings:
            self._listings = __import__(
                "marble.assets.journey_levels_" + self.id, None, None, ["LEVELS"]
            ).LEVELS
        return self._listings

    def gem_keys(self) -> "Sequence[str]":
        """Return the keys of the levels that have a gem. Every built-in level has one."""
        return [item[1] for item in self._listings if Level(*item[3:]).gem] if self.id == OWN else self.keys

    def title(self, number: int) -> str:
        name: str = self.listings()[number][0]
        return name if self.id == OWN else tr_in("level", name)


def _own_worlds() -> "list[World]":
    """Return the owner's levels as worlds. They are in `own/levels`, which outlives updates."""
    try:
        module = __import__("own.levels", None, None, ["WORLDS"])
    except ImportError:
        return []
    glyphs.add(getattr(module, "GLYPHS", ()))
    return [World(OWN, later("Your own"), [item[1] for item in page], page) for _, _, page in module.WORLDS]


BUILT_IN = [World(*row) for row in journey_levels.WORLDS]
WORLDS = BUILT_IN + _own_worlds()
