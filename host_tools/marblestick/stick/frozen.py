"""The game as it is frozen into a custom image, and how such an image is recognised.

MicroPython prefers a frozen `main.py` to a file, but files to every other frozen module. Left at that,
old files would shadow a new image, and an old image a new `main.py`. So the frozen `main.py` is a
launcher: it runs the files if they were installed over this very build, and otherwise only frozen code.
"""

import hashlib
import re

from marblestick.staging import Files
from marblestick.stick.plan import RECORD

MODULE = "marblestick_frozen"
UNSTAMPED = "unstamped"

_MAIN = f"import {MODULE}\n\nexec({MODULE}.main_source())\n"
_LAUNCHER = """\
import json
import sys

STAMP = {stamp!r}

try:
    with open({record!r}) as file:
        SUPERSEDED = json.load(file)["supersedes"] == STAMP
except (OSError, ValueError, KeyError, TypeError):
    SUPERSEDED = False
if not SUPERSEDED:
    sys.path.insert(0, ".frozen")


def main_source():
    if SUPERSEDED:
        with open("main.py") as file:
            return file.read()
    return {main!r}
"""


def stamp(sources: Files) -> str:
    """Names one exact version of the game."""
    return "marblestick-" + hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:16]


def tree(sources: Files) -> Files:
    """What `firmware/manifest.py` freezes."""
    launcher = _LAUNCHER.format(stamp=stamp(sources), record=RECORD, main=sources["main.py"].decode())
    return {**sources, "main.py": _MAIN.encode(), f"{MODULE}.py": launcher.encode()}


def stamp_in(image: bytes) -> str | None:
    """The version of the game in an image, if any. Frozen strings and module names lie there as text."""
    if found := re.search(rb"marblestick-[0-9a-f]{16}", image):
        return found[0].decode()
    return UNSTAMPED if b"marble/maze_library.py\0" in image else None
