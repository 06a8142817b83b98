"""The ES8311 codec, as a 16-bit DAC that takes its clock from the I2S bit clock."""

from micropython import const

from sticks3.registers import Registers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sticks3.bus import Bus

_ADDRESS = const(0x18)
_IDENTITY = ((0xFD, 0x83), (0xFE, 0x11))

# The first write after power-up may be lost, and the ID reads 0 while 0xFA is set.
_RELEASE = ((0xFA, 0x00), (0x44, 0x08))

# Each stage is (register, value) pairs and the milliseconds to wait after them. There is no reset
# (0x00 = 0x1F) among them: the analogue side takes seconds to recover from one.
_STAGES = (
    (
        (
            (0x0B, 0x00),  # what other firmware may have left: power-up timing,
            (0x0C, 0x00),
            (0x0F, 0x00),  # low-power modes,
            (0x33, 0x00),  # offset and compression,
            (0x34, 0x00),
            (0x35, 0x00),
            (0x10, 0x1F),  # bias
            (0x11, 0x7F),
            (0x00, 0x80),  # on, as a slave
        ),
        10,
    ),
    (
        (
            (0x01, 0xBF),  # clock from the bit clock,
            (0x02, 0x18),  # times 8: 256 clocks a sample
            (0x03, 0x10),  # oversampling
            (0x04, 0x10),
            (0x05, 0x00),  # dividers
            (0x06, 0x03),
            (0x07, 0x00),
            (0x08, 0xFF),
            (0x09, 0x0C),  # 16-bit I2S, input not muted
            (0x0D, 0x01),  # analogue side on
        ),
        10,
    ),
    (
        (
            (0x12, 0x00),  # DAC on
            (0x13, 0x10),  # output drive
            (0x37, 0x08),  # equaliser bypassed
            (0x32, 0xB3),  # -6 dB: any louder, and the stick can reboot on battery
            (0x31, 0x00),  # not muted
        ),
        20,
    ),
)


class Codec:
    def __init__(self, bus: "Bus") -> None:
        self._registers = Registers(bus, _ADDRESS, "codec")

    def start(self, wait_ms: "Callable[[int], None]") -> None:
        """Start the codec, which needs the rail on and I2S running. The amplifier may come on afterwards."""
        self._write(_RELEASE)
        self._write(_RELEASE)
        for register, identity in _IDENTITY:
            self._registers.expect(register, identity)
        for settings, settle_ms in _STAGES:
            self._write(settings)
            wait_ms(settle_ms)

    def _write(self, settings: "tuple[tuple[int, int], ...]") -> None:
        for register, value in settings:
            self._registers.write(register, value)
