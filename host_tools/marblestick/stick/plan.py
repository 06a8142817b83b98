"""What to write, remove and set aside so that a stick's files become the game. No input or output here.

A file is ours only if the record on the stick lists its path with its digest. No other file is ever
removed or overwritten: one that is in the game's way moves to a new folder under `set-aside/`.
"""

import hashlib
import itertools
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from marblestick.errors import UserError
from marblestick.staging import PACKAGES, Files

RECORD = "marblestick.json"
INCOMING = "marblestick.new/"  # where an update waits until all of it has arrived
_SET_ASIDE = "set-aside/"
_USER_DATA = "data/"
_FORMAT = 1


def digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:16]


@dataclass(frozen=True)
class Record:
    files: frozenset[tuple[str, str]] = frozenset()  # path and digest
    image: str | None = None  # the digest of the image that was installed
    supersedes: str | None = None  # the stamp of the frozen game that these files replace

    @classmethod
    def parse(cls, text: bytes) -> "Record":
        """A damaged record owns nothing, which is safe."""
        try:
            fields = json.loads(text)
            if fields["format"] > _FORMAT:
                raise UserError("this stick has a newer Marblestick than this computer: update yours first")
            files = frozenset((path, digest) for path, digest in fields["files"])
            return cls(files, fields["image"], fields["supersedes"])
        except (ValueError, KeyError, TypeError):
            return cls()

    def encode(self) -> bytes:
        fields = {"format": _FORMAT, "image": self.image, "supersedes": self.supersedes}
        return json.dumps({**fields, "files": sorted(self.files)}, separators=(",", ":")).encode()


@dataclass(frozen=True)
class Plan:
    write: Files
    remove: list[str]
    set_aside: dict[str, str]  # from and to
    owned: frozenset[tuple[str, str]]  # for the record: true before, during and after the change

    def applied_to(self, files: Files) -> Files:
        kept = {
            self.set_aside.get(path, path): data for path, data in files.items() if path not in self.remove
        }
        return kept | self.write

    def tell(self) -> None:
        if self.set_aside:
            old, new = min(self.set_aside.items())
            others = f" and {len(self.set_aside) - 1} more" if len(self.set_aside) > 1 else ""
            print(f"Not the game's, so moved to {new.removesuffix(old)} on the stick: {old}{others}")


def has_game(paths: Collection[str]) -> bool:
    """Installed by us, or copied there by hand."""
    return RECORD in paths or set(PACKAGES) <= {path.partition("/")[0] for path in paths}


def worth_comparing(paths: Collection[str], record: Record, wanted: Files) -> list[str]:
    """The files whose digests `make_plan` needs."""
    known = {path for path, _ in record.files} | wanted.keys()
    return [path for path in paths if path in known]


def make_plan(
    paths: Collection[str], digests: Mapping[str, str], record: Record, wanted: Files, reinstall: bool = False
) -> Plan:
    new = frozenset((path, digest(contents)) for path, contents in wanted.items())
    ours = dict(digests.items() & (record.files | new))
    right = dict(digests.items() & new)
    # Someone else's module could shadow a built-in one, and their boot.py could hang the stick.
    newcomer = not has_game(paths)
    from_frozen = not any("/" in path for path in wanted)  # then even a package's folder shadows it

    def in_the_way(path: str) -> bool:
        if path in ours or path == RECORD or path.startswith((_USER_DATA, _SET_ASIDE, INCOMING)):
            return False
        return (
            newcomer
            or path in wanted
            or f"{path.removesuffix('.py')}.mpy" in wanted  # a source is imported before its .mpy
            or (from_frozen and path.partition("/")[0] in PACKAGES)
            or (reinstall and path == "boot.py")
        )

    folders = (f"{_SET_ASIDE}{number}/" for number in itertools.count(1))
    folder = next(name for name in folders if not any(path.startswith(name) for path in paths))
    return Plan(
        write={path: contents for path, contents in wanted.items() if path not in right},
        remove=sorted(path for path in ours if path not in wanted),
        set_aside={path: folder + path for path in paths if in_the_way(path)},
        owned=new.union(ours.items()),
    )
