"""The files that hold drawings. `rules` says what their text means."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from marble.journey.level import Level
from marblestick.errors import UserError
from marblestick.files.text_files import decoded
from marblestick.journey import wording
from marblestick.journey.rules import board, reading
from marblestick.journey.rules.design import FLOOR, Design, Mistake

ROUTE = "~"


@dataclass(frozen=True)
class Drawing:
    path: Path
    reading: reading.Reading
    guessed_encoding: str | None = None

    @property
    def design(self) -> Design:
        return self.reading.design

    @property
    def name(self) -> str:
        return self.design.name

    @cached_property
    def level(self) -> Level:
        """The packed level. Raise UserError at the first mistake in it."""
        found = board.checked(self.design.rows)
        if found.mistakes:
            mistake = found.mistakes[0]
            place = self.place(mistake.tile) if mistake.tile is not None else f"line {self.locate(0)[0]}"
            raise UserError(f"{self.path}, {place}: {wording.cause(mistake)}")
        return found.level

    def locate(self, tile: int) -> tuple[int, int]:
        return self.reading.frame.locate(*divmod(tile, self.design.width))

    def place(self, tile: int) -> str:
        return "line {}, column {}".format(*self.locate(tile))

    def with_route(self, route: list[int]) -> list[str]:
        """Return the drawing's lines, with the route marked on the bare cells."""
        rows = [list(row) for row in self.design.rows]
        for cell in route:
            row, column = divmod(cell, self.design.width)
            if rows[row][column] in (FLOOR, " "):
                rows[row][column] = ROUTE
        return ["".join(row) for row in rows]


def is_level_file(path: Path) -> bool:
    return path.suffix.lower() == ".txt" and not path.name.startswith(".")


def files_in(folder: Path) -> list[Path]:
    """Return the folder's drawings in order of name, with 2 before 10."""

    def order(path: Path) -> str:
        return re.sub(r"\d+", lambda number: number[0].zfill(9), path.name.casefold())

    found = [path for path in folder.iterdir() if is_level_file(path)]
    if not found:
        raise UserError(f"{folder} holds no level: each is a drawing in a .txt file")
    return sorted(found, key=order)


def name_of(path: Path) -> str:
    """Return "Long way" for `03-long-way.txt`."""
    if any(unicodedata.category(sign) == "Cs" for sign in path.stem):  # Python's mark for an undecodable byte
        raise UserError(f"{path}: this name is in another computer's encoding; rename the file")
    digits = "".join(filter(str.isdecimal, path.stem))
    return unicodedata.normalize("NFC", reading.name_of(" ".join(path.stem.split()), digits))


def read(path: Path, encoding: str | None = None) -> Drawing:
    with path.open("rb") as file:
        data = file.read(reading.LARGEST_FILE + 1)
    if len(data) > reading.LARGEST_FILE:
        raise UserError(f"{path} is over {reading.LARGEST_FILE // 1000} kB, which is too large for a level")
    with decoded(path, data, encoding) as (text, guessed):
        return replace(find(text, path), guessed_encoding=guessed)


def find(text: str, path: Path) -> Drawing:
    """Return the drawing in a file's text."""
    try:
        return Drawing(path, reading.Reading(unicodedata.normalize("NFKC", text), name_of(path)))
    except Mistake as mistake:
        place = f", line {mistake.line}:" if mistake.line else ""
        raise UserError(f"{path}{place} {wording.cause(mistake)}") from None
