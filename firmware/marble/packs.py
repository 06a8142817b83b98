"""The packs: a few large files from which the flashed game imports its modules.

Looking a small file up in littlefs takes longer than loading it. So the build joins the compiled modules,
and turns this file into `marble/__init__.mpy`, which ends with a call of `mount`.
"""

import builtins
import sys

import vfs
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # A key has no suffix, since one that is missing is slow to look for. It is bytes, which are not interned.
    Index = dict[bytes, tuple[int, int, int] | None]

_MOUNT_POINT = "/packed"
_PROGRAM_BYTES = const(512)  # littlefs reads up to four times as much at once; the stock mount has 32
_PIECE_BYTES = const(4096)
_ENOENT = const(2)
_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)

# MicroPython searches the flash for each of these at every import, unless it is in `sys.modules`.
_BUILT_IN = "array binascii errno framebuf hashlib io json machine micropython os random select struct time"
_search_path = sys.path[:]
sys.path.clear()
for _name in _BUILT_IN.split():
    sys.modules[_name] = sys.modules.get(_name) or __import__(_name)
sys.path.extend(_search_path)

import os  # noqa: E402
from io import BytesIO  # noqa: E402

_usual_import = __import__


class _Packs:
    """As much of a filesystem as `import` needs. The game's other modules are loose files."""

    def __init__(self, packs: "list[Any]", index: "Index") -> None:
        self._packs = packs
        self._index = index
        self._piece = bytearray(_PIECE_BYTES)

    def stat(self, path: str) -> object:
        """Answer `import`, which asks whether the name is a folder, then for its source and its `.mpy`."""
        name, dot, suffix = path.encode().partition(b".")
        if name not in self._index:
            if dot and name.startswith(b"/marble/"):
                return os.stat(path)
        elif suffix != b"py":
            return _FILE if self._index[name] else _FOLDER
        raise OSError(_ENOENT)

    def open(self, path: str, mode: str) -> object:
        place = self._index.get(path.encode().partition(b".")[0])
        if not place:
            return quick_opener()(path, "rb")
        number, offset, size = place
        pack, module = self._packs[number], BytesIO(size)  # Closing it frees it, so it leaves no garbage.
        pack.seek(offset)
        for left in range(size, 0, -_PIECE_BYTES):
            module.write(self._piece, pack.readinto(self._piece, min(left, _PIECE_BYTES)))
        module.seek(0)
        return module

    def data(self, module: str, offset: int, size: int) -> bytes:
        """Read one of a module's long `bytes`, which the build has moved to just after the module."""
        number, start, code_size = self._index[("/" + module).encode().replace(b".", b"/")]  # type: ignore[misc]
        pack = self._packs[number]
        pack.seek(start + code_size + offset)
        contents: bytes = pack.read(size)
        return contents

    def ilistdir(self, path: str) -> object:
        return iter(())

    def mount(self, *options: bool) -> None:
        pass

    umount = mount


def quick_opener() -> "Any":
    """Return the `open` of a new view of the flash, which reads in large pieces and never writes.

    Open at once all that it is to read. Then it cannot be misled by what the stock mount writes later.
    """
    try:
        from flashbdev import bdev

        return vfs.VfsLfs2(bdev, progsize=_PROGRAM_BYTES).open  # type: ignore[abstract]
    except (ImportError, OSError):  # the filesystem is not littlefs
        return open


def _import(name: str, scope: "Any" = None, _: "Any" = None, names: "Any" = None, level: int = 0) -> "Any":
    """Import as usual, but return a loaded module at once.

    MicroPython would search all the names that it knows, twice for each part of a dotted name. This saves
    6 to 30 ms when a mode opens, and up to 60 ms at Journey's first level, on an emulated ESP32-S3.
    """
    if name in sys.modules and not level and (names or "." not in name):
        return sys.modules[name]
    return _usual_import(name, scope, None, names, level)


def mount(paths: "tuple[str, ...]", index: "Index") -> str:
    """Return the `__path__` of `marble`. `index` gives each module's pack, offset and size."""
    open_pack = quick_opener()
    packs = _Packs([open_pack(path, "rb") for path in paths], index)
    globals()["data"] = packs.data
    vfs.mount(packs, _MOUNT_POINT)
    sys.path.insert(0, _MOUNT_POINT)
    builtins.__import__ = _import  # type: ignore[assignment]
    return _MOUNT_POINT + "/marble"
