"""The StickS3's wiring, and the order in which its chips start."""

from machine import I2C, I2S, PWM, SPI, Pin

from .buttons import Button
from .codec import Codec
from .imu import Imu
from .lcd import Lcd
from .power import BUS_HZ, RAIL_SETTLE_MS, Power
from .speaker import RATE_HZ, RING_BYTES, Speaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Board:
    """Making one talks to no chip, and the buttons work at once."""

    def __init__(self) -> None:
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
        bus = _open_i2c(BUS_HZ)
        self.power = Power(_open_i2c)
        self.imu = Imu(bus)
        self.speaker = Speaker(_open_i2s, Codec(bus), self.power)

    def start_display(self) -> None:
        """Ready to draw on, but not yet turned on. The waits are spent on the IMU's upload."""
        try:
            self.power.start()
        finally:  # the rail may be on from before, and then the screen can say what failed
            self.imu.load_during(RAIL_SETTLE_MS)
            self.lcd.start(self.imu.load_during)

    def start_speaker(self) -> None:
        """The codec is on the display's rail: call `start_display` first. Its waits too go to the IMU."""
        self.speaker.start(self.imu.load_during)

    def start_imu(self, meanwhile: "Callable[[], object]" = lambda: None) -> None:
        """`meanwhile` runs while the chip starts its image, and again if that has to be repeated."""
        self.imu.start(meanwhile)

    def stop(self) -> None:
        """Silence the speaker and leave the picture. Safe at any time, and with dead chips."""
        self.speaker.stop()


def _open_i2c(hertz: int) -> I2C:
    return I2C(0, scl=Pin(48), sda=Pin(47), freq=hertz)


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
