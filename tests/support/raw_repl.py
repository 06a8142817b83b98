"""MicroPython's raw REPL protocol, with the commands run by the simulator's real MicroPython."""

import struct

from marblestick.sim import Simulator
from marblestick.stick import filesystem, layout
from support.rom_loader import FORCE_DOWNLOAD, Restart

CTRL_A, CTRL_B, CTRL_C, CTRL_D = 1, 2, 3, 4
BANNER = b"raw REPL; CTRL-B to exit\r\n>"
WINDOW = 128

# Gives [what was printed, the traceback, the kind of restart asked for].
RUNNER = """
def _make_runner():
    import builtins, io, machine, sys
    real_print, names = print, {"__name__": "__main__"}

    class Restart(BaseException):
        pass

    def restarter(kind):
        def restart():
            raise Restart(kind)
        return restart

    machine.reset, machine.bootloader = restarter("reset"), restarter("bootloader")

    def run(source):
        printed, traceback, restart = io.StringIO(), io.StringIO(), None
        builtins.print = lambda *words, **options: real_print(*words, file=printed, **options)
        try:
            exec(source, names)
        except Restart as asked:
            restart = asked.args[0]
        except Exception as error:
            sys.print_exception(error, traceback)
        builtins.print = real_print
        return [printed.getvalue(), traceback.getvalue(), restart]

    return run

_run = _make_runner()
"""


class RawRepl:
    def __init__(self, stick):
        self.stick = stick
        self.commands = []
        self.extra_interrupts = 0  # after the one that stopped main.py, and before the prompt was asked for
        self.main_ends = False  # as when the game crashes as it starts
        self._simulator = None
        self._state = "main.py"

    def files(self):
        if self._simulator:
            return self._simulator.files()
        return filesystem.unpack(self.stick.flash[layout.filesystem_span(self.stick.flash)])

    def restart(self, state="main.py"):
        self._state = "friendly" if state == "main.py" and self.main_ends else state
        if self._simulator:
            self._simulator.soft_reset()
            self._simulator.exec(RUNNER)

    def power_down(self):
        """Stop the interpreter, and write its files to the stick's flash."""
        self._state = "main.py"
        if self._simulator:
            files = self.files()
            self._simulator.close()
            self._simulator = None
            if files != self.files():
                span = layout.filesystem_span(self.stick.flash)
                self.stick.flash[span] = filesystem.pack(files, span.stop - span.start)

    def serve(self, wire):
        line = bytearray()
        while True:
            byte = wire.read_byte()
            if self._state == "main.py":
                if byte == CTRL_C:
                    wire.write(b"Traceback (most recent call last):\r\nKeyboardInterrupt: \r\n>>> ")
                    self._state = "friendly"
            elif byte == CTRL_A and line == b"\x05A":
                self._paste(wire)
                line.clear()
            elif byte == CTRL_A:
                wire.write(BANNER)
                self._state = "raw"
                line.clear()
            elif self._state == "friendly":
                self._type(wire, line, byte)
            elif byte == CTRL_B:
                self._state = "friendly"
            elif byte == CTRL_C:
                line.clear()
            elif byte == CTRL_D and line:
                wire.write(b"OK")
                self._run(wire, line)
                line.clear()
            elif byte == CTRL_D:  # a soft reset, which skips main.py in raw mode
                self.restart("raw")
                wire.write(b"OK\r\nMPY: soft reboot\r\n" + BANNER)
            else:
                line.append(byte)

    def _type(self, wire, line, byte):
        """Take a key at the friendly REPL, which knows one command: the reset."""
        line.append(byte)
        if byte == CTRL_C:
            self.extra_interrupts += 1
            wire.write(b"\r\n>>> ")
            line.clear()
        elif line.endswith(b"machine.reset()\r"):
            wire.write(line + b"\n")
            raise Restart

    def _paste(self, wire):
        wire.write(b"R\x01" + struct.pack("<H", WINDOW) + b"\x01")
        source = bytearray()
        while (byte := wire.read_byte()) not in (CTRL_C, CTRL_D):
            source.append(byte)
            if len(source) % WINDOW == 0:
                wire.write(b"\x01")
        wire.write(b"\x04")
        self._run(wire, source if byte == CTRL_D else b"raise OSError('KeyboardInterrupt')")

    def _run(self, wire, source):
        self.stick.step()
        self.commands.append(source.decode())
        printed, traceback, restart = self.simulator.eval(f"_run({source.decode()!r})")
        if restart:
            self.stick.registers[FORCE_DOWNLOAD] = int(restart == "bootloader")
            raise Restart
        wire.write(f"{printed}\x04{traceback}\x04>".replace("\n", "\r\n").encode())

    @property
    def simulator(self):
        """The interpreter, for a test to break a chip or fill the flash."""
        if not self._simulator:
            self._simulator = Simulator(self.files())
            self._simulator.exec(RUNNER)
        return self._simulator
