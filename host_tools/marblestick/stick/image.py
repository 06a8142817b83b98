"""MicroPython images, and the checks that one passes before it is written to a stick."""

import hashlib
import io
import re
import struct
from dataclasses import dataclass
from pathlib import Path

from esptool.bin_image import ESP32S3FirmwareImage
from esptool.targets import ESP32S3ROM
from esptool.util import FatalError

from marblestick.errors import UserError
from marblestick.stick import layout

_OLDEST_MINOR_VERSION = 23  # the first to load .mpy 6.3
_EIGHT_MEGABYTES = 3  # as a header spells it
# Whatever ESP-IDF or Arduino builds opens with a description of itself.
_DESCRIPTION_MAGIC = struct.pack("<I", 0xABCD5432)
_DESCRIPTION_OFFSET = 32


@dataclass(frozen=True)
class Image:
    """The bootloader, the partition table and the application, from offset 0."""

    contents: bytes
    filesystem: slice

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.contents).hexdigest()


def load(path: Path) -> Image:
    try:
        return check(read_at_most_a_flash(path))
    except ValueError as error:
        raise UserError(f"{path} {error}") from error


def read_at_most_a_flash(path: Path) -> bytes:
    """Read one byte more than the flash holds, so that a file that is too large shows at once."""
    with path.open("rb") as file:
        return file.read(layout.FLASH_SIZE + 1)


def check(contents: bytes) -> Image:
    """Return the image, or raise ValueError with the rest of a sentence about the file."""
    if check_program(contents).flash_size_freq >> 4 > _EIGHT_MEGABYTES:
        raise ValueError("is built for more flash than the stick's 8 MB")
    application = next((part for part in layout.partitions(contents) if part.is_application), None)
    if application is None:
        raise ValueError("has no partition table: use the whole firmware.bin, not one part of it")
    if len(contents) <= application.span.start:
        raise ValueError("is cut short: download or build it again")
    program = contents[application.span]
    check_program(program)
    if program.startswith(_DESCRIPTION_MAGIC, _DESCRIPTION_OFFSET) and b"micropython" not in program.lower():
        raise ValueError("is ESP32-S3 firmware, but not MicroPython")
    if b"Generic ESP32S3 module" in program and b"Octal-SPIRAM" not in program:
        raise ValueError("cannot use the stick's memory: get the SPIRAM_OCT variant of ESP32_GENERIC_S3")
    version = re.search(rb"MicroPython v1\.(\d+)", contents)
    if version and int(version[1]) < _OLDEST_MINOR_VERSION:
        raise ValueError(f"is {version[0].decode()}; the game needs v1.{_OLDEST_MINOR_VERSION} or later")
    filesystem = layout.filesystem_span(contents)
    if filesystem is None:
        raise ValueError("leaves no place for a littlefs filesystem in the stick's 8 MB")
    if len(contents) > filesystem.start:
        raise ValueError("reaches into the filesystem: if it is a backup, use `marblestick restore`")
    return Image(contents, filesystem)


def check_program(contents: bytes) -> ESP32S3FirmwareImage:
    """Return the bootloader or application that `contents` starts with, if it is whole and for our chip."""
    if contents[:1] != bytes([ESP32S3ROM.ESP_IMAGE_MAGIC]):
        raise ValueError("is not an ESP32-S3 image: it should be a .bin file for ESP32_GENERIC_S3")
    try:
        program = ESP32S3FirmwareImage(io.BytesIO(contents))
    except (FatalError, RuntimeError, struct.error, TypeError) as error:
        raise ValueError("is cut short or damaged: download or build it again") from error
    if program.chip_id != ESP32S3ROM.IMAGE_CHIP_ID:
        raise ValueError("is for another chip: the stick needs an ESP32-S3 image")
    if program.append_digest:
        whole = program.stored_digest == program.calc_digest
    else:
        whole = program.checksum == program.calculate_checksum()
    if not whole:
        raise ValueError("is cut short or damaged: download or build it again")
    return program
