"""`os`, with random bytes that follow the simulation's seed."""

from os import chdir, getcwd, ilistdir, listdir, mkdir, remove, rename, rmdir, stat, statvfs  # noqa: F401
from random import getrandbits as _getrandbits


def urandom(count: int) -> bytes:
    return bytes(_getrandbits(8) for _ in range(count))


def sync() -> None:
    """As on the stick, where littlefs has nothing to write back."""
