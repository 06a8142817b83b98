"""Backups: copies of a stick's whole flash, kept in the user's data folder.

Each is the raw 8 MB, which esptool can write back too. Its name is
`<the stick's MAC address>-<date>-<time>-<digest of the contents>.bin`, so that one never replaces
another and damage shows.
"""

import contextlib
import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from esptool.targets import ESP32S3ROM

from marblestick import paths
from marblestick.errors import UserError
from marblestick.files.atomic import write_atomically
from marblestick.staging import Files
from marblestick.stick import filesystem, image, layout
from marblestick.stick.device.plan import INCOMING, digest, has_game
from marblestick.stick.layout import FLASH_SIZE, FROZEN_FILESYSTEM, SECTOR, STOCK_FILESYSTEM

NAME = re.compile(r"(?P<mac>[0-9a-f]{12})-(?P<time>\d{8}-\d{6})-(?P<digest>[0-9a-f]{16})")
MARKER = b"Marblestick 1, unfinished. The backup is "
TAG = ", its files "


@dataclass(frozen=True)
class Backup:
    path: Path

    def _named(self, part: str) -> str | None:
        match = NAME.search(self.path.name)
        return match[part] if match else None

    @property
    def mac(self) -> str | None:
        """The MAC address of its stick, unless the file has been renamed."""
        return self._named("mac")

    def marker(self, flash: bytes) -> bytes:
        """Return what stands in place of the bootloader while `flash` is rewritten."""
        tag = b"" if has_lost_its_files(flash) else _filesystem_tag(flash)
        return MARKER + self.path.name.encode() + tag

    def read(self) -> bytes:
        flash = image.read_at_most_a_flash(self.path)
        if len(flash) != FLASH_SIZE:
            raise UserError(f"{self.path} is not a whole backup, which is exactly 8 MB: choose another")
        if self._named("digest") not in (digest(flash), None):
            raise UserError(f"{self.path} has changed since it was made: choose another backup")
        if self.mac is None:
            try:
                image.check_program(flash)
            except ValueError as error:
                raise UserError(f"{self.path} is not a backup of a stick: choose another") from error
        return flash

    def read_if_sound(self) -> bytes | None:
        with contextlib.suppress(OSError, UserError):
            return self.read()
        return None

    def describe(self) -> str:
        flash = self.read_if_sound()
        if flash is None:
            return "damaged"
        if flash[0] != ESP32S3ROM.ESP_IMAGE_MAGIC:
            return "erased or half written"
        return "Marblestick" if has_game(files_in(flash)) else "other firmware"


def folder() -> Path:
    return paths.data_dir() / "backups"


def listed(mac: str | None = None) -> list[Backup]:
    """List the backups, oldest first."""
    found = [Backup(path) for path in folder().glob(f"{mac or '*'}-*.bin") if NAME.fullmatch(path.stem)]
    return sorted(found, key=lambda backup: (backup._named("time"), backup.path.stat().st_mtime_ns))


def keep(mac: str, flash: bytes) -> Backup:
    """Save `flash` and read it back, unless a sound backup of this stick already holds the same."""
    ending = f"-{digest(flash)}.bin"
    for backup in listed(mac):
        if backup.path.name.endswith(ending) and backup.read_if_sound():
            return backup
    backup = Backup(folder() / f"{mac}-{datetime.datetime.now():%Y%m%d-%H%M%S}{ending}")
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)  # other firmware keeps Wi-Fi passwords
        write_atomically(backup.path, flash)
    except OSError as error:
        raise UserError(
            f"cannot save a backup in {folder()} ({error.strerror}), so the stick is unchanged: "
            "make room there, or set MARBLESTICK_DATA to another folder"
        ) from error
    backup.read()
    return backup


def marked_in(flash: bytes) -> Backup | None:
    """Return the backup that was made before a rewrite which did not finish."""
    match = re.match(re.escape(MARKER) + rb"([0-9a-f-]+\.bin)", flash)
    return Backup(folder() / match[1].decode()) if match else None


def has_lost_its_files(flash: bytes) -> bool:
    """Tell whether an unfinished rewrite reached the filesystem. It may still mount, and hold nonsense."""
    return flash.startswith(MARKER) and _filesystem_tag(flash) not in flash[:SECTOR]


def files_in(flash: bytes, on_damage: Callable[[str], object] = lambda path: None) -> Files:
    """Read the MicroPython files in a copy of the flash."""
    if has_lost_its_files(flash):
        return {}
    # Another image replaces the partition table, but often leaves the game's filesystem whole.
    for span in layout.filesystem_span(flash), STOCK_FILESYSTEM, FROZEN_FILESYSTEM:
        if span and filesystem.is_littlefs(flash[span]):
            files = filesystem.unpack(flash[span], on_damage)
            return {path: contents for path, contents in files.items() if not path.startswith(INCOMING)}
    return {}


def _filesystem_tag(flash: bytes) -> bytes:
    return f"{TAG}{digest(flash[STOCK_FILESYSTEM])}".encode()
