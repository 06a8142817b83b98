"""What `marblestick flash` and the install page send to the stick's REPL."""

import base64
import zlib
from pathlib import Path

PART_SIZE = 32768  # as in device/agent.py

# The stopped game may still hold a page of trials that a full disk would not take. A reset would lose it.
_UNSAVED = "getattr(__import__('sys').modules.get('marble.lab.logbook'), 'unsaved', bytes)()"
PRINT_UNSAVED = f"print({_UNSAVED}.hex())"
WARNING = "unsaved trials"
WARN_OF_UNSAVED = f"if {_UNSAVED}: print({WARNING!r})"

Call = list[object]  # the name of a function in device/agent.py, and then its arguments


def source(module: str) -> str:
    return (Path(__file__).with_name("device") / f"{module}.py").read_text(encoding="utf-8")


def program() -> str:
    """Return the agent. It imports with an empty `sys.path`, or an owner's json.py would be found."""
    modules = source("plan") + source("mounts") + source("agent")
    return f"import sys\n_path = sys.path[:]\nsys.path.clear()\n{modules}sys.path.extend(_path)\n"


def calls_to_write(path: str, contents: bytes) -> list[Call]:
    """Return the calls that store a file. The last one answers with its digest."""
    starts = range(0, len(contents) or 1, PART_SIZE)
    parts = (zlib.compress(contents[start : start + PART_SIZE], 9) for start in starts)
    return [
        ["write_part", path, base64.b64encode(part).decode(), start == 0, start == starts[-1]]
        for start, part in zip(starts, parts, strict=True)
    ]
