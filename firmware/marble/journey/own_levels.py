"""The owner's levels, which outlive updates. docs/formats.md describes their files."""

import json
import os
from binascii import a2b_base64, crc32

import marble

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from marble.assets.journey_levels import Listing

FOLDER = "own/levels.d"
FORMAT = 1
USUAL = "own"  # the look and the tune of a level that names none
_LONGEST_LINE = 1 << 15
_DAMAGE = (OSError, ValueError, KeyError, TypeError, RuntimeError)


class OwnLevel:
    def __init__(self, listing: "Listing", look: str = USUAL, tune: str = USUAL) -> None:
        self.listing = listing
        self.look = look
        self.tune = tune


class Shelf:
    """The owner's `levels` in order, the `glyphs` of their names, and how many files are `unreadable`."""

    def __init__(self) -> None:
        self.levels: list[OwnLevel] = []
        self.glyphs: list[Any] = []
        self.unreadable = 0
        if _file_names("own"):  # An import that fails is slow.
            self._read_module()
        found, names = [], _file_names(FOLDER)
        open_file = marble.quick_opener() if names else open
        for name in names:
            try:
                found.append(_read_file(open_file, f"{FOLDER}/{name}"))
            except _DAMAGE:
                self.unreadable += 1
        keys = [item[0][1] for item in found]
        self.levels = [level for level in self.levels if level.listing[1] not in keys]
        for _, level, glyphs in sorted(found, key=lambda item: item[0]):
            self.levels.append(level)
            self.glyphs += glyphs

    def _read_module(self) -> None:
        """Read the levels that releases before 0.3.0 installed, as one module."""
        try:
            module = __import__("own.levels", None, None, ["WORLDS"])
            self.levels = [OwnLevel(listing) for _, _, page in module.WORLDS for listing in page]
            self.glyphs += getattr(module, "GLYPHS", ())
        except ImportError:
            pass
        except Exception:  # A damaged module can raise anything.
            self.unreadable += 1


def fields_of(line: bytes) -> "dict[str, Any]":
    """Return the JSON object in a line. Raise ValueError unless its check is right."""
    text = line[9:].rstrip()
    if int(line[:8].decode(), 16) != crc32(text):
        raise ValueError("check")
    fields: dict[str, Any] = json.loads(text)
    return fields


def played_fields(line: bytes) -> "dict[str, Any]":
    """Return the fields of a file's first line. Raise ValueError if it is damaged, or of a later format."""
    fields = fields_of(line)
    if fields["format"] != FORMAT:
        raise ValueError("format")
    return fields


def _file_names(folder: str) -> "list[str]":
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _read_file(
    open_file: "Callable[[str, str], Any]", path: str
) -> "tuple[tuple[int, str], OwnLevel, list[Any]]":
    """Return a level's place in the order, the level, and its glyphs."""
    with open_file(path, "rb") as file:
        size = min(file.seek(0, 2), _LONGEST_LINE)  # `read` takes as much memory as it is asked for.
        file.seek(0)
        data = file.read(size)
    fields = played_fields(data[: data.index(b"\n")])
    board = a2b_base64(fields["content"]), fields["width"], fields["height"], fields["gem"]
    listing = (fields["name"], fields["key"], tuple(fields["marks"])) + board
    glyphs = [
        (codes, [(side, above, advances, cells.encode()) for side, above, advances, cells in sheets])
        for codes, sheets in fields["glyphs"]
    ]
    return (int(fields["order"]), fields["key"]), OwnLevel(listing, fields["look"], fields["tune"]), glyphs
