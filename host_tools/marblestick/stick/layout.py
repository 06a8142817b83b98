"""Where things lie in the stick's flash."""

import struct
from typing import NamedTuple

FLASH_SIZE = 8 * 1024 * 1024
SECTOR = 4096
PIECE = 16 * SECTOR  # what the flash chip erases fastest
ERASED = b"\xff"
STOCK_FILESYSTEM = slice(0x200000, FLASH_SIZE)
FROZEN_FILESYSTEM = slice(0x400000, FLASH_SIZE)  # as firmware/board/partitions.csv leaves it

_TABLE = slice(0x8000, 0x8C00)
_ENTRY = struct.Struct("<2sBBII16sI")
_ENTRY_MAGIC = b"\xaa\x50"
_APPLICATION = 0


class Partition(NamedTuple):
    label: bytes
    is_application: bool
    span: slice


def partitions(flash: bytes) -> list[Partition]:
    """Read the ESP-IDF partition table in a copy of the flash, or of its beginning."""
    found = []
    for magic, kind, _, start, size, label, _ in _ENTRY.iter_unpack(flash[_TABLE].ljust(0xC00, ERASED)):
        if magic != _ENTRY_MAGIC:
            break
        found.append(Partition(label.rstrip(b"\0"), kind == _APPLICATION, slice(start, start + size)))
    return found


def filesystem_span(flash: bytes) -> slice | None:
    """Find where MicroPython looks for littlefs: the partition named vfs, or else all after the last."""
    spans = {partition.label: partition.span for partition in partitions(flash)}
    if not spans or (b"ffat" in spans and b"vfs" not in spans):
        return None
    span = spans.get(b"vfs") or slice(max(span.stop for span in spans.values()), FLASH_SIZE)
    return span if span.start + 2 * SECTOR <= span.stop <= FLASH_SIZE else None
