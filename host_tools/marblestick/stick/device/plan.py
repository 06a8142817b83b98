"""The plan: what to write, move and remove so that a stick's files become the game.

A file is ours only if the record on the stick lists its path with its digest. No other file is ever
removed or overwritten: one that is in the game's way moves to a new folder under `set-aside/`.

The stick makes the plan for an update, and the computer makes it for a full install.
"""

import binascii
import hashlib
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable
    from typing import Any, TypedDict

    Reader = Callable[[str], Iterable[bytes]]  # gives a file's contents in parts

    class Offer(TypedDict):
        """A description of the game that is to be installed."""

        files: list[tuple[str, str]]  # path and digest, in the order in which they are to be swapped in
        data: list[str]  # those of the files that cannot be frozen
        modules: list[str]  # a file with one of these names would be imported in place of the right one
        replaces: list[str]  # the owner's things that are to be replaced or removed
        request: str | None  # replaces the mazes too, unless the stick has met this request before
        language: str | None  # the one that was asked for
        first_language: str  # the one for a first install
        stamp: str  # the name that these sources have when they are frozen
        prefers_frozen: bool  # whether any frozen game is to run in place of these files

    class Summary(TypedDict):
        """What the owner is told."""

        has_changed: bool
        written: int
        removed: int
        set_aside: dict[str, str]
        keeps_own_main: bool
        keeps_own_mazes: bool


RECORD = "marblestick.json"
INCOMING = "marblestick.new/"  # new files wait here until all of them have arrived
OWN = "own/"
MAIN = "main.py"
BOOT = "boot.py"
SAVE = "data/save.json"
MAZES = "marble/maze_library.mpy"
UNSTAMPED = "unstamped"  # the stamp of a game that was frozen with another manifest
_SET_ASIDE = "set-aside/"
_LEVELS_OF_0_1_0 = "marble/assets/own_levels.mpy"
_LEVELS = "own/levels.mpy"
_HASHED_AT_ONCE = 192  # the ESP32 hashes more than this by DMA out of PSRAM, which we could not check
_FORMAT = 3  # earlier releases refuse this number, so they cannot replace an owner's mazes


def digest(contents: bytes) -> str:
    return binascii.hexlify(hashlib.sha256(contents).digest()[:8]).decode()


def digest_of_parts(parts: "Iterable[bytes]") -> str:
    """Return the same as `digest`, but hash in pieces that are small enough for the stick."""
    state = hashlib.sha256()
    for part in parts:
        view = memoryview(part)
        for start in range(0, len(part), _HASHED_AT_ONCE):
            state.update(view[start : start + _HASHED_AT_ONCE])
    return binascii.hexlify(state.digest()[:8]).decode()


def has_game(paths: "Collection[str]") -> bool:
    """Tell whether we installed the game, or its files were copied by hand."""
    return RECORD in paths or any(path.startswith("marble/") for path in paths)


def has_code(source: bytes) -> bool:
    """Tell whether a source is more than comments, unlike the boot.py that MicroPython makes."""
    return any(line.strip()[:1] not in (b"", b"#") for line in source.split(b"\n"))


def thing_of(path: str) -> "str | None":
    """Return the name of the owner's thing that a file belongs to, if any."""
    if path in (MAZES, MAZES[:-3] + "py"):
        return "mazes"
    if path == _LEVELS_OF_0_1_0:
        path = _LEVELS
    return _name(path[len(OWN) :]) if path.startswith(OWN) else None


