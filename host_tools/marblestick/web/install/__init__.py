"""The install page. Its JavaScript only carries what `marblestick flash` would send."""

import base64
import dataclasses
import json
import struct
import zlib
from importlib.metadata import version
from pathlib import Path

from esptool.targets import ESP32S3ROM

from marblestick.building import npm
from marblestick.errors import UserError
from marblestick.staging import Files
from marblestick.stick import agent, backups, checkup, contents, filesystem, loader, startup, update
from marblestick.stick.device import plan
from marblestick.stick.game import Game
from marblestick.stick.image import Image
from marblestick.stick.layout import FLASH_SIZE, PIECE, SECTOR, STOCK_FILESYSTEM
from marblestick.text import catalogue
from marblestick.web.notices import mit_licence
from marblestick.web.pages import Page

_ESPTOOL = npm.Package(
    "esptool-js", "0.7.0", "9c7797cfbcac3a989ab85c52c9daaa65ffc0d538c273a055757b98bb846fdf1f"
)
_HASHES = npm.Package(
    "@noble/hashes", "2.0.1", "638ffb3053a7e7478c9e54a6e297f3601299ee570a41112e501af7050d086a0a"
)
_APPEND = b"this.buffer=this.appendArray(this.buffer,t)"
_ESPTOOL_PATCHES = {
    # Wait on the data, and not on a timer: see transport.js.
    b"await de(1)": b"await this.moreData(t)",
    _APPEND: _APPEND + b",this.dataArrived()",
    # It inflates all that it writes a byte at a time, for a time-out that none of our pieces lengthens.
    # Doing that in blocks saves 3.6 s of processor time in each install.
    b"{chunkSize:1}": b"{}",
}
_ALL_BITS = 0xFFFFFFFF
_FLASH_PAGE = 256
_IMAGE_NOTICE = """\
The image also holds Espressif's ESP-IDF, under the Apache License 2.0 that is printed above, and the
parts that https://github.com/micropython/micropython/blob/master/LICENSE lists with their licences.
"""


def page(firmware: Files, image: Image) -> Page:
    if image.filesystem != STOCK_FILESYSTEM:
        raise UserError("the install page needs an image with the stock partition table: name another")
    game = Game.of(firmware)
    flash = contents.for_blank_stick(image, game)
    files = {
        "esptool.js": _ESPTOOL.patched("bundle.js", _ESPTOOL_PATCHES),
        "md5.js": _HASHES.patched("legacy.js", {b"./_md.js": b"./md.js"}),
        "md.js": _HASHES.read("_md.js"),  # GitHub Pages may hide a name that begins with an underscore
        "utils.js": _HASHES.read("utils.js"),
        "agent.txt": agent.program().encode(),
        "recipe.js": f"export const recipe = {json.dumps(_recipe(game, image))};\n".encode(),
        "flash.zlib": zlib.compress(flash),
        **{f"game/{plan.digest(file)}.bin": file for file in game.files.values()},
    }
    for tag in catalogue.tags():
        other = contents.for_blank_stick(image, dataclasses.replace(game, first_language=tag))
        files[f"sectors-{tag}.json"] = json.dumps(_changed_sectors(flash, other)).encode()
    notices = {
        "esptool-js, copyright Espressif Systems": _ESPTOOL.read("LICENSE").decode(),
        "pako, within esptool-js": mit_licence(
            "Copyright (C) 2014-2017 by Vitaly Puzrin and Andrei Tuputcyn\n"
        ),
        "noble-hashes": _HASHES.read("LICENSE").decode(),
        "MicroPython for the ESP32-S3": mit_licence("Copyright (c) 2013-2026 Damien P. George\n")
        + _IMAGE_NOTICE,
    }
    return Page(Path(__file__).parent, "install/", files, notices)


def _changed_sectors(flash: bytes, other: bytes) -> list[tuple[int, str]]:
    return [
        (start, base64.b64encode(other[start : start + SECTOR]).decode())
        for start in range(0, FLASH_SIZE, SECTOR)
        if other[start : start + SECTOR] != flash[start : start + SECTOR]
    ]


def _recipe(game: Game, image: Image) -> dict[str, object]:
    """Return every fact about the stick and the game that the page needs."""
    return {
        "version": version("marblestick"),
        "flashSize": FLASH_SIZE,
        "pieceSize": PIECE,
        "sectorSize": SECTOR,
        "filesystemStart": STOCK_FILESYSTEM.start,
        "chip": _chip(),
        "backups": {
            "name": backups.NAME.pattern.replace("(?P<", "(?<"),
            "marker": backups.MARKER.decode(),
            "tag": backups.TAG,
            "signatures": [STOCK_FILESYSTEM.start + offset for offset in filesystem.SIGNATURE_OFFSETS],
        },
        "image": image.digest,
        "offer": game.offer(),
        "record": plan.RECORD,
        "incoming": plan.INCOMING,
        "noRoom": update.NO_ROOM,
        "startLine": update.START_LINE,
        "startingMs": 1000 * startup.STARTING_SECONDS,
        "signOfRunning": startup.SIGN_OF_RUNNING,
        "unsaved": {"source": agent.WARN_OF_UNSAVED, "warning": agent.WARNING},
        "examine": checkup.EXAMINE,
        "report": agent.source("report"),
    }


def _chip() -> dict[str, object]:
    """Return the steps that esptool takes in Python, and that esptool-js leaves out."""
    rom = ESP32S3ROM

    def unlocked(lock: int, key: int, *writes: tuple[int, int, int]) -> list[tuple[int, int, int]]:
        return [(lock, key, _ALL_BITS), *writes, (lock, 0, _ALL_BITS)]

    watchdog = rom.RTC_CNTL_WDTWPROTECT_REG, rom.RTC_CNTL_WDT_WKEY
    super_watchdog = rom.RTC_CNTL_SWD_WPROTECT_REG, rom.RTC_CNTL_SWD_WKEY
    feed = rom.RTC_CNTL_SWD_AUTO_FEED_EN
    reset_soon = (
        (rom.RTC_CNTL_WDTCONFIG1_REG, 2000, _ALL_BITS),  # slow clock cycles
        (rom.RTC_CNTL_WDTCONFIG0_REG, 1 << 31 | 5 << 28 | 1 << 8 | 2, _ALL_BITS),
    )
    return {
        "name": rom.CHIP_NAME,
        "imageId": rom.IMAGE_CHIP_ID,
        "flashSize": "8MB",
        "flashParameters": list(struct.pack("<6I", 0, FLASH_SIZE, PIECE, SECTOR, _FLASH_PAGE, 0xFFFF)),
        "readLengths": loader.READ_LENGTHS,
        "locks": [
            (rom.EFUSE_SECURE_BOOT_EN_REG, rom.EFUSE_SECURE_BOOT_EN_MASK),
            (rom.EFUSE_SPI_BOOT_CRYPT_CNT_REG, rom.EFUSE_SPI_BOOT_CRYPT_CNT_MASK),
        ],
        "stopWatchdogs": [
            *unlocked(*watchdog, (rom.RTC_CNTL_WDTCONFIG0_REG, 0, _ALL_BITS)),
            *unlocked(*super_watchdog, (rom.RTC_CNTL_SWD_CONF_REG, feed, feed)),
        ],
        "restart": [
            (rom.RTC_CNTL_OPTION1_REG, 0, rom.RTC_CNTL_FORCE_DOWNLOAD_BOOT_MASK),
            *unlocked(*watchdog, *reset_soon),
        ],
    }
