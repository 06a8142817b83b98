"""Images of littlefs, with the parameters of MicroPython's ESP32 port."""

import contextlib
from collections.abc import Callable

from littlefs import LittleFS, LittleFSError, UserContext, lfs

from marblestick.errors import UserError
from marblestick.staging import Files
from marblestick.stick.layout import ERASED, SECTOR

SIGNATURE_OFFSETS = (8, SECTOR + 8)
_DISK_VERSION = 0x00020000  # one that every MicroPython mounts
_PROGRAM_SIZE = 32
_UNREADABLE = (LittleFSError, OSError, UnicodeError)


class Storage(UserContext):
    """Flash in a `bytearray`. The library's own class is slow, because it logs each access."""

    def read(self, cfg: lfs.LFSConfig, block: int, off: int, size: int) -> bytearray:
        start = block * SECTOR + off
        return self.buffer[start : start + size]

    def prog(self, cfg: lfs.LFSConfig, block: int, off: int, data: bytes) -> int:
        start = block * SECTOR + off
        self.buffer[start : start + len(data)] = data
        return 0

    def erase(self, cfg: lfs.LFSConfig, block: int) -> int:
        return self.prog(cfg, block, 0, ERASED * SECTOR)


def pack(files: Files, size: int) -> bytes:
    storage = bytearray(ERASED) * size
    volume = _volume(storage, _DISK_VERSION)
    try:
        volume.format()
        volume.mount()
        # With the saves last, the game lies in the same blocks whatever they are.
        for path, contents in sorted(files.items(), key=lambda file: (file[0].startswith("data/"), file[0])):
            if folder := path.rpartition("/")[0]:
                volume.makedirs(folder, exist_ok=True)
            with volume.open(path, "wb", buffering=0) as file:
                file.write(contents)
        _compact(storage)
    except LittleFSError as error:
        if error.code != LittleFSError.Error.LFS_ERR_NOSPC:
            raise
        raise no_room() from error
    return bytes(storage)


def is_littlefs(image: bytes) -> bool:
    """Tell whether it was ever formatted, however damaged it is now."""
    return any(image.startswith(b"littlefs", offset) for offset in SIGNATURE_OFFSETS)


def unpack(image: bytes, on_damage: Callable[[str], object] = lambda path: None) -> Files:
    """Return every file that can be read. `on_damage` is told each path that cannot; "/" is the root."""
    volume = _volume(bytearray(image))
    files = {}

    def read(folder: str) -> None:
        for entry in list(volume.scandir(folder or "/")):
            path = folder + entry.name
            try:
                if entry.type == entry.TYPE_DIR:
                    read(path + "/")
                else:
                    with volume.open(path, "rb", buffering=0) as file:
                        files[path] = file.read()
            except _UNREADABLE:
                on_damage(path)

    try:
        volume.mount()
        with contextlib.suppress(LittleFSError):
            volume.fs_mkconsistent()  # a rename that lost its power hides a neighbour until it is finished
        read("")
    except _UNREADABLE:
        on_damage("/")
    return files


def no_room() -> UserError:
    return UserError("the files on the stick leave no room for the game: remove some with `mpremote rm`")


def _compact(storage: bytearray) -> None:
    """Shorten each folder's log to one commit: every import on the stick checks the whole log, several times.

    littlefs's collector rewrites any log that it cannot append to, and it cannot append to one that ends
    off its program size. So it is run with a far larger one.
    """
    volume = _volume(storage, _DISK_VERSION, program_size=SECTOR // 2)
    volume.mount()
    lfs.fs_gc(volume.fs)


def _volume(storage: bytearray, disk_version: int = 0, program_size: int = _PROGRAM_SIZE) -> LittleFS:
    return LittleFS(
        Storage(buffer=storage),
        mount=False,
        block_size=SECTOR,
        block_count=len(storage) // SECTOR,
        read_size=32,
        prog_size=program_size,
        lookahead_size=32,
        cache_size=max(128, program_size),
        disk_version=disk_version,
    )
