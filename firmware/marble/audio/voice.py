"""One voice of the synthesiser: it plays a tune into blocks of samples."""

from array import array

import micropython
from micropython import const

from sticks3.speaker import RATE_HZ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr16

    Tune = tuple[tuple[int, int], ...]

FULL = const(256)  # the scale of gains
BATCH = const(512)  # samples mixed at one go: two of the speaker's blocks

_PHASE_BITS = const(24)
_WAVE_SHIFT = const(_PHASE_BITS - 10)  # a wave has 1024 entries,
_WAVE_MASK = const(1023)
_DEPTH_BITS = const(12)  # which swing to each side of 2**12 by as much
_RELEASE_SAMPLES = const(768)


class Voice:
    """The amplitude moves only in straight ramps, to zero at the end of each note, so it cannot click."""

    def __init__(self, wave: bytes, peak: int, decay: int, attack_samples: int) -> None:
        """`peak` is the largest sample at full gain; a note loses `decay` parts of `FULL` in a batch."""
        self._wave = array("H", wave)
        self._peak = peak
        self._decay = decay
        self._attack = attack_samples
        self.gain = 0
        self.amplitude = 0  # where the last ramp ended
        self.playing = False
        self.loops = False
        self._tune: Tune = ()
        self._note = self._phase = self._pitch = self._body = self._target = 0
        self._age = self._left = self._count = 0  # samples: of the note so far, to come, and in this ramp

    def play(self, tune: "Tune") -> None:
        self._tune = tune
        self._note = self._left = 0
        self.playing = True

    def add_to(self, samples: bytearray, start: int, end: int) -> bool:
        """Mix the tune's next samples into `samples`, a batch at most. Returns whether any was heard."""
        heard = False
        while start < end and (self._left or self._next_note()):
            self._count = end - start if end - start < self._left else self._left
            if self._advance() or self.amplitude:
                self._ramp(samples, start)
                heard = True
            start += self._count
        return heard

    def _next_note(self) -> bool:
        if self._note == len(self._tune):
            self._note = 0
            self.playing = self.loops
        if self.playing:
            hertz, milliseconds = self._tune[self._note]
            self._note += 1
            self._pitch = (hertz << _PHASE_BITS - 8) // (RATE_HZ >> 8)
            self._left = milliseconds * (RATE_HZ // 1000)
            self._age = 0
            self._body = self._peak if hertz else 0
            if not self._attack:
                self.amplitude = self._body * self.gain // FULL
                self._phase = 0
        return self.playing

    def _advance(self) -> int:
        """Move the envelope on by a straight stretch, and return the amplitude that it is bound for."""
        if 0 < self._attack - self._age < self._count:
            self._count = self._attack - self._age
        count = self._count
        self._age += count
        self._left -= count
        self._body -= self._body * self._decay // FULL * count // BATCH
        amplitude = self._body * self.gain // FULL
        if self._age < self._attack:
            amplitude = amplitude * self._age // self._attack
        if self._left < _RELEASE_SAMPLES:
            amplitude = amplitude * self._left // _RELEASE_SAMPLES
        self._target = amplitude
        return amplitude

    @micropython.viper
    def _ramp(self, batch: object, index: int) -> object:
        """Four samples at a time. The voices' peaks add up to under 32768, so sums may wrap at 16 bits."""
        samples = ptr16(batch)
        wave = ptr16(self._wave)
        phase = int(self._phase)
        pitch = int(self._pitch)
        count = int(self._count)
        fine_amplitude = int(self.amplitude) << 8
        slope = ((int(self._target) << 8) - fine_amplitude) // (count >> 2)
        end = index + count
        while index < end:
            fine_amplitude += slope
            height = fine_amplitude >> 8
            phase += pitch
            samples[index] += (wave[phase >> _WAVE_SHIFT & _WAVE_MASK] * height >> _DEPTH_BITS) - height
            phase += pitch
            samples[index + 1] += (wave[phase >> _WAVE_SHIFT & _WAVE_MASK] * height >> _DEPTH_BITS) - height
            phase += pitch
            samples[index + 2] += (wave[phase >> _WAVE_SHIFT & _WAVE_MASK] * height >> _DEPTH_BITS) - height
            phase += pitch
            samples[index + 3] += (wave[phase >> _WAVE_SHIFT & _WAVE_MASK] * height >> _DEPTH_BITS) - height
            index += 4
        self._phase = phase & ((1 << _PHASE_BITS) - 1)
        self.amplitude = self._target
