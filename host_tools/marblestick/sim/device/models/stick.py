"""The whole stick: its wiring, and every call that the ESP32 can make, at its price on the clock."""

import io

from .buttons import Buttons
from .clock import LONG_AGO_US, Clock
from .codec import Codec
from .flash import ERASE_US
from .i2c import I2cBus
from .imu import Imu
from .panel import Panel
from .power import PowerChip
from .processor import Processor
from .speaker import Speaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CALLS = (
    "pin_init", "pin_write", "pin_read", "pwm_set", "spi_init", "spi_write",
    "i2c_init", "i2c_read", "i2c_write", "i2s_init", "i2s_poll", "i2s_write", "i2s_deinit",
    "ticks_ms", "ticks_us", "sleep_us", "flash_write", "halt",
    "get_speed", "set_speed", "start_timer", "poll_wait",
)  # fmt: skip
"""What the stand-in modules ask of a Stick. None has more than three arguments."""

_CALL_US = 5
_SPI_PIECE_US = 60
_SPI_PIECE_BYTES = 4092
_SPI_COPY_NS = 26  # a byte: ESP-IDF copies it out of PSRAM
_I2C_OPEN_US = 125
_I2S_WRITE_US = 30
_SPEED_US = 150
_TIMER_US = 30
_TICKS_MASK = 0x3FFFFFFF

_LCD_RESET = 21
_BACKLIGHT = 38
_LCD_MOSI = 39
_LCD_SCK = 40
_LCD_SELECT = 41
_LCD_DATA = 45
_I2S_PINS = (17, 15, 14)
_MEMORY_PINS = range(26, 38)


class Halted(BaseException):
    """Raised by every call once the ESP32 has stopped, to unwind the firmware."""


def _byte_view(buffer: bytes) -> memoryview:
    """Return a buffer's bytes. Only one with larger items is copied."""
    view = memoryview(buffer)
    return view if len(bytes(view[:1])) == 1 else memoryview(bytes(view))


