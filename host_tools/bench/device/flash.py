"""The stick's filesystem: MicroPython's own littlefs, on an image that CPython holds."""

import os
import sys

import vfs

from marblestick.sim.device.models.flash import BLOCK_BYTES, BLOCKS

from .link import Blocks, post

_ERASE = 6
_SIZES = {4: BLOCKS, 5: BLOCK_BYTES}  # by the number of the request; every other request just succeeds


class _Device(Blocks):
    def ioctl(self, request: int, argument: int) -> int:
        if request == _ERASE:
            post("erase_block", argument, 0, 0)
        return _SIZES.get(request, 0)


class _Flashbdev:
    bdev = _Device()


def mount() -> None:
    """Mount it as the stock image does."""
    sys.modules["flashbdev"] = _Flashbdev  # type: ignore[assignment]
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(_Flashbdev.bdev), "/")  # type: ignore[abstract, arg-type]
    os.chdir("/")
