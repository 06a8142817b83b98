"""The stick's filesystem: MicroPython's own littlefs, on an image that CPython holds."""

import builtins
import os

import vfs

from .link import Blocks, post
from .port import os as port_os
from .protocol import FLASH_BLOCK_BYTES, FLASH_BLOCKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SIZES = {4: FLASH_BLOCKS, 5: FLASH_BLOCK_BYTES}  # what ioctl is asked for; all else just succeeds


class _Device(Blocks):
    def ioctl(self, request: int, argument: int) -> int:
        return _SIZES.get(request, 0)


def mount() -> None:
    """Every change to a file costs the same, as in the simulator, however many blocks it takes."""
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(_Device()), "/")  # type: ignore[arg-type]
    os.chdir("/")
    for name in ("mkdir", "remove", "rename", "rmdir"):
        setattr(port_os, name, _priced(getattr(os, name)))
    builtins.open = _open  # type: ignore[assignment]


def _priced(change: "Callable[..., Any]") -> "Callable[..., Any]":
    def priced(*arguments: str) -> "Any":
        result = change(*arguments)
        post("flash_write", 0, 0, 0)
        return result

    return priced


_open_to_read = open
_open_to_write = _priced(open)


def _open(path: str, mode: str = "r") -> "Any":
    return (_open_to_read if mode in ("r", "rb") else _open_to_write)(path, mode)
