"""What is to be installed."""

from dataclasses import dataclass

from marblestick import staging
from marblestick.staging import Files
from marblestick.stick import frozen


@dataclass(frozen=True)
class Game:
    sources: Files
    prefer_frozen: bool = False  # the user named an image, so a game frozen into it is the one they want

    def files(self, frozen_stamp: str | None) -> tuple[Files, str | None]:
        """The files for a stick with that game frozen in, and the stamp that they supersede."""
        same = frozen_stamp == frozen.stamp(self.sources)
        if frozen_stamp is None or not (same or self.prefer_frozen):
            return staging.compiled(self.sources), frozen_stamp
        return {"main.py": self.sources["main.py"]}, None  # for an image frozen without it
