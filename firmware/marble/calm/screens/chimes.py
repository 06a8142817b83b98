"""Calm's instrument, on which each note rings on under the next.

Two of the mixer's voices would take twice the time. Its notes are soft and low enough to be worked out at
half the sample rate, and both in one pass.
"""

from array import array

import micropython
from micropython import const

from marble.audio.voice import BATCH, HERTZ, SAMPLES_A_MS
from marble.calm.phrases import FULL_STRENGTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.calm.phrases import Phrases
    from marble.viper import object, ptr16, ptr32

_PEAK = const(24)  # times the gain: 10 dB under the usual melody
_KEPT = const(249)  # of a note's height after a batch, in 1/256. It halves in 0.4 s.
_FAINTEST = const(60)
_RAMP_SAMPLES = const(16)  # A note's height changes after so many.
_TURN = const(1 << 18)  # A phase counts 1/256 of the wave's 1024 entries,
_DEPTH_BITS = const(12)  # which swing to each side of 2**12 by as much.

_BATCH_MS = BATCH // SAMPLES_A_MS
_FIRST_WAIT_MS = const(1500)
_BREATH_MS = const(400)  # between leaving a maze and the notes that answer it

# A note is four numbers. In each batch its height goes from where it is to its target.
_PHASE = const(0)
_STEP = const(1)
_HEIGHT = const(2)
_TARGET = const(3)
_SECOND = const(4)


class Chimes:
    """A player of phrases, which the mixer uses as it does a `Melody`."""

    def __init__(self, phrases: "Phrases", wave: bytes) -> None:
        self.samples = bytearray(2 * BATCH)
        self.start, self.end = 0, 2 * BATCH
        self.is_rest = True
        self._phrases = phrases
        self._wave = array("H", wave)
        self._notes = array("i", [0] * 2 * _SECOND)
        self._older = self._gain = self._last_sample = 0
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
        if not self.is_rest:
            self._ring()

    def _strike(self) -> None:
        """Play the next note, in place of the older of the two."""
        phrases, older = self._phrases, self._older
        phrases.advance()
        self._notes[older + _STEP] = phrases.pitch * (_TURN // HERTZ // 16) // 1000  # at 16 kHz
        self._notes[older + _TARGET] = _PEAK * self._gain * phrases.strength // FULL_STRENGTH
        self._older = _SECOND - older
        self._wait_ms = phrases.wait_ms
        self.is_rest = False

    @micropython.viper
    def _ring(self) -> object:
        """Write a batch. `one` and `other` are the phases of the two notes."""
        index = 0
        samples, wave, notes = ptr16(self.samples), ptr16(self._wave), ptr32(self._notes)
        one, one_step, one_height = notes[_PHASE], notes[_STEP], notes[_HEIGHT]
        other, other_step = notes[_SECOND + _PHASE], notes[_SECOND + _STEP]
        other_height = notes[_SECOND + _HEIGHT]
        self.is_rest = one_height + other_height + notes[_TARGET] + notes[_SECOND + _TARGET] == 0
        ramps, last = int(BATCH) // _RAMP_SAMPLES, int(self._last_sample)
        while ramps:
            one_height += (notes[_TARGET] - one_height) // ramps
            other_height += (notes[_SECOND + _TARGET] - other_height) // ramps
            middle, end = one_height + other_height, index + _RAMP_SAMPLES
            while index < end:
                one = one + one_step & _TURN - 1
                other = other + other_step & _TURN - 1
                value = (
                    wave[one >> 8] * one_height + wave[other >> 8] * other_height >> _DEPTH_BITS
                ) - middle
                samples[index] = last + value >> 1
                samples[index + 1] = last = value
                index += 2
            ramps -= 1
        self._last_sample = last
        notes[_PHASE], notes[_SECOND + _PHASE] = one, other
        for note in range(0, 2 * _SECOND, _SECOND):
            height = notes[note + _HEIGHT] = notes[note + _TARGET]
            notes[note + _TARGET] = height * _KEPT >> 8 if height > _FAINTEST else 0
