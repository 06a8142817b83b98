import math
import random

import pytest

from bench.measurement import Frame, Measurement
from bench.native_code import native_bytes
from marblestick import staging


def frames(periods_us, work_us=3000):
    """Return frames that each sleep, read the sensor, and end with their last pixel."""
    start, made = 0, []
    for period in periods_us:
        end = start + period
        made.append(
            Frame(start, end=end, slept_us=period - work_us, sensor_reads=[end - work_us], pixels_end=end)
        )
        start = end
    return Measurement(made)


def test_a_steady_loop():
    play = frames([8000] * 100)
    assert (play.frame_rate_hz, play.longest_frame_ms) == (125, 3)
    assert (play.longest_sensor_gap_ms, play.tilt_to_pixels_ms) == (8, 11)


def test_tilt_to_pixels_is_the_percentile_of_tilts_at_random_moments():
    chance = random.Random(1)
    play = frames([chance.choice([8000] * 30 + [25_000]) for _ in range(300)])
    reads = [frame.sensor_reads[0] for frame in play.recorded]
    moments = [chance.uniform(reads[0], reads[-1]) for _ in range(10_000)]
    delays = sorted(next(read for read in reads if read > moment) + 3000 - moment for moment in moments)
    assert play.tilt_to_pixels_ms == pytest.approx(delays[9900] / 1000, abs=0.6)


def test_what_was_never_seen_is_not_a_number():
    nothing = Measurement()
    figures = (
        "frame_rate_hz",
        "halted_percent",
        "longest_sensor_gap_ms",
        "tilt_to_pixels_ms",
        "peak_heap_bytes",
    )
    assert all(math.isnan(getattr(nothing, name)) for name in figures)


def test_native_code_is_told_from_bytecode_and_constants():
    def built(decorator, statements):
        source = f"""
TABLE = (1, 2**70, 0.5, "text", b"{"x" * 500}", (None, b"", ...))
class Outer:
    {decorator}
    def kernel(self, n: int):
        {"n = n * n + 3;" * statements}
def after():
    return TABLE
"""
        files = staging.compiled({"module.py": source.encode(), "main.py": b""})
        return native_bytes(files), len(files["module.mpy"])

    assert built("", 20)[0] == 0
    for decorator in ("@micropython.viper", "@micropython.native"):
        (small, small_file), (large, large_file) = built(decorator, 20), built(decorator, 40)
        assert 0 < small < small_file - 500
        assert large - small == large_file - small_file
