"""A melody as a WAV file, played by the stick's own synthesiser."""

import builtins
import functools
import io
import struct
import wave
from types import SimpleNamespace
from typing import Any

from marblestick import paths
from marblestick.tunes import timbres


def wav(melody: bytes) -> bytes:
    synthesiser = _synthesiser()
    voice = synthesiser.Voice(timbres.wave(timbres.SOFT), synthesiser.MELODY_SHAPE)
    voice.gain = synthesiser.FULL

    @functools.cache
    def played(pitch: int, duration_ms: int) -> bytearray:
        count = duration_ms * synthesiser.SAMPLES_A_MS
        samples = bytearray(2 * count)
        voice.begin(pitch, duration_ms)
        for start in range(0, count, synthesiser.BATCH):
            voice.write(samples, start, min(count, start + synthesiser.BATCH))
        return samples

    file = io.BytesIO()
    with wave.open(file, "wb") as recording:
        recording.setparams((1, 2, 1000 * synthesiser.SAMPLES_A_MS, 0, "NONE", ""))
        recording.writeframes(b"".join(played(*note) for note in struct.iter_unpack("<HH", melody)))
    return file.getvalue()


def _synthesiser() -> SimpleNamespace:
    """Run `marble.audio.voice` on CPython, with the three things that it takes from MicroPython."""
    micropython = SimpleNamespace(const=int, viper=lambda function: function)

    def importer(name: str, *rest: Any) -> Any:
        return micropython if name == "micropython" else __import__(name, *rest)

    def ptr16(buffer: bytes) -> memoryview:
        return memoryview(buffer).cast("B").cast("h")

    names: dict[str, Any] = {"__builtins__": vars(builtins) | {"__import__": importer, "ptr16": ptr16}}
    exec((paths.package_dir("marble") / "audio" / "voice.py").read_bytes(), names)
    return SimpleNamespace(**names)
