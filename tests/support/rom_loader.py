"""An ESP32-S3's download mode, and esptool's stub once it is sent, as its serial protocol describes them."""

import hashlib
import struct
import zlib

SECTOR = 4096
USB_PACKET = 64
ERASED = b"\xff" * 0x10000  # most of what is asked for
ERASED_MD5 = hashlib.md5(ERASED).digest()
MAC_REGISTER = 0x60007044
SPI_COMMAND, SPI_OPCODE, SPI_DATA = 0x60002000, 0x60002020, 0x60002058
WATCHDOG, FORCE_DOWNLOAD = 0x60008098, 0x6000812C
SECURE_BOOT = 0x60007038


class Restart(Exception):
    """A reset of the chip, which then drops off the USB bus."""


class RomLoader:
    def __init__(self, stick):
        self.stick = stick
        self.in_stub = False
        self.registers = stick.registers

    def serve(self, wire):
        self.wire = wire
        while True:
            packet = self._receive()
            if len(packet) >= 8 and packet[0] == 0:
                self.operation = packet[1]
                self.HANDLERS[self.operation](self, packet[8:])

    def _receive(self):
        self.wire.read_until(b"\xc0")
        while not (packet := self.wire.read_until(b"\xc0")):
            pass
        return packet.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb")

    def _send(self, packet):
        frame = b"\xc0" + packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"
        if self.stick.stalls_on_full_packets and len(frame) % USB_PACKET == 0:
            raise ConnectionResetError
        self.wire.write(frame)

    def _reply(self, data=b"", value=0):
        data += bytes(2 if self.in_stub else 4)
        self._send(struct.pack("<BBHI", 1, self.operation, len(data), value) + data)

    def _accept(self, _):
        self._reply()

    def _sync(self, _):
        for _ in range(8):
            self._reply(value=0 if self.in_stub else 0x20120707)

    def _security_info(self, _):
        self._reply(struct.pack("<I8xII", 0, self.stick.chip, 0))

    def _read_register(self, data):
        self._reply(value=self.registers.get(struct.unpack("<I", data)[0], 0))

    def _write_register(self, data):
        address, value, mask, _ = struct.unpack_from("<4I", data)
        if address != SPI_COMMAND:
            self.registers[address] = self.registers.get(address, 0) & ~mask | value & mask
        elif self.registers[SPI_OPCODE] & 0xFF == 0x9F:  # the flash chip's ID ends with its size
            self.registers[SPI_DATA] = (len(self.stick.flash).bit_length() - 1) << 16 | 0x40C8
        self._reply()
        if address == WATCHDOG + 0x18 and not value and self.registers.get(WATCHDOG, 0) >> 31:
            del self.registers[WATCHDOG]
            raise Restart

    def _run_stub(self, _):
        self._reply()
        if self.stick.stub_starts:
            self.in_stub = True
            self._send(b"OHAI")
        elif self.stick.stub_prints:
            self._send(self.stick.stub_prints)

    def _md5(self, data):
        start, size = struct.unpack_from("<II", data)
        contents = self.stick.flash[start : start + size]
        md5 = ERASED_MD5 if contents == ERASED else hashlib.md5(contents).digest()
        self._reply(md5 if self.in_stub else md5.hex().encode())

    def _read_flash_slowly(self, data):
        start, size = struct.unpack("<II", data)
        self._reply(self.stick.on_read(self.stick.flash[start : start + size]).ljust(64, b"\0"))

    def _read_flash(self, data):
        start, size, step, _ = struct.unpack("<4I", data)
        self.stick.read_lengths.append(size)
        self._reply()
        contents = bytes(self.stick.flash[start : start + size])
        for at in range(0, size, step):
            self._send(self.stick.on_read(contents[at : at + step]))
            self._receive()
        self._send(hashlib.md5(contents).digest())

    def _begin_write(self, data):
        size, _, _, self.position = struct.unpack_from("<4I", data)
        self.end = self.position + size
        self.inflate = zlib.decompressobj().decompress if self.operation == 0x10 else bytes
        erased = size + -size % SECTOR
        self.stick.program(self.position, b"\xff" * erased)
        self._reply()

    def _write(self, data):
        contents = self.inflate(data[16:])[: self.end - self.position]
        self.stick.program(self.position, contents)
        self.position += len(contents)
        self._reply()

    HANDLERS = {  # noqa: RUF012
        0x02: _begin_write,
        0x03: _write,
        0x04: _accept,
        0x05: _accept,
        0x06: _run_stub,
        0x07: _accept,
        0x08: _sync,
        0x09: _write_register,
        0x0A: _read_register,
        0x0B: _accept,
        0x0D: _accept,
        0x0E: _read_flash_slowly,
        0x10: _begin_write,
        0x11: _write,
        0x12: _accept,
        0x13: _md5,
        0x14: _security_info,
        0xD2: _read_flash,
    }