class Record:
    """The list of what was installed. A damaged one lists nothing, so nothing is removed."""

    def __init__(self, text: bytes = b"") -> None:
        self.is_newer = False
        self.files: set[tuple[str, str]] = set()  # path and digest
        self.image: str | None = None  # the digest of the MicroPython image
        self.supersedes: str | None = None  # the stamp of the frozen game that these files replace
        self.requests: list[str] = []  # the requests for new mazes that the stick has met
        try:
            fields = json.loads(text)
            self.is_newer = fields["format"] > _FORMAT
            self.image, self.supersedes = fields["image"], fields["supersedes"]
            self.files = {(path, digest) for path, digest in fields["files"]}
            self.requests = list(fields.get("requests", ()))
        except (ValueError, KeyError, TypeError):
            pass

    def encode(self) -> bytes:
        """Return the JSON, with its fields in order. MicroPython's dictionaries have none."""
        values = _FORMAT, self.image, self.supersedes, self.requests, sorted(self.files)
        text = '{{"format": {}, "image": {}, "supersedes": {}, "requests": {}, "files": {}}}'
        return text.format(*map(json.dumps, values)).encode()


class Plan:
    """The steps of an install: put `needed` and `made` under INCOMING, then carry out `moves` in order.

    The record is true before, during and after the moves, so a later plan finishes one that was cut short.
    """

    def __init__(
        self,
        offer: "Offer",
        paths: "Collection[str]",
        read: "Reader",
        frozen_stamp: "str | None",
        image: "str | None" = None,
        suspects: "Collection[str]" = (),
    ) -> None:
        """Make the plan. `image` is the digest of one that is installed too. `suspects` are set aside."""
        record = Record(b"".join(read(RECORD)) if RECORD in paths else b"")

        # Which of the owner's things stay, and so which of the offered files the stick should have.
        kept = {thing_of(path) for path in paths} - set(offer["replaces"]) - {None}
        request = None if offer["request"] in record.requests else offer["request"]
        if request:
            record.requests.append(request)
            kept.discard("mazes")
        keeps_own_mazes = "mazes" in kept and _has_other_mazes(offer, paths, read)
        is_frozen_game = frozen_stamp == offer["stamp"] and not keeps_own_mazes
        runs_frozen = frozen_stamp and (is_frozen_game or offer["prefers_frozen"])
        wanted = _wanted(offer, kept, frozen_stamp if runs_frozen else None)

        # Which of the stick's files are ours.
        recorded = {path for path, _ in record.files}
        found = {
            path: digest_of_parts(read(path))
            for path in paths
            if path in recorded or path in wanted or path == _LEVELS_OF_0_1_0
        }
        ours = {path: digest for path, digest in found.items() if (path, digest) in record.files}
        ours.update({path: digest for path, digest in wanted.items() if found.get(path) == digest})
        owned = set(wanted.items()) | set(ours.items())

        # Which files must move or go.
        keeps_own_main = MAIN in recorded and MAIN in paths and MAIN not in ours
        if keeps_own_main:
            del wanted[MAIN]
        carried = []
        if _LEVELS_OF_0_1_0 in paths and _LEVELS not in paths and "levels" in kept:
            carried.append((_LEVELS_OF_0_1_0, _LEVELS))
            owned.add((_LEVELS, found[_LEVELS_OF_0_1_0]))
            ours.pop(_LEVELS_OF_0_1_0, None)
            paths = [path for path in paths if path != _LEVELS_OF_0_1_0]
        if runs_frozen and frozen_stamp == UNSTAMPED:  # the library's folder would hide that game
            suspects = list(suspects) + [path for path in paths if thing_of(path) == "mazes"]
            ours.pop(MAZES, None)
        stale = sorted(path for path in ours if path not in wanted and thing_of(path) not in kept)
        in_the_way = [
            path for path in paths if path in suspects or (path not in ours and _blocks(path, wanted, offer))
        ]

        # Which files must be written.
        self.needed = [
            path for path, digest in offer["files"] if path in wanted and found.get(path) != digest
        ]
        self.made: dict[str, bytes] = {}
        is_first = not (has_game(paths) or SAVE in paths)
        if language := offer["language"] or (is_first and offer["first_language"]):
            in_the_way += self._set_language(language, b"".join(read(SAVE)) if SAVE in paths else None)
        written = list(self.made) + self.needed

        folder = _free_folder(paths)
        set_aside = {path: folder + path for path in in_the_way}
        supersedes = None if runs_frozen else frozen_stamp
        self.moves: list[tuple[str, str | None]] = []
        is_recorded = owned <= record.files and supersedes == record.supersedes and not (image or request)
        if written or carried or stale or set_aside or not is_recorded:
            record.files, record.image, record.supersedes = owned, image or record.image, supersedes
            self.made[RECORD] = record.encode()
            self.moves.extend(sorted(set_aside.items()))
            self.moves.extend((INCOMING + path, path) for path in _in_safe_order([RECORD] + written))
            self.moves.extend(carried)
            self.moves.extend((path, None) for path in stale)
        self.summary: Summary = {
            "has_changed": bool(self.moves),
            "written": len(written),
            "removed": len(stale),
            "set_aside": set_aside,
            "keeps_own_main": keeps_own_main,
            "keeps_own_mazes": keeps_own_mazes and not runs_frozen,
        }

    def _set_language(self, language: str, stored: "bytes | None") -> "list[str]":
        """Make a save with this language. Return the path of one that cannot be read, to be set aside."""
        save = _fields_in(stored or b"")
        fields = save or {"format": 1}
        if fields.get("language", "en") != language:
            fields["language"] = language
            self.made[SAVE] = json.dumps(fields).encode()
        return [SAVE] if stored is not None and save is None else []


