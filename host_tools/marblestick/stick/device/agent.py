"""The functions that the computer calls on the stick, through `answer`. Arguments and results are JSON.

This file is sent to the REPL after `plan.py` and `mounts.py`, so they share their names. Long jobs print
empty lines as they go, because only silence counts towards the computer's time-out.
"""

import binascii
import errno
import io
import json
import os
import sys

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from marblestick.stick.device.mounts import LARGEST_INLINE, QUICK_READ_SIZE, STOCK_READ_SIZE, Mounts
    from marblestick.stick.device.plan import (
        BOOT,
        INCOMING,
        RECORD,
        Offer,
        Plan,
        Record,
        Summary,
        digest_of_parts,
        has_code,
        has_game,
        thing_of,
    )

PART_SIZE = 32768
_SPARE_BLOCKS = 16  # for the folders that the swap makes, and for the next save
_ENOSPC = 28
_FOLDER = 0x4000
_MPY_6_3 = 0x306  # in the low ten bits of sys.implementation._mpy

_in_hand: "dict[str, Any]" = {}  # the file that is being written, and the plan that is being followed
_mounts = Mounts()

try:
    os.remove("no/such/file")  # littlefs now finishes any rename that lost its power and so hides a file
except OSError:
    pass


def answer(request: str) -> None:
    name, *arguments = json.loads(request)
    print(json.dumps([globals()[name](*arguments)]))


def sizes(folder: str) -> "dict[str, int]":
    """Return the size of every file under `folder`. A folder that does not exist has none."""
    try:
        entries: list[Any] = list(os.ilistdir(folder) if folder else os.ilistdir())
    except OSError as error:
        if error.errno == errno.ENOENT:
            return {}
        raise
    print()
    found = {}
    for entry in entries:
        path = (folder and folder + "/") + entry[0]
        if entry[1] == _FOLDER:
            found.update(sizes(path))
        else:
            found[path] = entry[3] if len(entry) > 3 else os.stat(path)[6]
    return found


def read_part(path: str, start: int) -> "tuple[str, str, bool]":
    """Return a part of a file in Base64, its digest, and whether it is the last."""
    with open(path, "rb") as file:
        file.seek(start)
        part = file.read(PART_SIZE)
    return binascii.b2a_base64(part).decode().strip(), digest_of_parts([part]), len(part) < PART_SIZE


def write_part(path: str, packed: str, is_first: bool, is_last: bool) -> "str | None":
    """Write a part that comes as zlib data in Base64. After the last, give the digest of what was stored."""
    import deflate  # an old MicroPython lacks it, and must still be able to say that it is old

    part = deflate.DeflateIO(io.BytesIO(binascii.a2b_base64(packed)), deflate.ZLIB).read(PART_SIZE)
    if is_first:
        _in_hand["file"] = _create(path, len(part))
    _in_hand["file"].write(part)
    if not is_last:
        return None
    _in_hand.pop("file").close()
    return digest_of_parts(_parts(path))


def rearrange(moves: "Sequence[tuple[str, str | None]]") -> None:
    """Rename files, or remove those that go to None, and then the folders that this leaves empty.

    Ctrl-C cannot stop it, and the stick finishes it on its battery if the cable is pulled.
    """
    micropython.kbd_intr(-1)  # the REPL turns Ctrl-C on again for the next command
    for old, new in moves:
        if new:
            _make_folders(new)
            os.rename(old, new)
        else:
            os.remove(old)
    for folder in sorted({folder for old, _ in moves for folder in _folders_above(old)}, reverse=True):
        try:
            os.rmdir(folder)
        except OSError:
            pass


def frozen_stamp() -> "str | None":
    """Return the version of the game that is frozen into the image. From now on, imports find what boots."""
    try:
        stamp: str = __import__("marblestick_frozen").STAMP
    except ImportError:
        return None
    return stamp


def survey() -> "dict[str, object]":
    """Say what the computer needs to know to choose between an update and a full install."""
    paths = sizes("")
    record = Record(b"".join(_parts(RECORD)) if RECORD in paths else b"")
    stamp = frozen_stamp()
    return {
        "has_game": bool(stamp) or has_game(paths),
        "loads_game": getattr(sys.implementation, "_mpy", 0) & 0x3FF == _MPY_6_3,
        "is_newer": record.is_newer,
        "image": record.image,
        "stamp": stamp,
        "things": list({thing_of(path) for path in paths} - {None}),
    }


def begin_update(offer: "Offer", stamp: "str | None", image: "str | None") -> "list[str]":
    """Return the files that the computer must now write under INCOMING."""
    if BOOT not in os.listdir() or not has_code(b"".join(_parts(BOOT))):  # which could hold a file open
        _mounts.allow_quick()
    discard_update()
    plan = _in_hand["plan"] = Plan(offer, sizes(""), _parts, stamp, image)
    return plan.needed


def finish_update() -> "Summary":
    """Swap the new files in."""
    plan: Plan = _in_hand.pop("plan")
    for path, contents in plan.made.items():
        with _create(INCOMING + path, len(contents)) as file:
            file.write(contents)
    _mounts.use(QUICK_READ_SIZE)
    if plan.needed and os.statvfs("/")[3] < _SPARE_BLOCKS:  # or the swap could stop half way
        raise OSError(_ENOSPC)
    rearrange(plan.moves)
    return plan.summary


def discard_update() -> None:
    if "file" in _in_hand:
        try:
            _in_hand.pop("file").close()
        except OSError:  # the filesystem is full
            pass
    rearrange([(path, None) for path in sizes(INCOMING[:-1])])


def _create(path: str, least_size: int) -> "Any":
    _mounts.use(QUICK_READ_SIZE if least_size > LARGEST_INLINE else STOCK_READ_SIZE)
    _make_folders(path)
    return open(path, "wb")


def _parts(path: str) -> "Iterator[bytes]":
    with open(path, "rb") as file:
        while part := file.read(PART_SIZE):
            print()
            yield part


def _folders_above(path: str) -> "Iterable[str]":
    names = path.split("/")
    return ["/".join(names[:count]) for count in range(1, len(names))]


def _make_folders(path: str) -> None:
    for folder in _folders_above(path):
        try:
            os.mkdir(folder)
        except OSError as error:
            if error.errno != errno.EEXIST:
                raise
