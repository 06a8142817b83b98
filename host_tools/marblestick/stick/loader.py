"""Checked reads and writes of the whole flash of a stick in download mode, through esptool."""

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
from marblestick.stick.layout import ERASED, FLASH_SIZE, PIECE, SECTOR
from marblestick.stick.ports import HOLD_THE_BUTTON, Mode, Port, PortError
from marblestick.stick.progress import progress

IF_DARK = "If the screen stays dark, click the power button."
_STOPPED = f"Stopped, with the stick unchanged. {IF_DARK}"
_LEAVING_SECONDS = 2
_MOST_REFUSALS = 8  # a port that has just appeared can be busy or locked for a moment
# Loaders have been known to stall on USB at the same bytes every time, so each retry cuts them differently.
READ_LENGTHS = (PIECE, 3000, 1000, 200, 40)
_ATTEMPTS = len(READ_LENGTHS)
_LOADER_ERRORS = (FatalError, *ports.PORT_ERRORS, IndexError, struct.error)  # the last two on a garbled reply
_HOLD_THE_BUTTON = f"To go on, {HOLD_THE_BUTTON}, about 2 seconds. Waiting for the stick ..."
_PLUG_IN = "The stick has left USB. Plug it in again, and this goes on from where it was. Waiting ..."
_NOT_WRITTEN = "the stick's flash does not hold what was written"

_Result = TypeVar("_Result")


class Loader:
    """A stick in download mode. Its `with` block ends with a restart, unless a write is half done."""

    def __init__(self, port: Port) -> None:
        log.set_verbosity("silent")
        self._port = port
        self._half_written = self._attached = False
        self._stub_starts = True
        try:
            self._chip, self.mac = _await_download_mode(port)
        except KeyboardInterrupt:
            print(_STOPPED)
            raise

    def __enter__(self) -> "Loader":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is KeyboardInterrupt:
            half_way = "Stopped half way, with nothing lost. The stick cannot start until you run this again."
            print(half_way if self._half_written else _STOPPED)
        with self._chip as chip, contextlib.suppress(*_LOADER_ERRORS):
            if not self._half_written:
                # machine.bootloader() sets this bit, and it outlasts a reset.
                chip.write_reg(chip.RTC_CNTL_OPTION1_REG, 0, chip.RTC_CNTL_FORCE_DOWNLOAD_BOOT_MASK)
                chip.watchdog_reset()

    def read_start(self) -> bytes:
        return self._read(0, SECTOR)

    def read_all(self, similar: Iterable[bytes]) -> bytes:
        """Read the flash. Skip each piece whose MD5 shows it to be erased, or the same as in `similar`."""
        guesses = [ERASED * FLASH_SIZE, *(flash.ljust(FLASH_SIZE, ERASED) for flash in similar)]
        flash = self._read_pieces(guesses, "Backing up the stick")
        if not self._holds(0, FLASH_SIZE, flash):  # its firmware may have run while the cable was out
            flash = self._read_pieces([flash], "Reading what has changed meanwhile")
            self._verify(flash, "the stick's flash does not read the same twice")
        return flash

    def _read_pieces(self, guesses: list[bytes], label: str) -> bytes:
        flash = bytearray()
        with progress(label, FLASH_SIZE) as advance:
            for start in range(0, FLASH_SIZE, PIECE):
                checksum = self._md5(start, PIECE)
                pieces = (guess[start : start + PIECE] for guess in guesses)
                known = next((piece for piece in pieces if _md5_of(piece) == checksum), None)
                flash += known or self._read(start, PIECE)
                advance(PIECE)
        return bytes(flash)

    def write_all(self, flash: bytes, marker: bytes, label: str) -> None:
        """Write the flash. Keep `marker` in the first sector to the end, so half a flash never boots."""
        self._half_written = True
        marked = marker.ljust(SECTOR, ERASED) + flash[SECTOR:]
        if not self._holds(0, SECTOR, marked):  # once there, it must not be erased until the end
            self._write(0, marked[:SECTOR])
        changed = [start for start in range(0, FLASH_SIZE, PIECE) if not self._holds(start, PIECE, marked)]
        with progress(label, len(changed) * PIECE) as advance:
            for start in changed:
                past_marker = max(start, SECTOR)
                self._write(past_marker, flash[past_marker : start + PIECE])
                advance(PIECE)
        self._verify(marked, _NOT_WRITTEN)
        self._write(0, flash[:SECTOR])
        self._verify(flash[:PIECE], _NOT_WRITTEN)
        self._half_written = False

    def _read(self, start: int, size: int) -> bytes:
        contents = bytearray()
        while len(contents) < size:
            contents += self._read_some(start + len(contents), size - len(contents))
        return bytes(contents)

    def _read_some(self, start: int, most: int) -> bytes:
        lengths = iter(READ_LENGTHS)
        return self._patiently(lambda chip: bytes(chip.read_flash(start, min(next(lengths), most))))

    def _write(self, start: int, contents: bytes) -> None:
        # Without `force`, esptool takes any piece that starts with 0xE9 for a program and judges it.
        self._patiently(
            lambda chip: cmds.write_flash(chip, [(start, contents)], force=True, no_progress=True)
        )

    def _md5(self, start: int, size: int) -> str:
        return self._patiently(lambda chip: str(chip.flash_md5sum(start, size)))

    def _holds(self, start: int, size: int, flash: bytes) -> bool:
        return self._md5(start, size) == _md5_of(flash[start : start + size])

    def _verify(self, flash: bytes, complaint: str) -> None:
        if not self._holds(0, len(flash), flash):
            raise UserError(f"{complaint}: run this again, with another cable or USB port")

    def _patiently(self, action: Callable[[ESPLoader], _Result]) -> _Result:
        """Do `action`, with retries. Each connects afresh, since a failure leaves the loader in any state."""
        for attempt in range(_ATTEMPTS):
            try:
                if attempt:
                    self._reconnect()
                if not self._attached:
                    self._attach()
                return action(self._chip)
            except (*_LOADER_ERRORS, PortError) as error:
                reason = str(error).partition("\n")[0]
        raise _transfer_failed(reason)

    def _reconnect(self) -> None:
        self._chip.__exit__(None, None, None)
        self._attached = False
        time.sleep(ports.POLL_SECONDS)
        chip, mac = _await_download_mode(self._port, was_there=True)
        if mac != self.mac:
            chip.__exit__(None, None, None)
            raise UserError("another stick has taken this one's place: run this again for each")
        self._chip = chip

    def _attach(self) -> None:
        """Start esptool's fast loader, the stub. If that ever fails, the chip's ROM does the same slowly."""
        if self._stub_starts:
            self._stub_starts = False
            self._chip = cmds.run_stub(self._chip)
            self._stub_starts = True
        cmds.attach_flash(self._chip)
        if (size := cmds.detect_flash_size(self._chip)) != "8MB":
            raise UserError(
                f"this board has {size or 'no known size'} of flash, but a StickS3 has 8MB: check the port"
            )
        self._chip.flash_set_parameters(FLASH_SIZE)
        self._chip.WRITE_FLASH_ATTEMPTS = 1  # esptool's own retry would not check that it is the same stick
        self._attached = True


