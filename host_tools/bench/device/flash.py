"""The stick's filesystem: MicroPython's own littlefs, on an image that CPython holds."""

import os

import vfs

from marblestick.sim.device.models.flash import BLOCK_BYTES, BLOCKS

from .link import Blocks, post

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SIZES = {4: BLOCKS, 5: BLOCK_BYTES}  # what ioctl is asked for; all else just succeeds


class _Device(Blocks):
    def ioctl(self, request: int, argument: int) -> int:
        return _SIZES.get(request, 0)


class _Volume:
    """Every change to a file costs the same, as in the simulator, however many blocks it takes."""

    def __init__(self, littlefs: "Any") -> None:
        for name in ("mount", "chdir", "getcwd", "ilistdir", "stat", "statvfs"):
            setattr(self, name, getattr(littlefs, name))
        for name in ("mkdir", "remove", "rename", "rmdir"):
            setattr(self, name, _priced(getattr(littlefs, name)))
        self._read = littlefs.open
        self._write = _priced(littlefs.open)

    def open(self, path: str, mode: str) -> object:
        return (self._read if mode in ("r", "rb") else self._write)(path, mode)


def mount() -> None:
    vfs.umount("/")
    vfs.mount(_Volume(vfs.VfsLfs2(_Device())), "/")  # type: ignore[abstract, arg-type]
    os.chdir("/")


def _priced(change: "Callable[..., object]") -> "Callable[..., object]":
    def priced(*arguments: str) -> object:
        result = change(*arguments)
        post("flash_write", 0, 0, 0)
        return result

    return priced
