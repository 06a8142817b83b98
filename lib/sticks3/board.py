"""The StickS3's wiring, and the order in which its chips start."""

from time import ticks_diff, ticks_us

from machine import I2S, PWM, SPI, Pin

from sticks3.bus import Bus
from sticks3.buttons import Button
from sticks3.codec import Codec
from sticks3.imu import Imu
from sticks3.lcd import Lcd
from sticks3.power import RAIL_SETTLE_MS, Power
from sticks3.processor import Processor
from sticks3.speaker import RATE_HZ, RING_BYTES, Speaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_STEP_MS = 30  # A step of a job may take this long, so it would only stretch a shorter wait.


class Board:
    """The stick's parts. Making one talks to no chip, and the buttons work at once."""

    def __init__(self) -> None:
        self.processor = Processor()
        self.button_a = Button(Pin(11, Pin.IN, Pin.PULL_UP))
        self.button_b = Button(Pin(12, Pin.IN, Pin.PULL_UP))
        self.lcd = Lcd(
            # The default MISO is a PSRAM line. The bus outlives a soft reset, and Pin.OUT would cut it off.
            SPI(2, baudrate=40_000_000, sck=Pin(40), mosi=Pin(39), miso=None),
            data=Pin(45, Pin.OUT, value=1),
            select=Pin(41, Pin.OUT, value=1),
            reset=Pin(21, Pin.OUT, value=1),
            backlight=PWM(Pin(38), freq=1000, duty_u16=0),
        )
        bus = Bus(scl=Pin(48), sda=Pin(47))
        self.power = Power(bus)
        self.imu = Imu(bus)
        self.speaker = Speaker(_open_i2s, Codec(bus), self.power)

    def start_display(self, job: "Iterable[object]" = ()) -> None:
        """Make the LCD ready to draw on, but do not turn it on yet.

        The waits are spent on the steps of `job`, and then on the IMU's upload. The job is run to its end.
        """
        waits = _Waits(job, self.imu)
        try:
            self.power.start()
        finally:  # the rail may be on from before, and then the screen can say what failed
            waits.spend(RAIL_SETTLE_MS)
            self.lcd.start(waits.spend)
        waits.finish()

    def start_speaker(self) -> None:
        """Start the speaker, after `start_display` has powered the codec. Its waits go to the IMU."""
        self.speaker.start(self.imu.load_during)

    def start_imu(self, meanwhile: "Callable[[], object]" = lambda: None) -> None:
        """Start the IMU. `meanwhile` runs while the chip starts its image, and again if that is repeated."""
        self.imu.start(meanwhile)

    def stop(self) -> None:
        """Silence the speaker, finish the picture and restore the clock. Safe even with dead chips."""
        self.speaker.stop()
        self.lcd.stop()
        self.processor.stop()


class _Waits:
    def __init__(self, job: "Iterable[object]", imu: Imu) -> None:
        self._job = iter(job)
        self._imu = imu

    def spend(self, duration_ms: int) -> None:
        """Take at least this long."""
        began = ticks_us()
        for _ in self._job if duration_ms >= _STEP_MS else ():
            if ticks_diff(ticks_us(), began) >= duration_ms * 1000:
                return
        self._imu.load_during(duration_ms - ticks_diff(ticks_us(), began) // 1000)

    def finish(self) -> None:
        for _ in self._job:
            pass


def _open_i2s() -> I2S:
    return I2S(
        0,
        sck=Pin(17),
        ws=Pin(15),
        sd=Pin(14),
        mode=I2S.TX,
        bits=16,
        format=I2S.MONO,
        rate=RATE_HZ,
        ibuf=RING_BYTES,
    )
