"""One voice of the synthesiser. It writes notes into blocks of samples."""

from array import array

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr16

    Tune = tuple[tuple[int, int], ...]

FULL = const(256)  # the scale of gains
BATCH = const(512)  # So many samples are mixed at one go: two of the speaker's blocks.
SAMPLES_A_MS = const(32)
HERTZ = const(8)  # A pitch is counted in eighths of a hertz.

# The largest sample at full gain, the parts of `FULL` that a note loses in a batch, and samples of attack.
MELODY_SHAPE = (19800, 14, 512)
EFFECT_SHAPE = (19800, 20, 128)
KNOCK_SHAPE = (12000, 212, 0)

_PHASE_BITS = const(24)
_WAVE_SHIFT = const(_PHASE_BITS - 10)  # A wave has 1024 entries,
_WAVE_MASK = const(1023)
_DEPTH_BITS = const(12)  # which swing to each side of 2**12 by as much.
_RELEASE_SAMPLES = const(768)


class Voice:
    """A voice. Its amplitude moves in straight ramps, to zero at the end of a note, so it cannot click."""

    def __init__(self, wave: bytes, shape: "tuple[int, int, int]") -> None:
        self._wave = array("H", wave)
        self._peak, self._decay, self._attack = shape
        self.gain = 0
        self.amplitude = 0  # The last ramp ended here.
        self.playing = False
        self._tune: Tune = ()
        self._note = self._phase = self._phase_step = self._body = self._target = 0
        self._age = self._left = self._count = 0  # Samples: of the note so far, to come, and in this ramp.

    def play(self, tune: "Tune") -> None:
        self._tune = tune
        self._note = self._left = 0
        self.playing = True

    def begin(self, pitch: int, duration_ms: int) -> None:
        """Start a single note. A pitch of 0 is a rest."""
        self._phase_step = (pitch << _PHASE_BITS - 11) // 125  # `HERTZ` times the sample rate is 125 << 11.
        self._left = duration_ms * SAMPLES_A_MS
        self._age = 0
        self._body = self._peak if pitch else 0
        if not self._attack:
            self.amplitude = self._body * self.gain // FULL
            self._phase = 0

    def write(self, samples: bytearray, start: int, end: int) -> int:
        """Write the next samples, a batch at most, and return the index after the last."""
        while start < end and (self._left or self._next_note()):
            self._count = end - start if end - start < self._left else self._left
            self._advance()
            self._ramp(start, self._phase, samples)
            start += self._count
        return start

    def _next_note(self) -> bool:
        self.playing = self._note < len(self._tune)
        if self.playing:
            hertz, duration_ms = self._tune[self._note]
            self._note += 1
            self.begin(hertz * HERTZ, duration_ms)
        return self.playing

    def _advance(self) -> None:
        """Begin the envelope's next straight stretch, which ends at `_target`."""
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

    @micropython.viper
    def _ramp(self, index: int, phase: int, batch: object) -> object:
        """Write samples, and change the amplitude after every four. The busiest arguments come first."""
        samples = ptr16(batch)
        wave = ptr16(self._wave)
        step = int(self._phase_step)
        count = int(self._count)
        fine_amplitude = int(self.amplitude) << 8
        slope = ((int(self._target) << 8) - fine_amplitude) // (count >> 2)
        end = index + count
        while index < end:
            fine_amplitude += slope
            height = fine_amplitude >> 8
            phase = phase + step & (1 << _PHASE_BITS) - 1
            samples[index] = (wave[phase >> _WAVE_SHIFT] * height >> _DEPTH_BITS) - height
            phase += step
            samples[index + 1] = (wave[phase >> _WAVE_SHIFT & _WAVE_MASK] * height >> _DEPTH_BITS) - height
            phase += step
            samples[index + 2] = (wave[phase >> _WAVE_SHIFT & _WAVE_MASK] * height >> _DEPTH_BITS) - height
            phase += step
            samples[index + 3] = (wave[phase >> _WAVE_SHIFT & _WAVE_MASK] * height >> _DEPTH_BITS) - height
            index += 4
        self._phase = phase
        self.amplitude = self._target
