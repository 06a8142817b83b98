"""`machine`. As on the ESP32, only constructors, `readfrom_mem` and `writeto_mem` allocate."""

from . import link as _link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_DEFAULT_SPI_PINS = {1: (12, 11, 13), 2: (36, 35, 37)}


class Pin:
    IN = 1
    OUT = 3
    PULL_DOWN = 1
    PULL_UP = 2
    IRQ_FALLING = 2

    def __init__(
        self, id: int, mode: int | None = None, pull: int | None = -1, *, value: int | None = None
    ) -> None:
        if not (0 <= id <= 21 or 26 <= id <= 48):
            raise ValueError("invalid pin")
        self._id = id
        if value is not None:
            self.value(value)
        _link.stick.pin_init(
            id, -1 if mode is None else mode == Pin.OUT, -1 if pull == -1 else pull == Pin.PULL_UP
        )

    def value(self, level: int | None = None) -> int | None:
        if level is None:
            return _link.stick.pin_read(self._id)
        _link.stick.pin_write(self._id, 1 if level else 0)
        return None

    __call__ = value

    def irq(self, handler: "Callable[[Pin], None]", trigger: int) -> None:
        if trigger != Pin.IRQ_FALLING:
            raise ValueError("only falling edges are modelled")
        _link.stick.pin_irq(self._id, lambda: handler(self))


class PWM:
    def __init__(self, pin: Pin, freq: int = 5000, *, duty_u16: int = 32768) -> None:
        self._pin = pin._id
        self._hertz = freq
        self.duty_u16(duty_u16)

    def duty_u16(self, duty: int) -> None:
        if not 0 <= duty <= 65535:
            raise ValueError("duty_u16 must be from 0 to 65535")
        _link.stick.pwm_set(self._pin, self._hertz, duty)


class SPI:
    def __init__(
        self, id: int, baudrate: int = 500_000, *, polarity: int = 0, phase: int = 0, **pins: Pin | None
    ) -> None:
        if id not in _DEFAULT_SPI_PINS:
            raise ValueError(f"SPI({id}) doesn't exist")
        numbers = list(_DEFAULT_SPI_PINS[id])
        for name, pin in pins.items():
            numbers[("sck", "mosi", "miso").index(name)] = -1 if pin is None else pin._id
        _link.stick.spi_init((numbers[0], numbers[1], numbers[2]), baudrate, polarity << 1 | phase)

    def write(self, buffer: bytes) -> None:
        _link.stick.spi_write(buffer)


class _I2cBus:
    def readfrom_mem_into(self, address: int, register: int, buffer: bytearray) -> None:
        _link.stick.i2c_read(address, register, buffer)

    def readfrom_mem(self, address: int, register: int, count: int) -> bytes:
        buffer = bytearray(count)
        self.readfrom_mem_into(address, register, buffer)
        return bytes(buffer)

    def writeto(self, address: int, message: bytes) -> int:
        _link.stick.i2c_write(address, message)
        return len(message)

    def writeto_mem(self, address: int, register: int, data: bytes) -> None:
        self.writeto(address, bytes((register,)) + data)


_I2C_BUS = _I2cBus()


def I2C(id: int = 0, *, scl: Pin, sda: Pin, freq: int = 400_000) -> _I2cBus:
    """Set up the one bus object anew. As on the ESP32, this allocates nothing."""
    if id not in (0, 1):
        raise ValueError("the ESP32-S3 has only I2C(0) and I2C(1)")
    _link.stick.i2c_init(scl._id, sda._id, freq)
    return _I2C_BUS


class I2S:
    TX = 2
    MONO = 0
    STEREO = 1

    def __init__(
        self, id: int, *, sck: Pin, ws: Pin, sd: Pin, mode: int, bits: int, format: int, rate: int, ibuf: int
    ) -> None:
        if id not in (0, 1) or mode != I2S.TX or bits not in (16, 32) or format not in (I2S.MONO, I2S.STEREO):
            raise ValueError("invalid id, mode, bits or format")
        _link.stick.i2s_init((sck._id, ws._id, sd._id), (rate, bits, format + 1), ibuf)

    def write(self, buffer: bytes, first: int = 0xFFFFFF, second: int = -1) -> int:
        """Take a buffer and, like every stream, either a length or an offset and a length."""
        if second < 0:
            return _link.stick.i2s_write(buffer, 0, first)
        return _link.stick.i2s_write(buffer, first, second)

    def deinit(self) -> None:
        _link.stick.i2s_deinit()

    def _ready(self) -> bool:
        """Return False. The real flag cannot be trusted either: only what `write` returns can."""
        _link.stick.i2s_poll()
        return False


class Timer:
    """A timer that only wakes the processor. Its callback is not run."""

    ONE_SHOT = 0

    def __init__(self, id: int) -> None:
        if not 0 <= id <= 3:
            raise ValueError("invalid Timer number")

    def init(self, *, mode: int, period: int, tick_hz: int, callback: object) -> None:
        if mode != Timer.ONE_SHOT or tick_hz != 1_000_000 or not callable(callback):
            raise NotImplementedError("only one shot in microseconds, with a callback, is modelled")
        _link.stick.start_timer(period)


def freq(hertz: int | None = None) -> int | None:
    if hertz is None:
        return _link.stick.get_speed()
    if hertz not in (80_000_000, 160_000_000, 240_000_000):
        raise ValueError("only 80, 160 and 240 MHz leave the buses as they are")
    _link.stick.set_speed(hertz)
    return None


def reset() -> None:
    _link.stick.halt("restart")


def bootloader() -> None:
    _link.stick.halt("download mode")
