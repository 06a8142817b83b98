"""Small ESP32 images with the real format, standing in for MicroPython and for other firmware."""

import functools
import hashlib
import operator
import random
import struct

ESP32_S3, ESP32_C3 = 9, 5
MICROPYTHON = b"MicroPython v1.28.0 on 2026-04-06; Generic ESP32S3 module with Octal-SPIRAM with ESP32S3"
DESCRIPTION = struct.pack("<I", 0xABCD5432)
APPLICATION, DATA = 0, 1
STOCK_TABLE = (
    ("nvs", DATA, 0x9000, 0x6000),
    ("phy_init", DATA, 0xF000, 0x1000),
    ("factory", APPLICATION, 0x10000, 0x1F0000),
)
SKETCH_TABLE = (("app0", APPLICATION, 0x10000, 0x660000), ("spiffs", DATA, 0x670000, 0x190000))
UIFLOW_TABLE = (("factory", APPLICATION, 0x10000, 0x500000), ("vfs", DATA, 0x600000, 0x200000))


def program(text, chip=ESP32_S3, size=600, flash_size=2, opening=DESCRIPTION):
    """Return one segment that opens as ESP-IDF's do, with the checksum and SHA-256 that the ROM checks."""
    segment = opening + text + b"\0" + random.Random(text).randbytes(size)
    segment += bytes(-len(segment) % 4)
    header = struct.pack("<4BI4xH9xB", 0xE9, 1, 2, flash_size << 4 | 0xF, 0x40378000, chip, 1)
    body = header + struct.pack("<II", 0x3FC88000, len(segment)) + segment
    body += bytes(15 - len(body) % 16) + bytes([functools.reduce(operator.xor, segment, 0xEF)])
    return body + hashlib.sha256(body).digest()


def firmware(text=MICROPYTHON, table=STOCK_TABLE, **options):
    entries = b"".join(
        struct.pack("<2sBBII16sI", b"\xaa\x50", kind, 0, start, size, label.encode(), 0)
        for label, kind, start, size in table
    )
    entries += b"\xeb\xeb" + b"\xff" * 14 + hashlib.md5(entries).digest()
    bootloader = program(b"bootloader", **{**options, "size": 200})
    return (bootloader.ljust(0x8000, b"\xff") + entries).ljust(0x10000, b"\xff") + program(text, **options)
