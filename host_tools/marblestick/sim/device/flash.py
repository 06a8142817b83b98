"""The stick's filesystem, in memory. As in littlefs, what is written appears when the file is closed."""

import io

from . import viper
from .models.flash import BLOCK_BYTES, BLOCKS
from .models.stick import Stick

_FOLDER = 0x4000
_FILE = 0x8000
_ENOENT = 2
_EEXIST = 17
_EISDIR = 21
_ENOSPC = 28
_ENOTEMPTY = 39


def _blocks(size: int) -> int:
    return (size + BLOCK_BYTES - 1) // BLOCK_BYTES


def _normal(path: str) -> str:
    return "/".join(part for part in path.split("/") if part not in ("", "."))


def _parent(path: str) -> str:
    return path.rpartition("/")[0]


class Flash:
    def __init__(self, stick: Stick) -> None:
        self.files: dict[str, bytes] = {}
        self.full = False  # whether other files have taken every free block
        self._stick = stick
        self._folders = {""}

    def put(self, path: str, contents: bytes) -> None:
        """Store a file, and the folders above it, at no cost."""
        self.files[path] = contents
        while path := _parent(path):
            self._folders.add(path)

    def free_blocks(self) -> int:
        used = 2 * len(self._folders) + sum(_blocks(len(contents)) for contents in self.files.values())
        return 0 if self.full else max(0, BLOCKS - used)

    def commit(self, path: str, contents: bytes) -> None:
        self._stick.flash_write()
        self.files[path] = contents

    # MicroPython's VFS protocol.

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def chdir(self, path: str) -> None:
        if _normal(path):
            raise NotImplementedError("the simulator works only from the root folder")

    def getcwd(self) -> str:
        return "/"

    def open(self, path: str, mode: str) -> object:
        path = _normal(path)
        if path in self._folders:
            raise OSError(_EISDIR)
        if "w" in mode or "a" in mode:
            self._need_folder(_parent(path))
            kept = self.files.setdefault(path, b"")
            return _Writer(self, path, kept if "a" in mode else b"")
        contents = self._contents(path)
        if path.endswith(".py"):
            contents = viper.as_bytecode(bytes(contents))
        return io.BytesIO(contents) if "b" in mode else io.StringIO(contents)

    def stat(self, path: str) -> tuple[int, ...]:
        path = _normal(path)
        kind, size = (_FOLDER, 0) if path in self._folders else (_FILE, len(self._contents(path)))
        return (kind, 0, 0, 0, 0, 0, size, 0, 0, 0)

    def statvfs(self, path: str) -> tuple[int, ...]:
        free = self.free_blocks()
        return (BLOCK_BYTES, BLOCK_BYTES, BLOCKS, free, free, 0, 0, 0, 0, 255)

    def ilistdir(self, path: str) -> object:
        path = _normal(path)
        self._need_folder(path)
        stats = [(name, self.stat(name)) for name in self._inside(path)]
        return iter([(name.rpartition("/")[2], stat[0], 0, stat[6]) for name, stat in stats])

    def mkdir(self, path: str) -> None:
        path = _normal(path)
        if path in self._folders or path in self.files:
            raise OSError(_EEXIST)
        self._need_folder(_parent(path))
        if self.free_blocks() < 2:
            raise OSError(_ENOSPC)
        self._stick.flash_write()
        self._folders.add(path)

    def remove(self, path: str) -> None:
        path = _normal(path)
        self.stat(path)
        if self._inside(path):
            raise OSError(_ENOTEMPTY)
        self._stick.flash_write()
        self._folders.discard(path)
        self.files.pop(path, None)

    rmdir = remove

    def rename(self, old: str, new: str) -> None:
        old, new = _normal(old), _normal(new)
        if old in self._folders:
            raise NotImplementedError("the simulator renames only files")
        contents = self._contents(old)
        self._need_folder(_parent(new))
        if new in self._folders:
            raise OSError(_EISDIR)
        self._stick.flash_write()
        del self.files[old]
        self.files[new] = contents

    def _inside(self, folder: str) -> list[str]:
        return sorted(name for name in self._folders.union(self.files) if name and _parent(name) == folder)

    def _contents(self, path: str) -> bytes:
        if path not in self.files:
            raise OSError(_ENOENT)
        return self.files[path]

    def _need_folder(self, path: str) -> None:
        if path not in self._folders:
            raise OSError(_ENOENT)


class _Writer(io.IOBase):
    def __init__(self, flash: Flash, path: str, contents: bytes) -> None:
        self._flash = flash
        self._path = path
        self._room = len(contents) + flash.free_blocks() * BLOCK_BYTES
        self._contents = bytearray(contents)
        self._changed = True

    def write(self, data: "bytes | str") -> int:
        raw = data.encode() if isinstance(data, str) else bytes(data)
        if len(self._contents) + len(raw) > self._room:
            self._changed = False  # littlefs does not save a file after an error
            raise OSError(_ENOSPC)
        self._contents.extend(raw)
        self._changed = True
        return len(raw)

    def close(self) -> None:
        if self._changed:
            self._changed = False
            self._flash.commit(self._path, bytes(self._contents))

    flush = close

    def __enter__(self) -> "_Writer":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
