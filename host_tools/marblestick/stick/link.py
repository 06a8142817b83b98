"""The link to a running stick's files and interpreter, through mpremote's raw REPL."""

import base64
import contextlib
import io
import json
import struct
import time
from collections.abc import Iterable
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from marblestick.errors import UserError
from marblestick.stick import agent, ports
from marblestick.stick.device.plan import digest
from marblestick.stick.ports import Mode, Port
from marblestick.stick.progress import Advance

_GREETING_SECONDS = 1.5
_REPLY_SECONDS = 10
_QUIET_SECONDS = 0.05
_MOVING_SECONDS = 120
_LINK_ERRORS = (TransportError, *ports.PORT_ERRORS, struct.error)  # the last when a reply is cut short
_STOPPED_ANSWERING = (
    "the stick stopped answering: check the cable and run this again; "
    f"if it keeps happening, {ports.HOLD_THE_BUTTON} and run `marblestick flash`"
)


class NoAnswer(UserError):
    """A port that gives no MicroPython prompt."""


class StickError(UserError):
    """An exception in code that we ran on the stick."""

    def __init__(self, traceback: str) -> None:
        self.traceback = traceback.strip()
        self.last_line = self.traceback.splitlines()[-1]
        super().__init__(f"the stick reported {self.last_line}")


class Link:
    """A stick whose game is stopped. Leaving the `with` block restarts it, whatever happened."""

    def __init__(self, port: Port, keeps_memory: bool = False) -> None:
        """Stop the game. With `keeps_memory`, skip the soft reset, so that its objects can be read."""
        self._farewell = "reset"
        self._transport = _interrupt(port, keeps_memory)

    def __enter__(self) -> "Link":
        try:
            self.exec(agent.program())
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
            raise UserError(_STOPPED_ANSWERING) from error
        if traceback:
            raise StickError(_text(traceback))
        return _text(output.removesuffix(b"\x04"))

    def call(self, *call: object, silence_seconds: float = _REPLY_SECONDS) -> Any:
        """Call a function of device/agent.py, given its name and its arguments."""
        printed = self.exec(f"answer({json.dumps(call, ensure_ascii=False)!r})", silence_seconds)
        try:
            (result,) = json.loads(printed)
        except (ValueError, TypeError) as error:
            raise StickError("output that is not ours, perhaps from its boot.py") from error
        return result

    def call_and_wait(self, *call: object) -> Any:
        """Call a function that prints nothing while it moves files."""
        return self.call(*call, silence_seconds=_MOVING_SECONDS)

    def list(self, folder: str = "") -> dict[str, int]:
        """Return the path and size of every file under `folder`. A folder that does not exist has none."""
        return dict(self.call("sizes", folder))

    def read(self, path: str) -> bytes:
        """Return a file's contents, checked against the stick's own digests of them."""
        contents, is_last = bytearray(), False
        while not is_last:
            text, expected, is_last = self.call("read_part", path, len(contents))
            try:
                part = base64.b64decode(text)
            except ValueError as error:
                raise _garbled(path) from error
            if digest(part) != expected:
                raise _garbled(path)
            contents += part
        return bytes(contents)

    def write(self, path: str, contents: bytes, advance: Advance = lambda count: None) -> None:
        """Create or overwrite a file and check it. `advance` is told of each run of bytes sent."""
        for number, call in enumerate(agent.calls_to_write(path, contents)):
            stored = self.call(*call)
            advance(min(agent.PART_SIZE, len(contents) - number * agent.PART_SIZE))
        if stored != digest(contents):
            raise _garbled(path)

    def rearrange(self, moves: Iterable[tuple[str, str | None]]) -> None:
        """Rename files, or remove those that go to None, in one command that a pulled cable cannot stop."""
        self.call_and_wait("rearrange", tuple(moves))


def running_stick(port_name: str | None = None, keeps_memory: bool = False) -> Link:
    """Find a stick that runs MicroPython, for use in a `with` statement."""
    return Link(ports.find(port_name), keeps_memory)


