"""An owner's level as a file for the stick. `marble.journey.own_levels` reads what the game needs of it."""

import json
import sys
from binascii import b2a_base64, crc32

from marble.journey import own_levels
from marble.store.save import record_key
from marblestick.journey.rules import reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from marble.journey.level import Level
    from marblestick.journey.rules.design import Design

MOST_LEVELS = 60
LONGEST_NAME = 20
# MicroPython always writes UTF-8, and cannot read a character that is escaped as a pair.
_AS_UTF_8: "dict[str, Any]" = {} if sys.implementation.name == "micropython" else {"ensure_ascii": False}
_KEPT_IN_KEYS = b"abcdefghijklmnopqrstuvwxyz0123456789_.-~/"


def key_for(folded_name: str, owner: str = "own") -> str:
    """Return a level's key in the save. It goes by the name, which the host has put in lower case."""
    codes = folded_name.replace(" ", "-").encode()
    quoted = [chr(code) if bytes([code]) in _KEPT_IN_KEYS else f"%{code:02X}" for code in codes]
    return owner + "/" + "".join(quoted)


def path_of(key: str) -> str:
    return f"{own_levels.FOLDER}/{record_key(key.encode())}.level"


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1].rstrip() + "\u2026"


def file_of(
    design: "Design", level: "Level", marks: "Sequence[int]", label: "dict[str, Any]", order: int
) -> bytes:
    """Return the file. `label` has the level's `key`, the `name` to show, and that name's `glyphs`."""
    played = {
        "format": own_levels.FORMAT,
        "order": order,
        "marks": marks,
        "content": b2a_base64(level.content).decode().strip(),
        "width": level.width,
        "height": level.height,
        "gem": level.gem,
        "look": design.look,
        "tune": design.tune,
    }
    played.update(label)
    return _line(played) + _line({"name": design.name, "drawing": reading.write(design)})


def read(file: bytes) -> "tuple[dict[str, Any], Design]":
    """Return what the game reads of a file, and the design. Raise ValueError if it is damaged or newer."""
    first, _, second = file.partition(b"\n")
    played, drawn = own_levels.played_fields(first), own_levels.fields_of(second)
    return played, reading.Reading(drawn["drawing"], drawn["name"]).design


def _line(fields: "dict[str, Any]") -> bytes:
    text = json.dumps(fields, **_AS_UTF_8).encode()
    return f"{crc32(text):08x} ".encode() + text + b"\n"
