"""The worlds on this stick: the built-in ones, and then the pages of the owner's own levels."""

from marble.assets import journey_levels
from marble.journey import own_levels
from marble.journey.level import Level
from marble.text import glyphs, later, tr_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from marble.assets.journey_levels import Listing

_PAGE_LEVELS = 10


class World:
    """A built-in world. `name` is not yet translated, and `keys` name its levels in the save."""

    def __init__(self, id: str, name: str, keys: "Sequence[str]") -> None:
        self.id = id
        self.name = name
        self.keys = keys
        self._listings: Sequence[Listing] = ()

    def listings(self) -> "Sequence[Listing]":
        """Return the world's levels. They are read from flash at the first call."""
        if not self._listings:
            self._listings = __import__(
                "marble.assets.journey_levels_" + self.id, None, None, ["LEVELS"]
            ).LEVELS
        return self._listings

    def medal_keys(self) -> "Sequence[str]":
        """Return the keys of the levels that have marks."""
        return self.keys

    def gem_keys(self) -> "Sequence[str]":
        """Return the keys of the levels that have a gem."""
        return self.keys

    def title(self, number: int) -> str:
        return tr_in("level", self.listings()[number][0])

    def look(self, number: int) -> str:
        """Return the id of the world whose art a level has."""
        return self.id

    def tune(self, number: int) -> str:
        return self.id


class OwnPage(World):
    """A page of the owner's levels, each with its own look and tune."""

    def __init__(self, levels: "Sequence[own_levels.OwnLevel]") -> None:
        super().__init__(own_levels.USUAL, later("Your own"), [level.listing[1] for level in levels])
        self._levels = levels
        self._listings = [level.listing for level in levels]

    def medal_keys(self) -> "Sequence[str]":
        return [item[1] for item in self._listings if item[2]]

    def gem_keys(self) -> "Sequence[str]":
        return [item[1] for item in self._listings if Level(*item[3:]).gem]

    def title(self, number: int) -> str:
        name: str = self._listings[number][0]
        return name

    def look(self, number: int) -> str:
        look = self._levels[number].look
        return look if any(look == world.id for world in BUILT_IN) else self.id

    def tune(self, number: int) -> str:
        return self._levels[number].tune


SHELF = own_levels.Shelf()
glyphs.add(SHELF.glyphs)
BUILT_IN = [World(*row) for row in journey_levels.WORLDS]
WORLDS = BUILT_IN + [
    OwnPage(SHELF.levels[at : at + _PAGE_LEVELS]) for at in range(0, len(SHELF.levels), _PAGE_LEVELS)
]
