"""The game. On a flashed stick, `packs.py` takes this file's place."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def quick_opener() -> "Any":
    """Return the quickest `open` for reading many files. Without the packs, that is the usual one."""
    return open
