"""A stick on a loopback port, for real esptool and real mpremote to talk to.

    with FakeStick.running({"data/save.json": b"{}"}) as stick:
        main(["doctor", "--port", stick.url])
        stick.files(), stick.restarts

Like the real one it has a battery: a pulled cable leaves it as it was. Each restart makes it a new USB
device, which here means a new port if `renames` is set.
"""

import contextlib
import socket
import threading
import time
from types import SimpleNamespace

from marblestick.stick import filesystem
from support import images
from support.raw_repl import RawRepl
from support.rom_loader import FORCE_DOWNLOAD, MAC_REGISTER, Restart, RomLoader

FLASH_SIZE = 0x800000
FILESYSTEM = slice(0x200000, FLASH_SIZE)
USB_IDS = {"download": 0x1001, "sketch": 0x1001, "micropython": 0x4001, "uiflow": 0x832B, "flood": 0x4001}

# The game's state when a full disk would not take its last trials.
HOLD_UNSAVED = """
class Logbook:
    unsaved = lambda: b"trials"
__import__("sys").modules["marble.lab.logbook"] = Logbook
"""


class CablePulled(Exception):
    pass


def flash_with(firmware=b"", files=None, span=FILESYSTEM, size=FLASH_SIZE):
    flash = bytearray(firmware.ljust(size, b"\xff"))
    if files is not None:
        flash[span] = filesystem.pack(files, span.stop - span.start)
    return flash


class Wire:
    def __init__(self, connection):
        self.connection = connection
        self.pending = bytearray()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _fill(self):
        if hasattr(socket, "TCP_QUICKACK"):  # pyserial's small writes would each wait for a delayed ACK
            self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        received = self.connection.recv(65536)
        if not received:
            raise ConnectionResetError
        self.pending += received

    def read_byte(self):
        if not self.pending:
            self._fill()
        return self.pending.pop(0)

    def read_until(self, ending):
        while ending not in self.pending:
            self._fill()
        before, _, self.pending = self.pending.partition(ending)
        return bytes(before)

    def write(self, data):
        self.connection.sendall(data)


class FakeStick:
    def __init__(self, flash, mode="download", mac="02aabbcc0001", chip=images.ESP32_S3, renames=False):
        self.flash, self.mac, self.chip, self.renames = flash, mac, chip, renames
        self.registers = {MAC_REGISTER: int(mac[4:], 16), MAC_REGISTER + 4: int(mac[:4], 16)}
        self.restarts = self.steps = self.bytes_read = self.bytes_written = 0
        self.pull_cable_at = None  # at this step: an erase, a write or a REPL command
        self.garble_reads = 0
        self.read_lengths = []  # of the reads that the stub was asked for
        self.stub_starts = True
        self.stub_prints = b""  # when it does not start
        self.stalls_on_full_packets = False  # as when a loader forgets to end a USB transfer
        self.plugged_in = True
        self.repl = RawRepl(self)
        self._busy = threading.RLock()
        self._closed = False
        self._enter(mode)
        self._listen()

    @classmethod
    def running(cls, files, **options):
        """Make a stick whose MicroPython is busy with the `main.py` among `files`."""
        return cls(flash_with(images.firmware(), files), "micropython", **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._busy:
            self._closed = True
            self._hang_up()
            self.repl.power_down()

    @property
    def usb_port(self):
        """The port, as pyserial would list it."""
        return SimpleNamespace(device=self.url, vid=0x303A, pid=USB_IDS[self.mode])

    def settle(self):
        """Wait until the stick has dealt with all that it was sent."""
        with self._busy:
            return self

    def files(self):
        with self._busy:
            return self.repl.files()

    def put(self, files):
        """Add or replace files, as the game or its owner would."""
        with self._busy:
            self.repl.power_down()
            self.flash[FILESYSTEM] = flash_with(files=self.files() | files)[FILESYSTEM]

    def hold_power_button(self):
        self._reset("download")

    def click_power_button(self):
        self.registers.pop(FORCE_DOWNLOAD, None)
        self._reset(self._boot_mode())

    def plug_in(self):
        self.plugged_in, self.pull_cable_at = True, None

    def step(self):
        self.steps += 1
        if self.steps == self.pull_cable_at:
            raise CablePulled

    def program(self, start, contents):
        self.step()
        self.flash[start : start + len(contents)] = contents
        self.bytes_written += len(contents)

    def on_read(self, contents):
        self.bytes_read += len(contents)
        self.garble_reads -= 1
        return contents[::-1] if self.garble_reads >= 0 else contents

    def _boot_mode(self):
        if self.registers.get(FORCE_DOWNLOAD) or self.flash[0] != 0xE9:
            return "download"
        application = self.flash[0x10000:0x11000]
        return (
            "uiflow"
            if b"UIFlow" in application
            else "micropython"
            if b"MicroPython" in application
            else "sketch"
        )

    def _enter(self, mode):
        self.mode = mode
        self._loader = RomLoader(self)
        if mode == "micropython":
            self.repl.restart()
        else:
            self.repl.power_down()

    def _reset(self, mode):
        with self._busy:
            self.restarts += 1
            self._enter(mode)
            if self.renames:
                self._hang_up()
                self._listen()

    def _listen(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, args=(self._listener,), daemon=True).start()

    def _hang_up(self):
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self, listener):
        while True:
            try:
                connection, _ = listener.accept()
            except OSError:
                return
            with self._busy, connection, contextlib.suppress(ConnectionError):
                if self.plugged_in and not self._closed:
                    self._serve(Wire(connection))

    def _serve(self, wire):
        try:
            if self.mode == "micropython":
                self.repl.serve(wire)
            elif self.mode == "download":
                self._loader.serve(wire)
            elif self.mode == "flood":
                while True:
                    wire.write(b"a reading\r\n" * 20)
                    time.sleep(0.0005)
            else:
                wire.read_until(b"never: this firmware ignores the port")
        except CablePulled:
            self.plugged_in = False
        except Restart:
            self._reset(self._boot_mode())
