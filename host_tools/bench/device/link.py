"""The interpreter's end of `protocol`.

Each call reads the instruction count first of all, and clears it last of all, so that what lies between is
never priced. The interpreter's arguments are the numbers of the shared memory, the buffers and the socket.
"""

import gc
import json
import sys

import ffi  # type: ignore[import-not-found]
import micropython
from micropython import const, mem_total  # type: ignore[attr-defined]

from .heap import heap
from .protocol import CALLS, ERROR, HALTED, MOST_RECORDS, QUEUED, RECORD_WORDS, RECORDS, RESULT, SHARED_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr32

_SHARED = const(0x2000_0000)  # an address that nothing else uses
_READ_WRITE = const(3)
_MAP_SHARED = const(1)

_INDEX = {name: index for index, (name, _) in enumerate(CALLS)}

_memory, _buffers, _socket = (open(int(number), "r+b") for number in sys.argv[1:])  # noqa: SIM115
_put = _buffers.write  # returns the buffer's size, which stands for it among the arguments
_reply = bytearray(1)
_map = ffi.open("libc.so.6").func("p", "mmap", "piiiii")
if _map(_SHARED, SHARED_BYTES, _READ_WRITE, _MAP_SHARED, _memory.fileno(), 0) != _SHARED:
    raise OSError("cannot map the shared memory")


class Halted(BaseException):
    """The end of the stick's power."""


class Calls:
    """The calls of the Stick model that the firmware may make during play. None of them allocates."""

    @micropython.viper
    def pin_write(self, pin: object, level: object) -> object:
        _post(ptr32(_SHARED)[0], "pin_write", pin, level, 0)

    @micropython.viper
    def pin_read(self, pin: object) -> object:
        _post(ptr32(_SHARED)[0], "pin_read", pin, 0, 0)
        return answer(None)

    @micropython.viper
    def pwm_set(self, pin: object, hertz: object, duty_u16: object) -> object:
        _post(ptr32(_SHARED)[0], "pwm_set", pin, hertz, duty_u16)

    @micropython.viper
    def spi_write(self, buffer: object) -> object:
        _post(ptr32(_SHARED)[0], "spi_write", _put(buffer), 0, 0)

    @micropython.viper
    def i2c_init(self, scl: object, sda: object, hertz: object) -> object:
        _post(ptr32(_SHARED)[0], "i2c_init", scl, sda, hertz)

    @micropython.viper
    def i2c_read(self, address: object, register: object, buffer: object) -> object:
        _post(ptr32(_SHARED)[0], "i2c_read", address, register, _put(buffer))
        return answer(buffer)

    @micropython.viper
    def i2c_write(self, address: object, message: object) -> object:
        _post(ptr32(_SHARED)[0], "i2c_write", address, _put(message), 0)
        return answer(None)

    @micropython.viper
    def i2s_write(self, buffer: object, offset: object, length: object) -> object:
        _post(ptr32(_SHARED)[0], "i2s_write", _put(buffer), offset, length)
        return answer(None)

    @micropython.viper
    def ticks_ms(self) -> object:
        _post(ptr32(_SHARED)[0], "ticks_ms", 0, 0, 0)
        return answer(None)

    @micropython.viper
    def ticks_us(self) -> object:
        _post(ptr32(_SHARED)[0], "ticks_us", 0, 0, 0)
        return answer(None)

    @micropython.viper
    def sleep_us(self, duration_us: object) -> object:
        _post(ptr32(_SHARED)[0], "sleep_us", duration_us, 0, 0)

    @micropython.viper
    def set_speed(self, hertz: object) -> object:
        _post(ptr32(_SHARED)[0], "set_speed", hertz, 0, 0)

    @micropython.viper
    def start_timer(self, duration_us: object) -> object:
        _post(ptr32(_SHARED)[0], "start_timer", duration_us, 0, 0)

    @micropython.viper
    def poll_wait(self, timeout_ms: object) -> object:
        _post(ptr32(_SHARED)[0], "poll_wait", timeout_ms, 0, 0)


class Blocks:
    """The reads and writes of MicroPython's block device protocol."""

    @micropython.viper
    def readblocks(self, block: object, buffer: object, offset: object) -> object:
        _post(ptr32(_SHARED)[0], "read_block", block, _put(buffer), offset)
        return answer(buffer)

    @micropython.viper
    def writeblocks(self, block: object, buffer: object, offset: object) -> object:
        _post(ptr32(_SHARED)[0], "write_block", block, _put(buffer), offset)


class Gc:
    """A stand-in for `gc`, so that a collection costs what it would on the stick."""

    mem_alloc, mem_free = gc.mem_alloc, gc.mem_free

    @staticmethod
    def enable() -> None:
        post("catch_up", 0, 0, 0)
        heap.collects = True

    @staticmethod
    def disable() -> None:
        post("catch_up", 0, 0, 0)
        heap.collects = False

    @staticmethod
    def threshold(allocated_bytes: int) -> None:
        heap.threshold = allocated_bytes

    @staticmethod
    def collect() -> None:
        post("catch_up", 0, 0, 0)
        _post(0, "collect", heap.collection_us(), 0, 0)


@micropython.viper
def mark(number: object) -> object:
    """Tell the profiler which function is running."""
    _post(ptr32(_SHARED)[0], "mark", number, mem_total(), 0)


@micropython.viper
def post(name: object, first: object, second: object, third: object) -> object:
    """Queue any call that passes no buffer."""
    _post(ptr32(_SHARED)[0], name, first, second, third)


@micropython.viper
def answer(buffer: object) -> int:
    """Wait for the result of the call just posted, and for the `buffer` that it fills, if any."""
    words = ptr32(_SHARED)
    _hand_over()
    if buffer:
        _socket.readinto(buffer)
    error, result = words[int(ERROR)], words[int(RESULT)]
    words[0] = 0
    if error:
        raise Halted if error == int(HALTED) else OSError(error)
    return result


def ask(*request: object) -> object:
    """Make a call of any other kind. It allocates."""
    post("catch_up", 0, 0, 0)
    send(request)
    reply = receive()
    answer(None)
    return reply


def send(message: object) -> None:
    _hand_over()
    _socket.write(json.dumps(message) + "\n")


def receive() -> object:
    line = _socket.readline()
    if not line:
        raise SystemExit
    return json.loads(line)


@micropython.viper
def _post(instructions: int, name: object, first: int, second: int, third: int) -> object:
    words = ptr32(_SHARED)
    queued = int(QUEUED)
    record = int(RECORDS) + words[queued] * int(RECORD_WORDS)
    words[record] = instructions
    words[record + 1] = int(heap.allocation_us())
    words[record + 2] = int(_INDEX[name])
    words[record + 3] = first
    words[record + 4] = second
    words[record + 5] = third
    words[queued] += 1
    if words[queued] == int(MOST_RECORDS):
        _hand_over()
    words[0] = 0


def _hand_over() -> None:
    _socket.write(b"\n")
    _socket.readinto(_reply)
    _buffers.seek(0)
