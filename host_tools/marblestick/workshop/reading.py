"""Reading a maze file of any kind. The kind is told from the contents, and nothing in it is ever run."""

import json
from collections.abc import Iterable
from pathlib import Path

from marblestick.errors import UserError
from marblestick.workshop.checks import MazeError
from marblestick.workshop.formats import c_header, json_list, library, numbers, text
from marblestick.workshop.progress import progress
from marblestick.workshop.rated_maze import RatedMaze, Recipe
from mazes import Maze
from mazes.grid import STANDARD_HEIGHT, STANDARD_WIDTH

LARGEST_FILE_MB = 64


def load(path: Path) -> str:
    limit = LARGEST_FILE_MB * 10**6
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise UserError(f"{path} is over {LARGEST_FILE_MB} MB, which is too large for a maze file")
    return "\n".join(data.decode(json.detect_encoding(data), "replace").splitlines())


def parse(source: str, name: str, *, for_game: bool = False) -> list[RatedMaze]:
    """Every maze in `source`, in order. The game takes only the standard size."""
    batch: list[RatedMaze] = []
    try:
        with progress("Reading", _mazes(source, for_game)) as found:
            for maze, recipe in found:
                if for_game and not maze.is_standard:
                    raise MazeError(
                        f"wrong size: {maze.height} rows of {maze.width} tiles, "
                        f"and the game needs {STANDARD_HEIGHT} rows of {STANDARD_WIDTH}"
                    )
                batch.append(RatedMaze(maze, len(batch) + 1, recipe))
    except MazeError as error:
        raise UserError(f"{name}: maze {len(batch) + 1}: {error}") from None
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
    if not batch:
        raise UserError(
            f"{name} holds no maze: give a drawing in # and spaces, {STANDARD_HEIGHT} numbers, "
            "a C header, or a JSON or Python file that marblestick wrote"
        )
    return batch


def _mazes(source: str, for_game: bool) -> Iterable[tuple[Maze, Recipe | None]]:
    if json_list.recognises(source):
        return json_list.read(source)
    if library.recognises(source):
        found = library.read(source)
    elif c_header.recognises(source):
        found = c_header.read(source)
    elif text.recognises(source) and not numbers.recognises(source):
        found = text.read(source, for_game)
    else:
        found = numbers.read(source)
    return ((maze, None) for maze in found)
