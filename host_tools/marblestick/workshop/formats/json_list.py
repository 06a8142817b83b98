"""JSON: a list with an object for each maze."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from marblestick.errors import UserError
from marblestick.workshop.checks import MazeError, from_rows
from marblestick.workshop.rated_maze import GRADES, RatedMaze, Recipe
from mazes import ALGORITHMS, Maze

VERSION = 1
_GRID = r"\[\s*+\[(\s*+1,){4}"


def write(batch: Sequence[RatedMaze], solve: bool) -> bytes:
    objects = ",\n".join("  " + json.dumps(_describe(rated, solve)) for rated in batch)
    return f"[\n{objects}\n]\n".encode()


def _describe(rated: RatedMaze, solve: bool) -> dict[str, object]:
    maze, measures = rated.maze, rated.measures
    return {
        "version": VERSION,
        "width": maze.width,
        "height": maze.height,
        **(vars(rated.recipe) if rated.recipe else {}),
        "route_cells": measures.route_cells,
        "dead_ends": measures.dead_ends,
        "junctions": measures.junctions,
        "decisions": measures.decisions,
        "bends": measures.bends,
        "difficulty": measures.difficulty,
        **({"level": GRADES[rated.grade]} if maze.is_standard else {}),
        "rows": maze.rows,
        **({"route": [divmod(cell, maze.width) for cell in measures.route]} if solve else {}),
    }


def recognises(source: str) -> bool:
    """Return whether this is our JSON. Lists of ones and zeros are read as a drawing instead."""
    return bool(re.search(r'"(width|height)"\s*+:', source)) and not re.search(_GRID, source)


def read(source: str) -> Iterator[tuple[Maze, Recipe | None]]:
    try:
        found = json.loads(source)
    except (ValueError, RecursionError) as error:
        raise UserError(f"the JSON is damaged: {error}") from None
    for entry in found if isinstance(found, list) else [found]:
        match entry:
            case {"version": int(version)} if version > VERSION:
                raise UserError("a newer marblestick wrote this file: upgrade to read it")
            case {"width": width, "height": height, "rows": [*rows]}:
                numbers = [_whole(row, f"row {number}") for number, row in enumerate(rows)]
                yield from_rows(_whole(width, "width"), _whole(height, "height"), numbers), _recipe(entry)
            case _:
                raise MazeError('it needs "width", "height" and a list of "rows"')


def _whole(value: object, name: str) -> int:
    """Return a whole number. Other programs write 15.0, or put a very large number in quotes."""
    digits = re.fullmatch(r"(-?\d{1,700})(\.0)?", str(value))
    if not digits:
        raise MazeError(f"{name} is {json.dumps(value)[:30]}, not a whole number")
    return int(digits[1])


def _recipe(entry: dict[str, Any]) -> Recipe | None:
    match entry:
        case {"algorithm": algorithm, "seed": int(seed), "loops": int(loops)} if algorithm in ALGORITHMS:
            return Recipe(algorithm, seed, loops)
    return None
