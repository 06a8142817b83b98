"""Finding the stick, and what is said when its port cannot be used."""

import errno
import os
import socket
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports
from serial.urlhandler import protocol_socket

from marblestick.stick import link, loader, ports
from marblestick.stick.ports import Mode
from support import images
from support.fake_stick import FakeStick, flash_with

pytestmark = pytest.mark.usefixtures("game")


def usb(device, pid, vid=0x303A):
    return SimpleNamespace(device=device, vid=vid, pid=pid)


def test_no_stick(command, server):
    line = command.fails("flash")
    assert "green LED blinks" in line and "make play" in line
    assert server.requests == 0


def test_several_boards(plug, command):
    first, second = plug(FakeStick(flash_with())), plug(FakeStick(flash_with()))
    line = command.fails("flash")
    assert first.url in line and second.url in line and "PORT=" in line


def test_a_stick_caught_restarting_is_not_taken_for_one_in_download_mode(monkeypatch):
    mouse = usb("COM1", 0x1001, vid=0x046D)
    moments = iter([[mouse, usb("COM3", 0x1001)], [mouse, usb("COM4", 0x4001)]])
    monkeypatch.setattr(list_ports, "comports", lambda: next(moments))
    assert ports.find() == ports.Port("COM4", Mode.MICROPYTHON)


@pytest.mark.parametrize(
    ("listed", "typed"), [("/dev/cu.usbmodem101", "/dev/tty.usbmodem101"), ("COM3", "com3")]
)
def test_a_port_is_recognised_by_its_other_name(monkeypatch, listed, typed):
    monkeypatch.setattr(list_ports, "comports", lambda: [usb(listed, 0x832B)])
    assert ports.find(typed) == ports.Port(listed, Mode.OTHER)


def test_a_socket_tells_how_much_is_waiting():
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        with ports.open_port(url) as port, server.accept()[0] as peer:
            assert port.in_waiting == 0
            peer.sendall(bytes(100))
            assert (port.read(1), port.in_waiting) == (b"\0", 99)


def test_a_silent_pseudo_terminal_is_not_given_the_time_of_a_whole_reply(command, monkeypatch):
    monkeypatch.setattr(link, "_GREETING_SECONDS", 0.02)
    monkeypatch.setattr(link, "_REPLY_SECONDS", 3600)
    ours, theirs = os.openpty()
    with open(ours, "rb"), open(theirs, "rb"):
        assert "does not answer" in command.fails("doctor", "--port", os.ttyname(theirs))


def test_a_board_that_never_stops_printing_is_given_up_on(plug, command, monkeypatch):
    monkeypatch.setattr(link, "_GREETING_SECONDS", 0.05)
    monkeypatch.setattr(link, "_QUIET_SECONDS", 0.25)  # A busy computer can pause the fake stick.
    plug(FakeStick(flash_with(), "flood"))
    assert "does not answer" in command.fails("doctor")


@pytest.mark.parametrize("mode", ["download", "micropython"])
@pytest.mark.parametrize(
    ("error", "message"),
    [
        ((errno.EAGAIN, "Could not exclusively lock port"), "is busy"),
        (("could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)",), "is busy"),
        ((errno.EACCES, "could not open port"), "dialout"),
        ((errno.ENOENT, "could not open port"), "does not exist"),
    ],
)
def test_a_port_that_will_not_open(plug, command, monkeypatch, mode, error, message):
    def refuse(_):
        raise serial.SerialException(*error)

    plug(FakeStick(flash_with(), mode))
    monkeypatch.setattr("serial.urlhandler.protocol_socket.Serial.open", refuse)
    assert message in command.fails("flash")


HUNG = [
    ("Cannot configure port: PermissionError(13, 'A device is not functioning.', None, 31)",),
    (errno.EPROTO, "could not open port"),
    (errno.EIO, "could not open port"),
]


@pytest.mark.parametrize(
    ("mode", "error"), list(zip(["micropython", "download", "micropython"], HUNG, strict=True))
)
def test_a_hung_port_is_waited_for_and_the_owner_told_how_to_cure_it(
    plug, command, monkeypatch, installed, mode, error
):
    refusals, open_port = iter(range(12)), protocol_socket.Serial.open

    def hung(port):
        if next(refusals, None) is not None:
            raise serial.SerialException(*error)
        open_port(port)

    stick = plug(FakeStick(flash_with(images.firmware(), installed), mode))
    monkeypatch.setattr(protocol_socket.Serial, "open", hung)
    monkeypatch.setattr(loader, "_LEAVING_SECONDS", 0)
    output = command("flash")
    assert output.count("has hung") == 1 and "busy" not in output
    assert ("up to date" in output) == (mode == "micropython") and stick.files() == installed


def test_a_mistyped_url(command):
    assert "cannot be opened as a serial port" in command.fails("flash", "--port", "sockit://127.0.0.1")
