"""What is remembered, and its form in `data/save.json`. docs/saves.md describes the format."""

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
    """Names a maze or level by what is in it, so that its record follows it into any library."""
    return hexlify(hashlib.sha256(content).digest()[:6]).decode()


def _one_of(*choices: object) -> "Callable[[Any], bool]":
    return lambda value: type(value) is type(choices[0]) and value in choices


def _is_count(value: "Any") -> bool:
    return type(value) is int and 0 <= value < 1 << 29


def _is_vector(value: "Any") -> bool:
    return type(value) is list and len(value) == 3 and all(type(part) is int for part in value)


def _is_pose(vector: "list[int]") -> bool:
    return 1000**2 < sum(part * part for part in vector) < 1050**2


def _is_table(value: "Any") -> bool:
    if type(value) is not dict:
        return False
    counts = list(value.values()) + [0]  # checked in bulk, since there can be thousands
    return set(map(type, counts)) == {int} and _is_count(min(counts)) and _is_count(max(counts))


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
    "boot": _one_of("classic", "lab"),
    "best": _is_table,
    "medals": _is_table,
    "lab": lambda value: type(value) is dict,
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
        self.boot = "classic"
        self.best: dict[str, int] = {}  # milliseconds, by `record_key`
        self.medals: dict[str, int] = {}  # Journey's progress
        self.lab: dict[str, Any] = {}

    @classmethod
    def decode(cls, data: bytes) -> "Save":
        """Raises ValueError if the file is damaged or of a format that this release does not know."""
        fields = json.loads(data)
        if type(fields) is not dict or fields.pop("format", None) != FORMAT:
            raise ValueError("format")
        save = cls()
        for name, value in fields.items():
            if name not in _FIELDS or not _FIELDS[name](value):
                raise ValueError(name)
            setattr(save, name, value)
        return save

    def encode(self) -> bytes:
        fields = {name: getattr(self, name) for name in _FIELDS}
        fields["format"] = FORMAT
        return json.dumps(fields).encode()
