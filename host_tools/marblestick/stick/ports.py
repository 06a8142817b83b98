"""The stick's serial port: finding it, following it when its name changes, and opening it."""

import argparse
import enum
import errno
import os
import re
import socket
import sys
import time
from dataclasses import dataclass, replace

import serial
from serial.tools import list_ports
from serial.urlhandler import protocol_socket

from marblestick.errors import UserError

HOLD_THE_BUTTON = "hold the power button (left edge) until the green LED blinks"
TO_CURE_A_HUNG_PORT = (
    f"The stick's port has hung. Unplug it and plug it in again, or {HOLD_THE_BUTTON}. Waiting ..."
)
WAIT_SECONDS = 120  # for someone to read a message and find the button
POLL_SECONDS = 0.5
PASSING_SECONDS = 0.8  # every reset shows the download-mode ID for about half a second

_ESPRESSIF = 0x303A
_ACCESS_DENIED, _NOT_FUNCTIONING = 5, 31  # Windows error codes
_SILENCE_SECONDS = 3  # esptool sets no time-out of its own while it waits for its stub to start

# What a port raises when the stick leaves the bus.
if sys.platform == "win32":
    PORT_ERRORS = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)


class Mode(enum.Enum):
    """What is running, by the port's USB ID."""

    LOADER = "download mode or an Arduino sketch"
    MICROPYTHON = "MicroPython"
    OTHER = "other firmware, such as UIFlow2"
    UNKNOWN = "no known USB ID"  # a URL, say


_MODES = {0x1001: Mode.LOADER, 0x0009: Mode.LOADER, 0x4001: Mode.MICROPYTHON}


class PortError(UserError):
    """A port that cannot be opened."""


class PortHung(PortError):
    """A port that does not work until the stick is plugged in again or enters download mode."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} has hung: plug the stick in again, or {HOLD_THE_BUTTON}; then try again")


@dataclass(frozen=True)
class Port:
    name: str
    mode: Mode
    bystanders: frozenset[str] = frozenset()  # the ports of other boards, never to be taken for this one

    def follow(self) -> "Port | None":
        """Find where the same stick is now. Each change of mode makes it a new USB device."""
        if self.mode is Mode.UNKNOWN:
            return self
        found = [(name, mode) for name, mode in _listed().items() if name not in self.bystanders]
        return replace(self, name=found[0][0], mode=found[0][1]) if len(found) == 1 else None


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", help="the stick's serial port or a pyserial URL (default: look for it)")


def find(name: str | None = None) -> Port:
    """Find the port called `name`, or else that of the only board that could be a stick."""
    listed = _listed()
    if name is not None:
        name = next((other for other in listed if _canonical(other) == _canonical(name)), name)
    elif len(listed) == 1:
        (name,) = listed
    elif listed:
        raise UserError(
            f"several boards are plugged in ({', '.join(sorted(listed))}): "
            "unplug the others, or choose one with PORT= or --port"
        )
    else:
        raise UserError(
            f"no stick found: plug it in with a data cable, or {HOLD_THE_BUTTON} for download mode; "
            "`make play` (`marblestick play`) needs no stick"
        )
    return settled(Port(name, listed.get(name, Mode.UNKNOWN), frozenset(listed) - {name}))


def settled(port: Port) -> Port:
    """Look again at a port in download mode, since the stick may only be restarting."""
    if port.mode is not Mode.LOADER:
        return port
    time.sleep(PASSING_SECONDS)
    return port.follow() or port


class _SocketPort(protocol_socket.Serial):
    """A socket that counts its waiting bytes. pyserial says 1, so esptool would read one at a time."""

    _socket: socket.socket

    @property
    def in_waiting(self) -> int:
        return super().in_waiting and (len(self._socket.recv(4096, socket.MSG_PEEK)) or 1)


def open_port(name: str) -> serial.SerialBase:
    try:
        if name.startswith("socket://"):
            return _SocketPort(name, timeout=_SILENCE_SECONDS)
        connection = serial.serial_for_url(name, timeout=_SILENCE_SECONDS, exclusive=True, do_not_open=True)
        if sys.platform == "win32":
            connection.rts = connection.dtr = False  # or opening it resets the chip
        connection.open()
    except (*PORT_ERRORS, ValueError) as error:
        raise (PortHung(name) if _has_hung(error) else PortError(f"{name} {_why_not(error)}")) from error
    return connection


def _has_hung(error: Exception) -> bool:
    code = error.args[0] if error.args else None  # termios.error has no errno
    return code in (errno.EPROTO, errno.EIO) or _windows_code(error) == _NOT_FUNCTIONING


def _windows_code(error: Exception) -> int | None:
    """Take the code from pyserial's text, since a busy and a hung port are both a PermissionError."""
    found = re.search(r"Error\(\d+, .*, None, (\d+)\)", str(error))
    return int(found[1]) if found else None


def _why_not(error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code in (errno.EBUSY, errno.EAGAIN) or _windows_code(error) == _ACCESS_DENIED:
        return "is busy: close the serial monitor, Thonny or mpremote that has it open"
    if code in (errno.EACCES, errno.EPERM):
        return (
            "needs a permission that you lack: run `sudo usermod -aG dialout $USER` "
            "(the group is uucp on Arch), then log in again"
        )
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        return "does not exist: check the cable, or leave out PORT= and --port to look for the stick"
    return f"cannot be opened as a serial port ({error})"


def _listed() -> dict[str, Mode]:
    return {
        port.device: _MODES.get(port.pid or 0, Mode.OTHER)
        for port in list_ports.comports()
        if port.vid == _ESPRESSIF
    }


def _canonical(name: str) -> str:
    """Give one spelling to com3 and COM3, a link and its target, and the two names of a port on macOS."""
    if not name.startswith("/"):
        return name.upper()  # on Windows, resolving a port's name opens it
    return os.path.realpath(name.replace("/dev/tty.", "/dev/cu."))
