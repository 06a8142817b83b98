"""The waves and the noise that the stick's synthesiser plays from."""

import math
import random
import struct

_SAMPLES = 1024
_SWING = 4096
_NOISE_SAMPLES = 4096
_NOISE_CYCLES = range(110, 330, 2)  # Read at 16 kHz, that is 430 to 1,300 Hz.

# The melody lies below 500 Hz, where so small a speaker is weak. The ear finds its pitch from the overtones.
SOFT = (0.55, 1, 0.5, 0.14)
BELL = (1, 0.22, 0.08)
WOOD = (1, 0.5, 0.0, 0.3)


def wave(strengths: tuple[float, ...]) -> bytes:
    """Return one cycle with these harmonics. Their phases keep the peak low, so it is loud for its height."""
    cycle = _sum([(n, one, math.pi * n * n / len(strengths)) for n, one in enumerate(strengths, 1)], _SAMPLES)
    return struct.pack(f"<{_SAMPLES}H", *(_SWING + round(value * _SWING) for value in cycle))


def noise() -> bytes:
    """Return a loop of noise that is strongest at its low end, with its rare peaks rounded off."""
    dice = random.Random(1)
    cycle = _sum([(n, 1 / n, math.tau * dice.random()) for n in _NOISE_CYCLES], _NOISE_SAMPLES)
    return bytes(128 + round(127 * math.tanh(1.6 * value) / math.tanh(1.6)) for value in cycle)


def _sum(sines: list[tuple[int, float, float]], length: int) -> list[float]:
    """Add sines, each given as cycles, strength and phase, and scale the sum to a peak of 1."""
    values = [
        sum(strength * math.sin(math.tau * cycles * at / length + phase) for cycles, strength, phase in sines)
        for at in range(length)
    ]
    peak = max(map(abs, values))
    return [value / peak for value in values]
