"""A running stick's files and interpreter, through mpremote's raw REPL."""

import ast
import base64
import contextlib
import io
import struct
import time
from collections.abc import Iterable, Sequence
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from marblestick.errors import UserError
from marblestick.stick import frozen, ports
from marblestick.stick.plan import digest
from marblestick.stick.ports import Mode, Port
from marblestick.stick.progress import Advance

_GREETING_SECONDS = 1.5
_REPLY_SECONDS = 10
_QUIET_SECONDS = 0.05
_CHUNK = 3072
_LINK_ERRORS = (TransportError, *ports.PORT_ERRORS, struct.error)  # the last when a reply is cut short

# Runs on the stick. Long jobs print as they go, because only silence counts towards a time-out.
# The failed removal makes littlefs finish any rename that lost its power, which hides a file until then.
HELPERS = f"""\
import binascii,errno,hashlib,os,sys
try:os.remove('no/such/file')
except OSError:pass
def _show(value):print(repr(value))
def _walk(folder):
 try:entries=list(os.ilistdir(folder) if folder else os.ilistdir())
 except OSError as error:
  if error.errno==errno.ENOENT:return
  raise
 for entry in entries:
  path=(folder and folder+'/')+entry[0]
  if entry[1]==0x4000:_walk(path)
  else:_show((path,entry[3] if len(entry)>3 else os.stat(path)[6]))
def _chunks(path):
 with open(path,'rb') as file:
  while chunk:=file.read({_CHUNK}):yield chunk
def _send(path):
 for chunk in _chunks(path):print(binascii.b2a_base64(chunk).decode())
def _digest(path):
 state=hashlib.sha256()
 for chunk in _chunks(path):state.update(chunk)
 return binascii.hexlify(state.digest()[:8]).decode()
def _parents(path):
 parts=path.split('/')
 return ['/'.join(parts[:n]) for n in range(1,len(parts))]
def _make_room(path):
 for folder in _parents(path):
  try:os.mkdir(folder)
  except OSError:pass
def _prune(path):
 for folder in reversed(_parents(path)):
  try:os.rmdir(folder)
  except OSError:break
def _move(old,new):
 if new:_make_room(new);os.rename(old,new)
 else:os.remove(old)
"""


class NoAnswer(UserError):
    """No MicroPython prompt on this port."""


class StickError(UserError):
    """Code that we ran on the stick raised an exception."""

    def __init__(self, traceback: str) -> None:
        self.traceback = traceback.strip()
        self.last_line = self.traceback.splitlines()[-1]
        super().__init__(f"the stick reported {self.last_line}")


class Link:
    """Stops the game. Leaving the `with` block restarts the stick, whatever happened in it."""

    def __init__(self, port: Port) -> None:
        self._farewell = "reset"
        self._transport = _interrupt(port)

    def __enter__(self) -> "Link":
        try:
            self.exec(HELPERS)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(*_LINK_ERRORS), _quietly():
            # Ctrl-C and a fresh prompt, in case a command was cut short. The pause lets us hang up first.
            self._transport.enter_raw_repl(soft_reset=False, timeout_overall=_GREETING_SECONDS)
            self._transport.exec_raw_no_follow(
                f"import machine,time;time.sleep_ms(100);machine.{self._farewell}()"
            )
        _hang_up(self._transport)

    def leave_in_download_mode(self) -> None:
        self._farewell = "bootloader"

    def exec(self, source: str, silence_seconds: float = _REPLY_SECONDS) -> str:
        """Run statements on the stick and return what they printed."""
        output = bytearray()
        try:
            with _quietly():
                _, traceback = self._transport.exec_raw(source, silence_seconds, output.extend)
        except _LINK_ERRORS as error:
            raise UserError(
                "the stick stopped answering: check the cable and run this again; "
                f"if it keeps happening, {ports.HOLD_THE_BUTTON} and run `marblestick flash`"
            ) from error
        if traceback:
            raise StickError(_text(traceback))
        return _text(output.removesuffix(b"\x04"))

    def eval(self, expression: str) -> Any:
        """The value of an expression made of literals only."""
        return self._values(f"_show({expression})")[0]

    def frozen_stamp(self) -> str | None:
        """The version of the game frozen into the stick's image. From now on, imports find what boots."""
        source = f"try:from {frozen.MODULE} import STAMP;print(STAMP)\nexcept ImportError:pass"
        return self.exec(source).strip() or None

    def list(self, folder: str = "") -> dict[str, int]:
        """The path and size of every file under `folder`; none if it does not exist."""
        return dict(self._values(f"_walk({folder!r})"))

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        return dict(self._values(f"for path in {tuple(paths)!r}:_show((path,_digest(path)))"))

    def read(self, path: str) -> bytes:
        """A file's contents, checked against the stick's own digest of it."""
        lines = self.exec(f"_send({path!r});print(_digest({path!r}))").split()
        with contextlib.suppress(ValueError):
            contents = b"".join(map(base64.b64decode, lines[:-1]))
            if [digest(contents)] == lines[-1:]:
                return contents
        raise _garbled(path)

    def write(self, path: str, contents: bytes, advance: Advance = int) -> None:
        """Create or overwrite a file and check it. `advance` is told of each run of bytes sent."""
        source = f"_make_room({path!r});_file=open({path!r},'wb')\n"
        for start in range(0, len(contents), _CHUNK):
            chunk = contents[start : start + _CHUNK]
            self.exec(f"{source}_file.write(binascii.a2b_base64({base64.b64encode(chunk)!r}))")
            advance(len(chunk))
            source = ""
        if self.exec(f"{source}_file.close();print(_digest({path!r}))").strip() != digest(contents):
            raise _garbled(path)

    def remove(self, path: str) -> None:
        self.exec(f"os.remove({path!r})")

    def rearrange(self, moves: Iterable[tuple[str, str | None]]) -> None:
        """Rename files, or remove those that go to None, then the folders that this leaves empty.

        It is one command, which the stick finishes on its battery even if the cable is pulled.
        """
        self.exec(
            f"_moves={tuple(moves)!r}\nfor move in _moves:_move(*move)\nfor move in _moves:_prune(move[0])",
            silence_seconds=120,
        )

    def _values(self, source: str) -> Sequence[Any]:
        """What the source prints, a literal to a line."""
        try:
            return [ast.literal_eval(line) for line in self.exec(source).split("\n") if line]
        except (SyntaxError, ValueError) as error:
            raise StickError("output that is not ours, perhaps from its boot.py") from error


