"""Faults put into the real drivers, each of which must show its symptom as it would on a board."""

import pytest

from marblestick.sim import FirmwareError
from support.rig import driver_files, rig, symptoms

ALL_DARK = {"picture", "silent", "codec"}
NO_DATA = {"tilt", "IMU"}
POP = {"silent", "complaint"}

# name: (driver, right, wrong, symptoms, what other firmware left)
FAULTS = {
    "bus at 400 kHz": ("bus", "100_000", "400_000", ALL_DARK | {"power chip", "complaint"}, []),
    "400 kHz never tried": ("power", "not attempt %", "not", ALL_DARK | {"power chip"}, ["fast bus"]),
    "speed not switched": (
        "registers", "self._bus.hertz != self.hertz", "self._bus.hertz < self.hertz", POP | {"codec"}, []
    ),
    "no rail": ("power", "self._drive(_RAIL_PIN, True)", "pass", ALL_DARK, []),
    "open drain": ("power", "update(_OPEN_DRAIN, 1 << pin, False)", "pass", ALL_DARK, []),
    "pin not a GPIO": ("power", "3 << 2 * pin", "1 << pin", ALL_DARK, ["pin functions"]),
    "supplies cleared": ("power", "_WATCHDOG = const(0x0A)", "_WATCHDOG = const(0x06)", {"halted"}, []),
    "power button changed": ("power", "(0x49, 0x2A)", "(0x49, 0x2B)", {"complaint"}, []),
    "rail not settled": ("power", "SETTLE_MS = const(100)", "SETTLE_MS = const(80)", {"picture"}, []),
    "short reset pulse": ("lcd", "PULSE_MS = const(10)", "PULSE_MS = const(1)", {"picture"}, []),
    "no wait after reset": ("lcd", "_RESET_MS = const(120)", "_RESET_MS = const(100)", {"picture"}, []),
    "no wait after waking": ("lcd", "_WAKE_MS = const(120)", "_WAKE_MS = const(100)", {"picture"}, []),
    "offset of one": ("lcd", "40, 53)", "40, 52)", {"picture"}, []),
    "no inversion": ("lcd", "self._command(_INVERT)", "pass", {"picture"}, []),
    "BGR": ("lcd", r'b"\x60"', r'b"\x68"', {"picture"}, []),
    "18-bit colour": ("lcd", "self._command(_PIXEL_FORMAT, _RGB565)", "pass", {"picture"}, []),
    "no LCD reset": ("lcd", "self._reset(0)", "pass", {"picture"}, ["running"]),
    "pixels sent as commands": ("lcd", "PIXELS)\n        self._data(1)", "PIXELS)", {"picture"}, []),
    "default MISO": ("board", ", miso=None", "", {"halted"}, []),
    "SPI at 80 MHz": ("board", "40_000_000", "80_000_000", {"picture"}, []),
    "no pull-up": ("board", "Pin(11, Pin.IN, Pin.PULL_UP)", "Pin(11, Pin.IN)", {"button"}, []),
    "no IMU image": ("imu", "registers.send(_LOAD_DATA, chunk)", "True", NO_DATA, []),
    "chunks addressed in bytes": ("imu", "start // _PAGE", "start // 16 & 255", NO_DATA, []),
    "chunks of 4 kB": ("imu", "_MOST_PAGES = const(8)", "_MOST_PAGES = const(128)", NO_DATA, []),
    "one byte of the image wrong": ("bmi270_image", r"b'\xc8", r"b'\xc9", NO_DATA, []),
    "IMU left saving power": ("imu", "registers.write(_POWER_SAVING, 0)", "pass", NO_DATA, []),
    "IMU never reset": ("imu", r'_RESET = b"\xb6"', r'_RESET = b"\x00"', NO_DATA, ["running"]),
    "range not read back": ("imu", "self._set(_RANGE,", "self._registers.write(_RANGE,", {"tilt"}, []),
    "accelerometer off": ("imu", "self._set(_SENSORS, _ACCELEROMETER)", "pass", {"tilt"}, []),
    "codec's first write trusted": ("codec", "((0xFA, 0x00), (0x44, 0x08))", "()", POP, []),
    "codec's ID left hidden": ("codec", "(0xFA, 0x00), ", "(0x44, 0x08), ", {"silent", "codec"}, ["running"]),
    "stale codec state": ("codec", "(0x34, 0x00),", "", POP, ["running"]),
    "codec clock times 4": ("codec", "(0x02, 0x18)", "(0x02, 0x10)", POP, []),
    "codec clocked from MCLK": ("codec", "(0x01, 0xBF)", "(0x01, 0x3F)", POP, []),
    "codec not left to settle": ("codec", "wait_ms(settle_ms)", "wait_ms(settle_ms // 2)", POP, []),
    "volume at 0 dB": ("codec", "(0x32, 0xB3)", "(0x32, 0xBF)", {"loud"}, []),
    "amplifier too early": ("codec", "        20,", "        5,", {"complaint"}, []),
    "amplifier off": ("speaker", "self._power.set_amplifier(True)", "pass", {"silent"}, []),
    "16 kHz": ("speaker", "32_000", "16_000", POP, []),
    "samples to the microphone": ("board", "sd=Pin(14)", "sd=Pin(16)", {"silent"}, []),
    "ring half fed": ("speaker", "self._stream.write ", "lambda b, o, _: self._stream.write(b, o, 100) ",
                      {"gap"}, []),
}  # fmt: skip


