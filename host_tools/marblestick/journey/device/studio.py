"""The editor's calls. Their arguments and results are JSON, and a level is the data of a `Design`."""

import json
from binascii import a2b_base64, b2a_base64

from marble.journey.own_levels import OwnLevel
from marble.journey.screens.painting import Art
from marble.text import glyphs
from marblestick.journey.device.solo import Solo
from marblestick.journey.rules import board, link_ghosts, links, maze_drawings, reading, stored
from marblestick.journey.rules.design import Design, Mistake
from marblestick.journey.rules.style import tidied
from mazes import generate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from marble.game import Game
    from marble.journey.level import Level

    Data = dict[str, Any]


class Studio:
    game: "Game"  # Only `play` needs it.

    def __init__(self, game: "Game | None" = None) -> None:
        if game:
            self.game = game
        self._solo: Solo | None = None

    def call(self, request: str) -> "Any":
        method, arguments = json.loads(request)
        try:
            return getattr(self, method)(*arguments)
        except Mistake as mistake:
            return {"mistake": mistake.data()}

    # Drawings.

    def read(self, text: str, name: str) -> "Data":
        found = reading.Reading(text, name)
        found.design.rows = tidied(found.design.rows)
        return {"level": found.design.data(), "unread_lines": found.unread_lines}

    def name_of(self, stem: str) -> str:
        return reading.name_of(stem)

    def write(self, level: "Data") -> str:
        return reading.write(Design(**level))

    def blank(self, across: int, down: int) -> "Data":
        return Design("", maze_drawings.rows_of([bytes(2 * across + 1)] * (2 * down + 1))).data()

    def maze(self, algorithm: str, across: int, down: int, seed: int) -> "Data":
        maze = generate(algorithm, 2 * across + 1, 2 * down + 1, seed)
        rows = [maze.tiles[at : at + maze.width] for at in range(0, len(maze.tiles), maze.width)]
        return Design("", maze_drawings.rows_of(rows)).data()

    def check(self, level: "Data") -> "list[Data]":
        return [mistake.data() for mistake in board.checked(level["rows"]).mistakes]

    # Playing.

    def art(self, look: str) -> Art:
        return Art(look)

    def play(self, level: "Data", ghost: "str | None" = None, name_glyphs: str = "[]") -> None:
        design, packed = Design(**level), _playable(level)
        glyphs.add(json.loads(name_glyphs))
        listing = design.name, "", design.marks(), packed.content, packed.width, packed.height, packed.gem
        self._solo = self._solo or Solo(self.game)
        self._solo.start(OwnLevel(listing, design.look, design.tune), self.art(design.look), _bytes(ghost))

    def result(self) -> "Data | None":
        result = self._solo.result if self._solo else None
        return dict(result, ghost=_text(result["ghost"])) if result else None

    # Links.

    def link(self, level: "Data", ghost: "str | None" = None) -> str:
        _playable(level)
        return links.make(Design(**level), _bytes(ghost))

    def open_link(self, text: str) -> "Data":
        design, ghost = links.read(text)
        return {"level": design.data(), "ghost": _text(ghost), "time_ms": link_ghosts.time_of(ghost)}

    # Files for a stick, in base64. own_levels.js calls these.

    def stick_label(self, name: str, folded_name: str) -> "Data":
        key = stored.key_for(folded_name)
        return {"key": key, "path": stored.path_of(key), "name": stored.shortened(name)}

    def stick_file(self, level: "Data", label: "Data", order: int) -> "str | None":
        design = Design(**level)
        return _text(stored.file_of(design, _playable(level), design.marks(), label, order))

    def read_stick_file(self, file: str) -> "Data | None":
        try:
            played, design = stored.read(a2b_base64(file))
            return {"key": played["key"], "order": played["order"], "level": design.data()}
        except (ValueError, KeyError, TypeError, RuntimeError, Mistake):
            return None


def _playable(level: "Data") -> "Level":
    found = board.checked(level["rows"])
    if found.mistakes:
        raise found.mistakes[0]
    return found.level


def _text(data: "bytes | None") -> "str | None":
    return b2a_base64(data).decode().strip() if data else None


def _bytes(text: "str | None") -> "bytes | None":
    return a2b_base64(text) if text else None