def _interrupt(port: Port, keeps_memory: bool) -> SerialTransport:
    port, transport = _open_when_it_works(port)
    if transport:
        # A stick that is just starting ignores Ctrl-C for a moment.
        for _ in range(3 if port.mode is Mode.MICROPYTHON else 2):
            with contextlib.suppress(*_LINK_ERRORS), _quietly():
                _await_silence(transport)
                transport.enter_raw_repl(soft_reset=False, timeout_overall=_GREETING_SECONDS)
                if not keeps_memory:
                    _refuse_if_trials_are_unsaved(transport)
                transport.enter_raw_repl(soft_reset=not keeps_memory, timeout_overall=_REPLY_SECONDS)
                return transport
        _hang_up(transport)
    raise NoAnswer(
        f"the game does not answer on {port.name} ({port.mode.value}): "
        "click the power button and try again, or install it with `marblestick flash`"
    )


def _refuse_if_trials_are_unsaved(transport: SerialTransport) -> None:
    try:
        printed, _ = transport.exec_raw(agent.WARN_OF_UNSAVED)
    except _LINK_ERRORS as error:
        _hang_up(transport)
        raise UserError(_STOPPED_ANSWERING) from error
    if agent.WARNING in _text(printed):
        _hang_up(transport)
        raise UserError(
            "the stick is full, and its last Lab trials are not saved: "
            "run `marblestick pull --clear` first, or click the power button to give them up"
        )


def _open_when_it_works(port: Port) -> tuple[Port, SerialTransport | None]:
    """Open the port. If it has hung, wait until the owner cures it, which may change its name and mode."""
    with contextlib.suppress(ports.PortHung):
        return port, _open(port)
    print(ports.TO_CURE_A_HUNG_PORT, flush=True)
    deadline = time.monotonic() + ports.WAIT_SECONDS
    while time.monotonic() < deadline:
        time.sleep(ports.POLL_SECONDS)
        if now := port.follow():
            now = ports.settled(now)
            with contextlib.suppress(ports.PortError):
                return now, _open(now)
    raise ports.PortHung(port.name)


def _await_silence(transport: SerialTransport) -> None:
    """Wait until the stick prints nothing. mpremote's time-outs never end while it prints."""
    deadline = time.monotonic() + _GREETING_SECONDS
    while time.monotonic() < deadline:
        transport.serial.reset_input_buffer()
        time.sleep(_QUIET_SECONDS)
        if not transport.serial.in_waiting:
            return
    raise TransportError("it does not stop printing")


def _open(port: Port) -> SerialTransport | None:
    """Return None if the stick is in a mode that has no REPL."""
    if port.mode not in (Mode.MICROPYTHON, Mode.UNKNOWN):
        return None
    try:
        transport = SerialTransport(port.name, timeout=_REPLY_SECONDS)
        transport.is_pty = False  # or it would block in reads, past the time-outs that it is given
        if not port.name.startswith("rfc2217:"):  # which has no such setting
            transport.serial.write_timeout = _REPLY_SECONDS  # a stick that hangs takes no more input
        return transport
    except (*_LINK_ERRORS, ValueError) as error:
        ports.open_port(port.name).close()  # mpremote does not say why it failed; this raises the reason
        raise ports.PortError(f"{port.name} was busy: try again") from error


def _hang_up(transport: SerialTransport) -> None:
    try:
        transport.close()
    except ports.PORT_ERRORS:  # it could not lower the control lines of a port that has gone
        transport.serial.close()


def _quietly() -> contextlib.AbstractContextManager[object]:
    """Hide the replies that mpremote did not expect, which it prints."""
    return contextlib.redirect_stdout(io.StringIO())


def _text(output: bytes | bytearray) -> str:
    return output.decode(errors="replace").replace("\r\n", "\n")


def _garbled(path: str) -> UserError:
    return UserError(f"{path} was garbled on its way over USB: try again, with another cable if it repeats")
