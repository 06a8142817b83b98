"""What is to be installed."""

import functools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from marblestick import staging
from marblestick.building.imports import imported_names
from marblestick.staging import Files
from marblestick.stick import frozen, own_mazes
from marblestick.stick.device.plan import OWN, digest, thing_of

if TYPE_CHECKING:
    from marblestick.stick.device.plan import Offer

_FOR_ANNOTATIONS = {"typing", "collections"}  # The stick never imports these.


@dataclass(frozen=True)
class Game:
    sources: Files
    own: dict[str, Files] = field(default_factory=dict)  # the owner's things that are to be replaced
    language: str | None = None  # replaces the stick's language
    first_language: str = "en"
    prefers_frozen: bool = False  # the user named an image, so a game frozen into it is the one they want
    request: str | None = None  # names the owner's request for this maze library: see `own_mazes`

    @classmethod
    def of(cls, staged: Files) -> "Game":
        """Make the game from staged files, among which may be the owner's things."""
        game = cls({})
        for path, source in staged.items():
            thing = path.startswith(OWN) and thing_of(path)
            (game.own.setdefault(thing, {}) if thing else game.sources)[path] = source
        if own_mazes.request_for(staged.get(staging.LIBRARY)):
            game.own["mazes"] = {}
        return game

    @functools.cached_property
    def files(self) -> Files:
        own = {path: contents for files in self.own.values() for path, contents in files.items()}
        return staging.compiled(self.sources | own)

    def offer(self) -> "Offer":
        code = (source for path, source in self.sources.items() if path.endswith(".py"))
        imported = {name.partition(".")[0] for source in code for name in imported_names(source)}
        return {
            "files": [(path, digest(contents)) for path, contents in self.files.items()],
            "data": [path for path in self.sources if not path.endswith(".py")],
            "modules": sorted(imported - _FOR_ANNOTATIONS),
            "replaces": sorted(self.own),
            "request": self.request,
            "language": self.language,
            "first_language": self.first_language,
            "stamp": frozen.stamp(self.sources),
            "prefers_frozen": self.prefers_frozen,
        }
