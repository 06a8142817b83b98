"""littlefs images, with the parameters of MicroPython's ESP32 port."""

import contextlib

from littlefs import LittleFS, LittleFSError, UserContext

from marblestick.errors import UserError
from marblestick.staging import Files
from marblestick.stick.layout import ERASED, SECTOR

_UNREADABLE = (LittleFSError, OSError, UnicodeError)


def pack(files: Files, size: int) -> bytes:
    storage = bytearray(ERASED * size)
    # Version 2.0 on disk is one that every MicroPython mounts.
    volume = _volume(storage, disk_version=0x00020000)
    try:
        volume.format()
        volume.mount()
        for path, contents in sorted(files.items()):
            if folder := path.rpartition("/")[0]:
                volume.makedirs(folder, exist_ok=True)
            with volume.open(path, "wb", buffering=0) as file:
                file.write(contents)
    except LittleFSError as error:
        if error.code != LittleFSError.Error.LFS_ERR_NOSPC:
            raise
        raise no_room() from error
    return bytes(storage)


def unpack(image: bytes) -> Files:
    """Every file that can be read; none if this is not littlefs."""
    volume = _volume(bytearray(image))
    files = {}

    def read(folder: str) -> None:
        for entry in list(volume.scandir(folder or "/")):
            path = folder + entry.name
            with contextlib.suppress(*_UNREADABLE):
                if entry.type == entry.TYPE_DIR:
                    read(path + "/")
                else:
                    with volume.open(path, "rb", buffering=0) as file:
                        files[path] = file.read()

    with contextlib.suppress(*_UNREADABLE):
        volume.mount()
        read("")
    return files


def no_room() -> UserError:
    return UserError("the files on the stick leave no room for the game: remove some with `mpremote rm`")


def _volume(storage: bytearray, disk_version: int = 0) -> LittleFS:
    return LittleFS(
        UserContext(buffer=storage),
        mount=False,
        block_size=SECTOR,
        block_count=len(storage) // SECTOR,
        read_size=32,
        prog_size=32,
        lookahead_size=32,
        cache_size=128,
        disk_version=disk_version,
    )
