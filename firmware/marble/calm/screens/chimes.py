"""Calm's instrument. Two voices take turns, so that each note rings on under the next."""

import micropython
from micropython import const

from marble.audio.voice import BATCH, SAMPLES_A_MS, Voice
from marble.calm.phrases import FULL_STRENGTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.calm.phrases import Phrases
    from marble.viper import object, ptr16

_SHAPE = (6200, 7, 256)  # 10 dB under the usual melody, and it rings twice as long
_BATCH_MS = BATCH // SAMPLES_A_MS
_RING_BATCHES = const(150)
_FIRST_WAIT_MS = const(1500)
_BREATH_MS = const(400)  # between leaving a maze and the notes that answer it


class Chimes:
    """A player of phrases, which the mixer uses as it does a `Melody`."""

    def __init__(self, phrases: "Phrases", wave: bytes) -> None:
        self.samples = self._silence = bytearray(2 * BATCH)
        self.start, self.end = 0, 2 * BATCH
        self.is_rest = True
        self._phrases = phrases
        self._newer, self._older = Voice(wave, _SHAPE), Voice(wave, _SHAPE)
        self._over, self._under = bytearray(2 * BATCH), bytearray(2 * BATCH)
        self._gain = 0
        self._wait_ms = _FIRST_WAIT_MS

    def set_gain(self, gain: int) -> None:
        self._gain = gain

    def close(self) -> None:
        """Bring the phrase to its close."""
        if self._phrases.is_resting():
            self._wait_ms = min(self._wait_ms, _BREATH_MS)
        self._phrases.close()

    def advance(self) -> None:
        self._wait_ms -= _BATCH_MS
        if self._wait_ms <= 0:
            self._strike()
        self.is_rest = not self._newer.write(self._over, 0, BATCH)
        self.samples = self._silence if self.is_rest else self._over
        if self._older.write(self._under, 0, BATCH):
            _add(self._over, self._under)

    def _strike(self) -> None:
        phrases, voice = self._phrases, self._older
        phrases.advance()
        self._wait_ms = phrases.wait_ms
        self._newer, self._older = voice, self._newer
        voice.gain = self._gain * phrases.strength // FULL_STRENGTH
        voice.begin(phrases.pitch, _RING_BATCHES * _BATCH_MS)


@micropython.viper
def _add(target: object, source: object) -> object:
    into = ptr16(target)
    out_of = ptr16(source)
    for index in range(int(BATCH)):
        into[index] += out_of[index]