def running_stick(port_name: str | None = None) -> Link:
    """Find a stick that runs MicroPython, for use in a `with` statement."""
    return Link(ports.find(port_name))


def _interrupt(port: Port) -> SerialTransport:
    if port.mode in (Mode.MICROPYTHON, Mode.UNKNOWN):
        transport = _open(port.name)
        # A stick that is just starting ignores Ctrl-C for a moment.
        for _ in range(3 if port.mode is Mode.MICROPYTHON else 2):
            with contextlib.suppress(*_LINK_ERRORS), _quietly():
                _await_silence(transport)
                transport.enter_raw_repl(soft_reset=False, timeout_overall=_GREETING_SECONDS)
                transport.enter_raw_repl(soft_reset=True, timeout_overall=_REPLY_SECONDS)
                return transport
        _hang_up(transport)
    raise NoAnswer(
        f"the game does not answer on {port.name} ({port.mode.value}): "
        "click the power button and try again, or install it with `marblestick flash`"
    )


def _await_silence(transport: SerialTransport) -> None:
    """mpremote's time-outs run only while nothing arrives, so a flood of output would hold it for ever."""
    deadline = time.monotonic() + _GREETING_SECONDS
    while time.monotonic() < deadline:
        transport.serial.reset_input_buffer()
        time.sleep(_QUIET_SECONDS)
        if not transport.serial.in_waiting:
            return
    raise TransportError("it does not stop printing")


def _open(name: str) -> SerialTransport:
    try:
        transport = SerialTransport(name, timeout=_REPLY_SECONDS)
        transport.is_pty = False  # or it would block in reads, past the time-outs that it is given
        if not name.startswith("rfc2217:"):  # which has no such setting
            transport.serial.write_timeout = _REPLY_SECONDS  # a stick that hangs takes no more input
        return transport
    except (*_LINK_ERRORS, ValueError) as error:
        ports.open_port(name).close()  # mpremote keeps the reason to itself; this raises it
        raise ports.PortError(f"{name} was busy: try again") from error


def _hang_up(transport: SerialTransport) -> None:
    try:
        transport.close()
    except ports.PORT_ERRORS:  # it could not lower the control lines of a port that has gone
        transport.serial.close()


def _quietly() -> contextlib.AbstractContextManager[object]:
    """mpremote prints any reply that it did not expect."""
    return contextlib.redirect_stdout(io.StringIO())


def _text(output: bytes | bytearray) -> str:
    return output.decode(errors="replace").replace("\r\n", "\n")


def _garbled(path: str) -> UserError:
    return UserError(f"{path} was garbled on its way over USB: try again, with another cable if it repeats")
