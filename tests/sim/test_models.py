"""The models on CPython, for the facts that our drivers never run into."""

from array import array

import pytest

from marblestick.sim.device.models.clock import Clock
from marblestick.sim.device.models.stick import Stick

POWER, IMU, CODEC = 0x6E, 0x68, 0x18
LOUD = array("h", [1000] * 256)


@pytest.fixture
def stick():
    stick = Stick(Clock(), leftovers=["running"])
    stick.i2c_init(48, 47, 100_000)
    stick.spi_init((40, 39, -1), 40_000_000, 0)
    for pin in (41, 45):
        stick.pin_init(pin, 1, -1)
    return stick


def read(stick, address, register, count=1):
    buffer = bytearray(count)
    stick.i2c_read(address, register, buffer)
    return bytes(buffer)


def command(stick, code, data=b""):
    stick.pin_write(45, 0)
    stick.spi_write(bytes([code]))
    stick.pin_write(45, 1)
    if data:
        stick.spi_write(data)


def set_up_codec(stick):
    """Give the codec its clock, and the settings for a gain of 1."""
    stick.i2s_init((17, 15, 14), (32000, 16, 1), 3072)
    settings = bytes.fromhex(
        "fa00 fa00 4408 0b00 0c00 0f00 3300 3400 3500 101f 117f 0080 01bf 0218 0310 0410 0500 0603 0700 08ff"
        "090c 0d01 1200 1310 3708 32bf 3100"
    )
    for at in range(0, len(settings), 2):
        stick.i2c_write(CODEC, settings[at : at + 2])
        stick.stall(10_000)


@pytest.fixture
def sounding(stick):
    set_up_codec(stick)
    stick.i2s_init((17, 15, 14), (32000, 16, 1), 3072)
    stick.i2s_poll()
    return stick


def feed(stick, ms, block=LOUD):
    for _ in range(ms):
        while stick.i2s_write(block, 0, 512):
            pass
        stick.sleep_us(1000)


@pytest.mark.parametrize(
    ("call", "price_us"),
    [
        (lambda stick: read(stick, IMU, 0x0C, 6), 150 + 9 * 90),
        (lambda stick: stick.i2c_write(IMU, b"\x40\xa8"), 150 + 3 * 90),
        (lambda stick: stick.spi_write(array("H", bytes(64800))), 16 * 60 + 12960 + 1684),
        (lambda stick: stick.pin_read(11), 5),
        (lambda stick: stick.sleep_us(100), 105),
        (lambda stick: stick.flash_write(), 45_000),
    ],
)
def test_prices(stick, call, price_us):
    began = stick.clock.now_us
    call(stick)
    assert stick.clock.now_us - began == price_us


def test_both_tick_counters_wrap():
    stick = Stick(Clock(), ticks_ms=2**30 - 1)
    assert (stick.ticks_ms(), stick.ticks_us()) == (2**30 - 1, 2**30 - 990)
    stick.stall(1000)
    assert (stick.ticks_ms(), stick.ticks_us()) == (0, 20)


def test_a_burst_stays_in_one_group_of_the_power_chips_registers(stick):
    assert read(stick, POWER, 0x00, 13)[:2] == b"\x50\x20"
    with pytest.raises(OSError):
        read(stick, POWER, 0x00, 14)


def test_the_imu_is_silent_for_10_ms_after_a_reset(stick):
    stick.i2c_write(IMU, b"\x7e\xb6")
    stick.stall(9900)
    with pytest.raises(OSError):
        read(stick, IMU, 0x00)
    assert read(stick, IMU, 0x00) == b"\x24"


def test_the_imu_holds_a_sample_until_the_next_is_due(stick):
    first = read(stick, IMU, 0x0C, 6)
    stick.tilt(0.5, 0)
    assert read(stick, IMU, 0x0C, 6) == first
    stick.stall(80_000)
    assert read(stick, IMU, 0x0C, 6) != first


def test_the_codec_takes_six_seconds_to_recover_from_a_reset(stick):
    stick.i2c_write(CODEC, b"\x00\x1f")  # the first write is lost
    stick.i2c_write(CODEC, b"\x00\x1f")
    set_up_codec(stick)
    stick.stall(5_650_000)
    assert stick.codec.gain == 0
    stick.stall(100_000)
    assert stick.codec.gain == 1


@pytest.mark.parametrize(
    ("control", "orientation", "swapped"),
    [(0x2C, 0, False), (0x0C, 8, False), (0x2C, 8, True), (0x0C, 0, True)],
)
def test_colour_order_depends_on_two_registers(stick, control, orientation, swapped):
    command(stick, 0xC0, bytes([control]))
    command(stick, 0x36, bytes([orientation]))
    assert stick.view()["bgr"] == swapped


def test_the_lcd_hears_nothing_unless_it_is_selected(stick):
    stick.pin_write(41, 1)
    command(stick, 0x20)
    assert not stick.view()["negative"]


def test_a_sample_is_heard_five_blocks_after_it_is_taken(sounding):
    feed(sounding, 100, bytes(512))
    while not sounding.i2s_write(LOUD, 0, 512):
        pass
    taken_us = sounding.clock.now_us
    sounding.stall(100_000)
    (heard_us,) = (began_us for began_us, _, block in sounding.listen() if any(block))
    assert heard_us - taken_us == pytest.approx(40_000, abs=100)


@pytest.mark.parametrize(
    ("stall_ms", "block", "gaps"), [(30, LOUD, 0), (45, LOUD, 1), (500, LOUD, 1), (500, bytes(512), 0)]
)
def test_a_stall_is_one_gap_if_it_empties_the_ring_while_there_is_sound(sounding, stall_ms, block, gaps):
    feed(sounding, 100, block)
    sounding.stall(stall_ms * 1000)
    feed(sounding, 100, block)
    assert sounding.gaps == gaps
