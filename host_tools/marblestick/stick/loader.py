"""The stick in download mode, through esptool: reading and writing the whole flash, checked and resumable."""

import contextlib
import hashlib
import struct
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from esptool import cmds
from esptool.loader import ESPLoader
from esptool.logger import log
from esptool.util import FatalError

from marblestick.errors import UserError
from marblestick.stick import ports
from marblestick.stick.layout import ERASED, FLASH_SIZE, SECTOR
from marblestick.stick.ports import HOLD_THE_BUTTON, Mode, Port, PortError
from marblestick.stick.progress import progress

WAIT_SECONDS = 120  # for someone to read the message and find the button
POLL_SECONDS = 0.5
_LEAVING_SECONDS = 2
_MOST_REFUSALS = 8  # a port that has just appeared can be busy or locked for a moment
_ATTEMPTS = 3
_PIECE = 16 * SECTOR  # what the flash chip erases fastest
_LOADER_ERRORS = (FatalError, *ports.PORT_ERRORS, IndexError, struct.error)  # the last two on a garbled reply

_Result = TypeVar("_Result")


class Loader:
    """Leaving the `with` block restarts the stick, unless its flash is half written."""

    def __init__(self, port_name: str) -> None:
        log.set_verbosity("silent")
        self._port_name = port_name
        self._half_written = False
        self._chip, self.mac = self._connect()

    def __enter__(self) -> "Loader":
        return self

    def __exit__(self, *_: object) -> None:
        with self._chip as chip, contextlib.suppress(*_LOADER_ERRORS):
            if not self._half_written:
                # machine.bootloader() sets this bit, and it outlasts a reset.
                chip.write_reg(chip.RTC_CNTL_OPTION1_REG, 0, chip.RTC_CNTL_FORCE_DOWNLOAD_BOOT_MASK)
                chip.watchdog_reset()

    def read_start(self) -> bytes:
        return self._read(0, SECTOR, [ERASED * SECTOR])

    def read_all(self, likenesses: Iterable[bytes]) -> bytes:
        """Reading is slow, so what is erased, or the same in one of `likenesses`, is told by its MD5."""
        guesses = [ERASED * FLASH_SIZE, *(likeness.ljust(FLASH_SIZE, ERASED) for likeness in likenesses)]
        flash = bytearray()
        with progress("Backing up the stick", FLASH_SIZE) as advance:
            for start in range(0, FLASH_SIZE, _PIECE):
                flash += self._read(start, _PIECE, guesses)
                advance(_PIECE)
        self._verify(bytes(flash), "the stick's flash does not read the same twice")
        return bytes(flash)

    def write_all(self, flash: bytes, marker: bytes, label: str) -> None:
        """The first sector holds `marker` until the rest is right, so half a flash never boots."""
        self._half_written = True
        marked = marker.ljust(SECTOR, ERASED) + flash[SECTOR:]
        if not self._holds(0, SECTOR, marked):  # once there, it must not be erased until the end
            self._write(0, marked[:SECTOR])
        changed = [start for start in range(0, FLASH_SIZE, _PIECE) if not self._holds(start, _PIECE, marked)]
        with progress(label, len(changed) * _PIECE) as advance:
            for start in changed:
                past_marker = max(start, SECTOR)
                self._write(past_marker, flash[past_marker : start + _PIECE])
                advance(_PIECE)
        self._verify(marked, "the stick's flash does not hold what was written")
        self._write(0, flash[:SECTOR])
        self._half_written = False

    def _read(self, start: int, size: int, guesses: list[bytes]) -> bytes:
        md5 = self._md5(start, size)
        for guess in guesses:
            if _md5(piece := guess[start : start + size]) == md5:
                return piece
        if size > SECTOR:
            return b"".join(self._read(at, SECTOR, guesses) for at in range(start, start + size, SECTOR))
        return self._patiently(lambda chip: bytes(chip.read_flash(start, size)))

    def _write(self, start: int, contents: bytes) -> None:
        # Without `force`, esptool takes any piece that starts with 0xE9 for a program and judges it.
        self._patiently(
            lambda chip: cmds.write_flash(chip, [(start, contents)], force=True, no_progress=True)
        )

    def _md5(self, start: int, size: int) -> str:
        return self._patiently(lambda chip: str(chip.flash_md5sum(start, size)))

    def _holds(self, start: int, size: int, flash: bytes) -> bool:
        return self._md5(start, size) == _md5(flash[start : start + size])

    def _verify(self, flash: bytes, complaint: str) -> None:
        if not self._holds(0, FLASH_SIZE, flash):
            raise UserError(f"{complaint}: run this again, with another cable or USB port")

    def _patiently(self, action: Callable[[ESPLoader], _Result]) -> _Result:
        """After a failure the loader may be anywhere in its protocol, so each retry connects afresh."""
        for attempt in range(_ATTEMPTS):
            try:
                if attempt:
                    self._reconnect()
                return action(self._chip)
            except (*_LOADER_ERRORS, PortError) as error:
                reason = str(error).partition("\n")[0]
        raise UserError(
            f"the transfer failed ({reason}): check the cable and run this again; nothing is lost"
        )

    def _reconnect(self) -> None:
        self._chip.__exit__(None, None, None)
        time.sleep(POLL_SECONDS)
        chip, mac = self._connect()
        if mac != self.mac:
            chip.__exit__(None, None, None)
            raise UserError("another stick has taken this one's place: run this again for each")
        self._chip = chip

    def _connect(self) -> tuple[ESPLoader, str]:
        with contextlib.ExitStack() as on_failure:
            connection = on_failure.enter_context(ports.open_port(self._port_name))
            chip = cmds.detect_chip(connection, connect_attempts=2)
            try:
                chip = _prepare(chip)
            except UserError:
                with contextlib.suppress(*_LOADER_ERRORS):
                    chip.hard_reset()  # back to whatever it was doing
                raise
            mac = bytes(chip.read_mac()).hex()
            on_failure.pop_all()
        return chip, mac