class Stick:
    def __init__(
        self,
        clock: Clock,
        seed: int = 0,
        ticks_ms: int = 0,
        battery_mv: int = 3900,
        usb_mv: int = 5000,
        leftovers: "tuple[str, ...] | list[str]" = (),
        dead: "tuple[str, ...] | list[str]" = (),
        i2c_error_rate: float = 0.0,
    ) -> None:
        self.clock = clock
        self.complaints: list[str] = []  # harm that the firmware cannot see, such as a pop
        self.halted = ""  # why the ESP32 has stopped
        self.flash_writes = 0
        self.bounce_us = 0
        self.power = PowerChip(clock, self.complaints)
        self.power.battery_mv, self.power.usb_mv = battery_mv, usb_mv
        self.processor = Processor(clock)
        self.imu = Imu(clock)
        self.codec = Codec(clock)
        self.panel = Panel(clock)
        self.speaker = Speaker(clock, self.codec)
        self.i2c = I2cBus(clock, {0x6E: self.power, 0x68: self.imu, 0x18: self.codec}, seed)
        self.i2c.error_rate = i2c_error_rate
        self.first_tick_ms = ticks_ms
        self._levels = bytearray(49)
        self._outputs: set[int] = set()
        self._pulled_up: set[int] = set()
        self._buttons = Buttons(clock)
        self._duty = 0.0
        self._spi: tuple[int, ...] = ()
        self._spi_reaches_panel = False
        self._spi_hertz = 1
        self._interrupt_us: int | None = None
        self._due_us: int | None = None  # the next moment at which a call must raise
        for state in leftovers:
            self.power.leave(state)
        if "running" in leftovers:
            self._leave_running()
        for name in dead:
            {"power chip": self.power, "IMU": self.imu, "codec": self.codec}[name].dead = True
        self._schedule()

    # What a person does and sees.

    def tilt(self, right: float, down: float) -> None:
        """Tilt by so many g, the way that a ball should roll with USB on the right."""
        self.accelerate(-right, down, max(0.0, 1 - right * right - down * down) ** 0.5)

    def accelerate(self, x: float, y: float, z: float) -> None:
        self.imu.acceleration = (x, y, z)

    def set_button(self, name: str, down: bool, after_us: int = 0) -> None:
        """Press or release a button, now or later. Give a button's moves in their order."""
        self._buttons.move(name, down, after_us, self.bounce_us)
        self._buttons.catch_up()

    @property
    def backlight(self) -> float:
        if self.halted or not self.codec.powered:
            return 0.0
        return float(self._levels[_BACKLIGHT]) if _BACKLIGHT in self._outputs else self._duty

    @property
    def gaps(self) -> int:
        self.speaker.catch_up()
        return self.speaker.gaps

    def view(self) -> dict[str, int]:
        """Return the panel's view of its memory. Nothing is visible without the backlight."""
        view = self.panel.view()
        view["visible"] = view["visible"] and self.backlight > 0
        return view

    def listen(self) -> list[tuple[int, float, bytes]]:
        """Return the blocks played since the last call: when each began, its gain and its samples."""
        self.speaker.catch_up()
        played, self.speaker.played = self.speaker.played, []
        return played

    def stall(self, duration_us: int) -> None:
        self.clock.now_us += duration_us

    def interrupt(self, after_us: int | None) -> None:
        """Press Ctrl-C after that much more time, or never. The call under way raises KeyboardInterrupt."""
        self._interrupt_us = None if after_us is None else self.clock.now_us + after_us
        self._schedule()

    def soft_reset(self) -> None:
        """Restart MicroPython. I2S, PWM and interrupts stop, but the chips, pins and SPI bus stay."""
        self._stop_i2s()
        self._duty = 0.0
        self._buttons.on_falling.clear()

    # What the ESP32 does.

    def pin_init(self, pin: int, output: int, pull_up: int) -> None:
        """Set a pin up. A negative `output` or `pull_up` leaves that as it is."""
        if output >= 0:
            self._claim(pin)
            (self._outputs.add if output else self._outputs.discard)(pin)
            if pin in (_LCD_MOSI, _LCD_SCK):
                self._spi_reaches_panel = False
        if pull_up >= 0:
            (self._pulled_up.add if pull_up else self._pulled_up.discard)(pin)
        self.pin_write(pin, self._levels[pin])

    def pin_irq(self, pin: int, handler: "Callable[[], None]") -> None:
        self._buttons.on_falling[pin] = handler

    def pin_write(self, pin: int, level: int) -> None:
        self._levels[pin] = level
        if pin == _LCD_RESET and pin in self._outputs:
            self.panel.set_reset(level == 1)
        self._spend(_CALL_US)

    def pin_read(self, pin: int) -> int:
        self._spend(_CALL_US)
        if pin not in self._buttons.closed:
            return self._levels[pin]
        return 1 if pin in self._pulled_up and not self._buttons.closed[pin] else 0

    def pwm_set(self, pin: int, hertz: int, duty_u16: int) -> None:
        self._claim(pin)
        self._outputs.discard(pin)
        if pin == _BACKLIGHT:
            self._duty = duty_u16 / 0xFFFF if 256 <= hertz <= 1000 else 0.0
        self._spend(_CALL_US)

    def spi_init(self, pins: tuple[int, int, int], hertz: int, mode: int) -> None:
        """Open the bus on SCK, MOSI and MISO. Unchanged settings do not take the pins back."""
        for pin in pins:
            self._claim(pin)
        settings = tuple(pins) + (hertz, mode)
        if settings != self._spi:
            self._spi = settings
            self._spi_hertz = hertz
            self._spi_reaches_panel = (
                settings[:2] == (_LCD_SCK, _LCD_MOSI) and hertz <= 40_000_000 and not mode
            )
        self._spend(_CALL_US)

    def spi_write(self, buffer: bytes) -> None:
        data = _byte_view(buffer)
        size = len(data)
        if not size:
            raise ValueError("buffer too short")
        levels, outputs = self._levels, self._outputs
        if self._spi_reaches_panel and _LCD_SELECT in outputs and not levels[_LCD_SELECT]:
            if _LCD_DATA in outputs and levels[_LCD_DATA]:
                self.panel.data(data)
            else:
                for code in data:
                    self.panel.command(code)
        pieces = (size + _SPI_PIECE_BYTES - 1) // _SPI_PIECE_BYTES
        wire_us = size * 8000 // (self._spi_hertz // 1000)
        self._spend(pieces * _SPI_PIECE_US + wire_us + size * _SPI_COPY_NS // 1000)

    def i2c_init(self, scl: int, sda: int, hertz: int) -> None:
        self.i2c.configure(scl, sda, hertz)
        self._spend(_I2C_OPEN_US)

    def i2c_read(self, address: int, register: int, buffer: bytearray) -> None:
        data, error = self.i2c.read(address, register, len(bytes(buffer)))
        io.BytesIO(data).readinto(buffer)
        self._spend(0)
        if error:
            raise OSError(error)

    def i2c_write(self, address: int, message: bytes) -> None:
        """Write `message`, which is the register and then the data."""
        self._spend(0)
        self.speaker.catch_up()
        message = bytes(message)
        error = self.i2c.write(address, message[0] if message else 0, message[1:])
        self._follow_power_chip()
        self._schedule()
        self._spend(0)
        if error:
            raise OSError(error)

    def i2s_init(self, pins: tuple[int, int, int], form: tuple[int, int, int], ring_bytes: int) -> None:
        """Start I2S on BCLK, WS and data. `form` is the rate, the bits and the channels."""
        self._stop_i2s()
        rate_hz, bits, channels = form
        self.speaker.start(rate_hz, ring_bytes)
        self.codec.clocked = tuple(pins[:2]) == _I2S_PINS[:2] and bits == 16 and rate_hz * 32 > 1_000_000
        self.speaker.connected = self.codec.clocked and pins[2] == _I2S_PINS[2] and channels == 1
        self._spend(_CALL_US)

    def i2s_poll(self) -> None:
        self.speaker.blocking = False
        self._spend(_CALL_US)

    def i2s_write(self, buffer: bytes, offset: int, length: int) -> int:
        self._spend(_I2S_WRITE_US)
        if not self.speaker.running:
            raise OSError("I2S is not running")
        return self.speaker.write(_byte_view(buffer)[offset : offset + length])

    def i2s_deinit(self) -> None:
        self._stop_i2s()
        self._spend(_CALL_US)

    def ticks_ms(self) -> int:
        self._spend(_CALL_US)
        return (self.first_tick_ms + self.clock.now_us // 1000) & _TICKS_MASK

    def ticks_us(self) -> int:
        self._spend(_CALL_US)
        return (self.first_tick_ms * 1000 + self.clock.now_us) & _TICKS_MASK

    def sleep_us(self, duration_us: int) -> None:
        if self._due_us is not None:
            duration_us = min(duration_us, self._due_us - self.clock.now_us)
        self._spend(_CALL_US + max(0, duration_us))

    def get_speed(self) -> int:
        return self.processor.hertz

    def set_speed(self, hertz: int) -> None:
        self.processor.hertz = hertz
        self._spend(_SPEED_US)

    def start_timer(self, duration_us: int) -> None:
        self._spend(_TIMER_US)
        self.processor.alarm_us = self.clock.now_us + duration_us

    def poll_wait(self, timeout_ms: int) -> None:
        began_us = self.clock.now_us
        self.sleep_us(self.processor.halt_us(timeout_ms))
        self.processor.halted_us += self.clock.now_us - began_us

    def flash_write(self) -> None:
        self._spend(0)
        self.flash_writes += 1
        self.clock.now_us += ERASE_US

    def halt(self, reason: str) -> None:
        if not self.halted:
            self.speaker.catch_up()
            self.speaker.running = False
            self._buttons.on_falling.clear()
            self.halted = reason
            self._due_us = LONG_AGO_US
        raise Halted(self.halted)

    def _spend(self, duration_us: int) -> None:
        self.clock.now_us += duration_us
        if self._buttons.edges:
            self._buttons.catch_up()
        if self._due_us is not None and self.clock.now_us >= self._due_us:
            cut = self.power.cut()
            if self.halted or (cut and cut[0] <= self.clock.now_us):
                self.halt(cut[1] if cut else self.halted)
            self._interrupt_us = None
            self._schedule()
            raise KeyboardInterrupt

    def _schedule(self) -> None:
        if not self.halted:
            cut = self.power.cut()
            moments = cut[0] if cut else None, self._interrupt_us
            self._due_us = min([moment for moment in moments if moment is not None], default=None)

    def _claim(self, pin: int) -> None:
        if pin in _MEMORY_PINS:
            self.halt(f"GPIO{pin} is a line of the flash or PSRAM")

    def _stop_i2s(self) -> None:
        self.speaker.catch_up()
        if self.speaker.running and self.speaker.amplified:
            self.complaints.append("I2S stopped with the amplifier on")
        self.speaker.running = self.codec.clocked = False

    def _follow_power_chip(self) -> None:
        rail, amplifier = self.power.rail, self.power.amplifier
        if rail != self.codec.powered:
            self.codec.powered = rail
            self.codec.reset()
            self.panel.set_power(rail)
        if amplifier and not self.speaker.amplified and not (self.codec.clocked and self.codec.steady):
            self.complaints.append("the amplifier came on before the codec was steady")
        self.speaker.switch_amplifier(amplifier)

    def _leave_running(self) -> None:
        self.codec.powered = self.speaker.amplified = True
        self.codec.leave_stale()
        self.panel.leave_running()
        self.imu.leave_running()