def _wanted(offer: "Offer", kept: "Collection[str | None]", frozen_stamp: "str | None") -> "dict[str, str]":
    """Return the offered files that the stick should have. A frozen game needs only what it cannot hold."""
    # A folder of data files would hide a game that was frozen without our launcher.
    beside_frozen = [MAIN] + (offer["data"] + [MAZES] if frozen_stamp != UNSTAMPED else [])
    return {
        path: digest
        for path, digest in offer["files"]
        if thing_of(path) not in kept and (not frozen_stamp or path in beside_frozen or path.startswith(OWN))
    }


def _in_safe_order(paths: "list[str]") -> "list[str]":
    """Put the mazes before the record, which says that their request is met, and put main.py last."""
    first = [path for path in (MAZES, RECORD) if path in paths]
    last = [MAIN] if MAIN in paths else []
    return first + [path for path in paths if path not in first + last] + last


def _has_other_mazes(offer: "Offer", paths: "Collection[str]", read: "Reader") -> bool:
    found = [(path, digest_of_parts(read(path))) for path in paths if thing_of(path) == "mazes"]
    return found != [(path, digest) for path, digest in offer["files"] if path == MAZES]


def _name(path: str) -> str:
    """Return the first part of a path, without any ending."""
    return path.split("/")[0].split(".")[0]


def _blocks(path: str, wanted: "Collection[str]", offer: "Offer") -> bool:
    """Tell whether the game needs this file's place, or would import it by mistake."""
    if path.endswith(".py") and path[:-2] + "mpy" in wanted:  # a source is imported before its .mpy
        return True
    if path in wanted or path + "/" in (OWN, "data/"):
        return True
    if "." not in path and any(other.startswith(path + "/") for other in wanted):  # it has a folder's name
        return True
    name = _name(path)
    is_module = path in (name + ".py", name + ".mpy") or path.startswith(name + "/")
    is_package_of_ours = path.startswith(OWN) or any(other.startswith(name + "/") for other in wanted)
    return is_module and name in offer["modules"] and not is_package_of_ours


def _fields_in(text: bytes) -> "dict[str, Any] | None":
    try:
        fields = json.loads(text)
    except ValueError:
        return None
    return fields if isinstance(fields, dict) else None


def _free_folder(paths: "Collection[str]") -> str:
    number = 1
    while any(path.startswith(f"{_SET_ASIDE}{number}/") for path in paths):
        number += 1
    return f"{_SET_ASIDE}{number}/"