def download_mode(port: Port) -> Loader:
    """Wait for the stick's loader, asking for the power button if esptool cannot get there by itself."""
    began = time.monotonic()
    asked, refusals = False, 0
    while True:
        now = port.follow()
        waited = time.monotonic() - began
        try:
            # MicroPython has been asked to leave by itself; if it lingers, esptool can reset it.
            lingers = now and now.mode is Mode.MICROPYTHON and waited > _LEAVING_SECONDS
            if now and (lingers or now.mode in (Mode.LOADER, Mode.UNKNOWN)):
                return Loader(now.name)
            refusals = 0
        except _LOADER_ERRORS:
            refusals = 0
        except PortError:
            refusals += 1
            if refusals == _MOST_REFUSALS:
                raise
        if not asked and (port.mode is Mode.OTHER or waited > 2 * _LEAVING_SECONDS):
            print(f"To go on, {HOLD_THE_BUTTON}, about 2 seconds. Waiting for the stick ...", flush=True)
            asked = True
        if waited > WAIT_SECONDS:
            raise UserError(f"the stick did not enter download mode: {HOLD_THE_BUTTON}, then run this again")
        time.sleep(POLL_SECONDS)


def _prepare(chip: ESPLoader) -> ESPLoader:
    """Rule out other boards, and start esptool's fast loader."""
    if chip.CHIP_NAME != "ESP32-S3":
        raise UserError(f"this board has an {chip.CHIP_NAME}, but a StickS3 has an ESP32-S3: check the port")
    if chip.secure_download_mode or chip.get_secure_boot_enabled() or chip.get_flash_encryption_enabled():
        raise UserError("this board is locked by secure boot or flash encryption, so it cannot run the game")
    chip = cmds.run_stub(chip)
    cmds.attach_flash(chip)
    if (size := cmds.detect_flash_size(chip)) != "8MB":
        raise UserError(
            f"this board has {size or 'no known size'} of flash, but a StickS3 has 8MB: check the port"
        )
    chip.flash_set_parameters(FLASH_SIZE)
    chip.WRITE_FLASH_ATTEMPTS = 1  # esptool's own retry would not check that it is still the same stick
    return chip


def _md5(contents: bytes) -> str:
    return hashlib.md5(contents, usedforsecurity=False).hexdigest()
