"""The check, after an install, that the stick comes back and the game starts."""

import contextlib
import time

from marblestick.errors import UserError
from marblestick.stick import ports
from marblestick.stick.ports import Mode, Port

RETURN_SECONDS = 10
BUTTON_SECONDS = 30
STARTING_SECONDS = 4  # a game that is going to crash as it starts has done so by then
SIGN_OF_RUNNING = "KeyboardInterrupt"  # in the reply to Ctrl-C
_PROMPT = b">>> "
_LONGEST_REPLY = 4096


def confirm(port: Port) -> None:
    """Say that the game has started, or raise an error that says what to do. Either way it starts afresh."""
    print("Waiting for the stick to start ...", flush=True)
    reply = _interrupt(port, RETURN_SECONDS)
    if reply is None:
        print("It has not come back yet: click the power button (left edge).", flush=True)
        reply = _interrupt(port, BUTTON_SECONDS)
    if reply is None:
        raise UserError(
            "the install is complete, but the stick has not come back on USB: "
            "if it shows no maze after a click of the power button, run `marblestick doctor`"
        )
    if SIGN_OF_RUNNING.encode() not in reply:
        raise UserError(
            "the install is complete and MicroPython runs, but the game did not start: run `marblestick "
            "doctor`; an error in your own boot.py or main.py, or a held button B, also has this effect"
        )
    print("The stick has started. It now starts once more, for you to play.")


def _interrupt(port: Port, seconds: float) -> bytes | None:
    """Return MicroPython's reply to Ctrl-C, and restart it. None means that it did not answer in time."""
    deadline = time.monotonic() + seconds
    while True:
        now = port.follow()
        if now and now.mode in (Mode.MICROPYTHON, Mode.UNKNOWN):
            time.sleep(STARTING_SECONDS)
            with contextlib.suppress(ports.PortError, *ports.PORT_ERRORS), ports.open_port(now.name) as line:
                with contextlib.suppress(*ports.PORT_ERRORS):  # a pseudo-terminal has no such line
                    line.dtr = True  # MicroPython sends nothing without it
                line.write(b"\x03")
                reply = line.read_until(_PROMPT, _LONGEST_REPLY)
                if reply.endswith(_PROMPT):
                    line.write(b"import machine,time;time.sleep_ms(300);machine.reset()\r")
                    line.read_until(b"\n")  # its echo shows that the line has arrived
                    return reply
        if time.monotonic() >= deadline:
            return None
        time.sleep(ports.POLL_SECONDS)