def _await_download_mode(port: Port, was_there: bool = False) -> tuple[ESPLoader, str]:
    """Connect to the stick's loader, and ask for the owner's help if esptool cannot get there by itself."""
    began = time.monotonic()
    said: set[str] = set()
    refusals = 0
    while True:
        now = port.follow()
        waited = time.monotonic() - began
        request = _PLUG_IN if was_there and not now else _HOLD_THE_BUTTON
        needs_help = (now and now.mode is Mode.OTHER) or waited > 2 * _LEAVING_SECONDS
        try:
            # MicroPython has been asked to leave by itself; if it lingers, esptool can reset it.
            lingers = now and now.mode is Mode.MICROPYTHON and waited > _LEAVING_SECONDS
            if now and (lingers or now.mode in (Mode.LOADER, Mode.UNKNOWN)):
                return _connect(now.name)
            refusals = 0
        except ports.PortHung:
            request, refusals = ports.TO_CURE_A_HUNG_PORT, 0
        except _LOADER_ERRORS:
            refusals = 0
        except PortError:
            refusals += 1
            if refusals == _MOST_REFUSALS and port.mode is not Mode.UNKNOWN:  # that one may just be away
                raise
        if needs_help and request not in said:
            print(request, flush=True)
            said.add(request)
        if waited > ports.WAIT_SECONDS:
            if was_there:
                raise _transfer_failed("the stick did not come back")
            raise UserError(f"the stick did not enter download mode: {HOLD_THE_BUTTON}, then run this again")
        time.sleep(ports.POLL_SECONDS)


def _transfer_failed(reason: str) -> UserError:
    return UserError(f"the transfer failed ({reason}): check the cable and run this again; nothing is lost")


def _connect(port_name: str) -> tuple[ESPLoader, str]:
    """Return the chip's loader and its MAC address."""
    with contextlib.ExitStack() as on_failure:
        connection = on_failure.enter_context(ports.open_port(port_name))
        chip = cmds.detect_chip(connection, connect_attempts=2)
        if objection := _objection(chip):
            with contextlib.suppress(*_LOADER_ERRORS):
                chip.hard_reset()  # back to whatever it was doing
            raise UserError(objection)
        mac = bytes(chip.read_mac()).hex()
        on_failure.pop_all()
    return chip, mac


def _objection(chip: ESPLoader) -> str | None:
    if chip.CHIP_NAME != "ESP32-S3":
        return f"this board has an {chip.CHIP_NAME}, but a StickS3 has an ESP32-S3: check the port"
    if chip.secure_download_mode or chip.get_secure_boot_enabled() or chip.get_flash_encryption_enabled():
        return "this board is locked by secure boot or flash encryption, so it cannot run the game"
    return None


def _md5_of(contents: bytes) -> str:
    return hashlib.md5(contents, usedforsecurity=False).hexdigest()