def broken(driver, right, wrong, **options):
    path = f"sticks3/{driver}.py"
    source = driver_files()[path].decode()
    assert source.count(right) == 1
    return rig({path: source.replace(right, wrong).encode()}, **options)


@pytest.mark.parametrize("name", FAULTS)
def test_a_broken_driver_shows_its_symptom(name):
    driver, right, wrong, expected, leftovers = FAULTS[name]
    with broken(driver, right, wrong, leftovers=leftovers) as sim:
        assert symptoms(sim) == expected


@pytest.mark.parametrize(
    ("omitted", "leftover", "cause"),
    [("registers.write(_WATCHDOG, 0)", "watchdog", "watchdog"), ("(0x3C, 0x00),", "standby", "timer")],
)
def test_a_countdown_left_running_cuts_the_power(omitted, leftover, cause):
    with broken("power", omitted, "", leftovers=[leftover]) as sim:
        sim.run(3000)
        assert sim.eval("stick.halted") == cause


def test_a_charger_left_off_stays_off():
    with broken("power", "3V3 = const(0x07)", "3V3 = const(0x06)", leftovers=["charger off"]) as sim:
        sim.boot()
        assert not sim.eval("stick.power.charger")


@pytest.mark.parametrize(
    ("omitted", "complaint"),
    [
        ("self.set_amplifier(False)", "the power was cut with the amplifier on"),
        ("(0x07, 0x00),", "the stick does not stay wholly off"),
        ("(0x18, 0x00),", "the stick does not stay wholly off"),
    ],
)
def test_a_careless_power_off_does_harm(omitted, complaint):
    with broken("power", omitted, "", leftovers=["standby"]) as sim:
        sim.boot()
        sim.exec("board.power.power_off()")
        assert sim.complaints == [complaint]


def test_a_power_chip_left_to_sleep_misses_a_reading():
    with broken("power", "registers.write(_BUS_SETUP, 0)", "pass", leftovers=["asleep"]) as sim:
        sim.run(3000)
        assert sim.eval("[board.power.usb_mv(), board.power.usb_mv()]") == [-1, 5000]


def test_pin_out_cuts_off_the_bus_after_a_soft_reset():
    with broken("board", "sck=Pin(40)", "sck=Pin(40, Pin.OUT)") as sim:
        assert symptoms(sim) == set()
        sim.exec("board.stop()")
        sim.soft_reset()
        assert symptoms(sim) == {"picture"}


def test_an_empty_spi_write_raises():
    with broken("lcd", "if data:", "if True:") as sim, pytest.raises(FirmwareError, match="ValueError"):
        sim.boot()


def test_i2s_blocks_until_it_is_polled():
    with broken("speaker", "poller.poll(0)", "pass") as sim:
        sim.boot()
        began = sim.now_ms
        assert sim.eval("board.speaker.write(bytes(6400), 0, 6400)") == 6400
        assert sim.now_ms - began > 50


def test_stopping_i2s_first_leaves_dc_on_the_amplifier():
    with broken("speaker", "if self.set_amplifier(False) and", "if") as sim:
        sim.boot()
        sim.exec("board.stop()")
        assert sim.complaints == ["I2S stopped with the amplifier on"]


def test_subtracting_ticks_loses_a_hold_at_the_wrap():
    right, wrong = "ticks_diff(now_ms, self._changed_ms)", "now_ms - self._changed_ms"
    with broken("buttons", right, wrong, ticks_ms=2**30 - 2000) as sim:
        sim.run(1900)
        sim.hold("A")
        assert sim.eval("main.events[2]") == 0
        sim.hold("A")
        assert sim.eval("main.events[2]") == 1
