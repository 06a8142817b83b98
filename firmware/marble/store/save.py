"""The save: the settings and the records. docs/formats.md describes its format."""

import hashlib
import json
from binascii import hexlify

from marble.rules.tilt import DEFAULT_AXES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PATH = "data/save.json"
FORMAT = 1

DIFFICULTIES = ("easy", "medium", "hard")
STEPS = (1, 2, 3, 4, 5)


def record_key(content: bytes) -> str:
    """Name a maze or level by what is in it, so that its record follows it into any library."""
    return hexlify(hashlib.sha256(content).digest()[:6]).decode()


def _one_of(*choices: object) -> "Callable[[Any], bool]":
    return lambda value: type(value) is type(choices[0]) and value in choices


def _is_count(value: "Any") -> bool:
    return type(value) is int and 0 <= value < 1 << 29


def _is_vector(value: "Any") -> bool:
    return type(value) is list and len(value) == 3 and all(type(part) is int for part in value)


def _is_pose(vector: "list[int]") -> bool:
    return 1000**2 < sum(part * part for part in vector) < 1050**2


def _is_name(value: "Any") -> bool:
    return type(value) is str


def _is_table(value: "Any") -> bool:
    return type(value) is dict


def _whole(value: "Any") -> "Any":
    """Return 3 for 3.0, which some JSON tools write."""
    if type(value) is list:
        return [_whole(part) for part in value]
    return int(value) if type(value) is float and value % 1 == 0 else value


def _counts_of(table: "dict[str, Any]") -> "dict[str, int]":
    """Return the table without its bad entries. There can be thousands, so first check all at once."""
    values = list(table.values()) + [0]
    if set(map(type, values)) == {int} and _is_count(min(values)) and _is_count(max(values)):
        return table
    return {key: _whole(value) for key, value in table.items() if _is_count(_whole(value))}


_TABLES_OF_COUNTS = ("best", "medals", "gems")
_FIELDS: "dict[str, Callable[[Any], bool]]" = {
    "volume": _one_of(*STEPS),
    "brightness": _one_of(*STEPS),
    "sensitivity": _one_of(*STEPS),
    "music": _one_of(False, True),
    "effects": _one_of(False, True),
    "muted": _one_of(False, True),
    "flip": _one_of(False, True),
    "axes": lambda value: _is_vector(value) and sorted(abs(axis) for axis in value) == [1, 2, 3],
    "level": lambda value: value is None or (_is_vector(value) and _is_pose(value)),
    "mazes": _one_of("all", "number", "endless", *DIFFICULTIES),
    "maze_number": _is_count,
    "boot": _is_name,
    "home": _is_name,
    "calm_mazes": _is_count,
    "language": _is_name,
    "ball": _is_name,
    "journey_level": _is_name,
    "journey_news": _is_name,
    "best": _is_table,
    "medals": _is_table,
    "gems": _is_table,
    "lab": _is_table,
}


class Save:
    def __init__(self) -> None:
        self.volume = 4
        self.brightness = 4
        self.sensitivity = 3
        self.music = True
        self.effects = True
        self.muted = False
        self.flip = False
        self.axes = DEFAULT_AXES
        self.level: list[int] | None = None
        self.mazes = "all"
        self.maze_number = 1
        self.boot = self.home = "classic"  # the mode to start in, and the one after Lab is left
        self.calm_mazes = 0  # how far along the ruler the ball is
        self.language = "en"
        self.ball = "steel"
        self.journey_level = ""
        self.journey_news = ""  # what is won but not yet announced, as words
        self.best: dict[str, int] = {}  # milliseconds, by `record_key`
        self.medals: dict[str, int] = {}  # Journey's progress
        self.gems: dict[str, int] = {}
        self.lab: dict[str, Any] = {}
        self._others: dict[str, Any] = {"format": FORMAT}  # These are written back as they were read.

    @classmethod
    def decode(cls, data: bytes) -> "Save":
        """Read a save. A bad field takes its default. Raise ValueError if the file is not a JSON object."""
        fields = json.loads(data)
        if type(fields) is not dict:
            raise ValueError("not an object")
        save = cls()
        for name, value in fields.items():
            if name not in _FIELDS:
                save._others[name] = value
            elif _FIELDS[name](value := _whole(value)):
                setattr(save, name, _counts_of(value) if name in _TABLES_OF_COUNTS else value)
        return save

    def fields(self) -> "dict[str, Any]":
        """Return the fields, with copies of the tables, so that a later change shows in a comparison."""
        fields = {name: getattr(self, name) for name in _FIELDS}
        for name in _TABLES_OF_COUNTS + ("lab",):
            fields[name] = fields[name].copy()
        fields.update(self._others)
        return fields

    def encode(self) -> bytes:
        return json.dumps(self.fields()).encode()
