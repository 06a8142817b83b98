"""The game as it is frozen into a custom image.

MicroPython prefers a frozen `main.py` to a file, but files to every other frozen module. Left at that,
old files would shadow a new image, and an old image a new `main.py`. So the frozen `main.py` is a
launcher: it runs the files if they were installed over this very build, and otherwise only frozen code.
A `main.py` that the owner has written runs in either case.
"""

import re

from marblestick.staging import Files
from marblestick.stick.device.plan import OWN, RECORD, UNSTAMPED, digest

MODULE = "marblestick_frozen"

_MAIN = f"import {MODULE}\n\nexec({MODULE}.main_source())\n"
_LAUNCHER = """\
import binascii
import hashlib
import json
import sys

STAMP = {stamp!r}

try:
    with open({record!r}) as file:
        RECORD = json.load(file)
    SUPERSEDED = RECORD["supersedes"] == STAMP
except (OSError, ValueError, KeyError, TypeError):
    RECORD, SUPERSEDED = None, False
if not SUPERSEDED:
    sys.path.insert(0, ".frozen")


def main_source():
    try:
        with open("main.py", "rb") as file:
            source = file.read()
    except OSError:
        return FROZEN_MAIN
    entry = ["main.py", binascii.hexlify(hashlib.sha256(source).digest()[:8]).decode()]
    is_owners = RECORD and entry not in RECORD["files"]
    return source if SUPERSEDED or is_owners else FROZEN_MAIN


FROZEN_MAIN = {main!r}
"""


def stamp(sources: Files) -> str:
    """Return a name for this exact version of the game."""
    return "marblestick-" + digest(repr(sorted(_without_own(sources).items())).encode())


def tree(sources: Files) -> Files:
    """Return the files that `firmware/manifest.py` freezes."""
    launcher = _LAUNCHER.format(stamp=stamp(sources), record=RECORD, main=sources["main.py"].decode())
    modules = {path: source for path, source in _without_own(sources).items() if path.endswith(".py")}
    return {**modules, "main.py": _MAIN.encode(), f"{MODULE}.py": launcher.encode()}


def stamp_in(image: bytes) -> str | None:
    """Return the version of the game in an image, if any. Frozen strings and names lie there as text."""
    if found := re.search(rb"marblestick-[0-9a-f]{16}", image):
        return found[0].decode()
    return UNSTAMPED if b"marble/maze_library.py\0" in image else None


def _without_own(sources: Files) -> Files:
    """Leave out the owner's things. They stay files, so that they can change beside a frozen game."""
    return {path: source for path, source in sources.items() if not path.startswith(OWN)}
