"""The timbres of `marble.audio.voice`."""

import math
import struct

from marblestick.assets import module_source

_SAMPLES = 1024
_SWING = 4096

_HARMONICS = {
    # The melody lies below what so small a speaker can sound; the ear finds its pitch from these overtones.
    "SOFT": (1, 0.55, 0.34, 0.14, 0.05),
    "BELL": (1, 0.22, 0.08),
    "WOOD": (1, 0.5, 0.0, 0.3),
}


def _wave(strengths: tuple[float, ...]) -> bytes:
    cycle = [
        sum(
            strength * math.sin(math.tau * number * index / _SAMPLES)
            for number, strength in enumerate(strengths, 1)
        )
        for index in range(_SAMPLES)
    ]
    scale = _SWING / max(cycle)
    return struct.pack(f"<{_SAMPLES}H", *(_SWING + round(value * scale) for value in cycle))


def modules() -> dict[str, bytes]:
    waves = {name: _wave(strengths) for name, strengths in _HARMONICS.items()}
    return {"marble/assets/waves.py": module_source("Waves.", waves)}
