"""`maze_library.py`: the game's mazes as Python constants. It is read as data and never imported."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from struct import iter_unpack

from marblestick.errors import UserError
from marblestick.workshop.checks import standard_mazes
from marblestick.workshop.rated_maze import GRADES, RatedMaze
from mazes import Maze
from mazes.grid import PACKED_BYTES

VERSION = 1
BYTES_PER_LINE = 18


def write(batch: Sequence[RatedMaze], seed: int | None, algorithm: str | None) -> bytes:
    lines = [
        '"""The mazes of Classic. `make mazes` writes this file."""',
        "",
        "# fmt: off",
        f"VERSION = {VERSION}",
        f"SEED = {seed}",
        f"ALGORITHM = {algorithm!r}",
        f"COUNT = {len(batch)}",
        "",
        "# A byte a maze: 0 easy, 1 medium, 2 hard.",
        "DIFFICULTY = (",
        *_literal(bytes(rated.grade for rated in batch)),
        ")",
        "",
        f"# {PACKED_BYTES} bytes a maze, two a row, low byte first. Bit 14 is column 0, and 1 is wall.",
        "ROWS = (",
    ]
    for number, rated in enumerate(batch, 1):
        lines.append(f"    # {number}: {GRADES[rated.grade]}, {rated.measures.route_cells} cells")
        lines += _literal(rated.maze.pack())
    return "\n".join([*lines, ")", ""]).encode()


def _literal(data: bytes) -> Iterator[str]:
    for first in range(0, len(data), BYTES_PER_LINE):
        escapes = "".join(f"\\x{byte:02x}" for byte in data[first : first + BYTES_PER_LINE])
        yield f'    b"{escapes}"'


def recognises(source: str) -> bool:
    return bool(re.search(r"""^ROWS\b[^=\n]*=[\s(]*+(#.*+\s*+)*+b["']""", source, re.MULTILINE))


def read(source: str) -> Iterator[Maze]:
    values = _constants(source)
    if values.get("VERSION", VERSION) != VERSION:
        raise UserError("a newer marblestick wrote this library: upgrade to read it")
    packed = values.get("ROWS")
    if not isinstance(packed, bytes) or len(packed) % 2:
        raise UserError("ROWS must be one bytes literal, with two bytes for each row")
    yield from standard_mazes([row for (row,) in iter_unpack("<H", packed)])
    found = len(packed) // PACKED_BYTES
    if values.get("COUNT", found) != found:
        raise UserError(f"COUNT says {values['COUNT']}, but ROWS holds {found}")


def provenance(source: str) -> tuple[int | None, str | None]:
    """Return the seed and algorithm that made a library, so that a copy of it can say the same."""
    values = _constants(source) if recognises(source) else {}
    seed, algorithm = values.get("SEED"), values.get("ALGORITHM")
    return seed if isinstance(seed, int) else None, algorithm if isinstance(algorithm, str) else None


def _constants(source: str) -> dict[str, object]:
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source, "maze_library.py").body
    except SyntaxError as error:
        raise UserError(f"the library is damaged: {error}") from None
    except (ValueError, RecursionError, MemoryError):
        raise UserError("this is not a Python maze library") from None
    values: dict[str, object] = {}
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if name == "ROWS" in values:
                    raise UserError(f"line {statement.lineno} starts a second library: keep one in a file")
                values[name] = value.value if isinstance(value, ast.Constant) else None
    return values
