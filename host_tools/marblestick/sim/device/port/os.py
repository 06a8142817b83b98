"""`os`, with random bytes that follow the simulation's seed."""

from os import chdir, getcwd, ilistdir, listdir, mkdir, remove, rename, rmdir, stat, statvfs  # noqa: F401
from random import getrandbits as _getrandbits

from . import link as _link


def urandom(count: int) -> bytes:
    return bytes(_getrandbits(8) ^ _link.entropy[index % len(_link.entropy)] for index in range(count))


def sync() -> None:
    """Do nothing, as on the stick, where littlefs has nothing to write back."""
