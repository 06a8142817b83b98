"""One voice of the synthesiser: it plays a score into blocks of samples."""

from array import array

import micropython
from micropython import const

from sticks3.speaker import BLOCK_SAMPLES, RATE_HZ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr16

    Score = tuple[tuple[int, int], ...]

FULL = const(256)  # the scale of gains and of the envelope

_PHASE_BITS = const(24)
_WAVE_BITS = const(10)  # a wave has 1024 entries
_DEPTH_BITS = const(12)  # which swing this many bits to each side of `_WAVE_ZERO`
_WAVE_ZERO = const(1 << _DEPTH_BITS)
_RELEASE_SAMPLES = const(768)


class Voice:
    """Its level only ever moves in straight ramps, down to nothing at each note's end, so it cannot click."""

    def __init__(self, wave: bytes, peak: int, decay: int, attack_samples: int) -> None:
        """`peak` is the largest sample at full gain; a note loses `decay` parts of `FULL` in each block."""
        self._wave = array("H", wave)
        self._peak = peak
        self._decay = decay
        self._attack = attack_samples
        self.gain = 0
        self.level = 0  # where the last ramp ended
        self.playing = False
        self.loops = False
        self._score: Score = ()
        self._note = self._phase = self._pitch = self._age = self._left = self._body = 0

    def play(self, score: "Score") -> None:
        self._score = score
        self._note = self._left = 0
        self.playing = True

    def add_to(self, block: bytearray) -> bool:
        """Mix the next block of the score into `block`. Returns whether that made any sound."""
        done = heard = 0
        while done < BLOCK_SAMPLES and (self._left or self._next_note()):
            count = min(BLOCK_SAMPLES - done, self._left)
            target = self._advance(count)
            if target or self.level:
                self._ramp(block, done, count, target)
                heard = 1
            done += count
        return heard > 0

    def _next_note(self) -> bool:
        if self._note == len(self._score):
            self._note = 0
            self.playing = self.loops
        if self.playing:
            hertz, milliseconds = self._score[self._note]
            self._note += 1
            self._pitch = (hertz << _PHASE_BITS - 8) // (RATE_HZ >> 8)
            self._left = milliseconds * (RATE_HZ // 1000)
            self._age = 0
            self._body = self._peak if hertz else 0
            if not self._attack:
                self.level = self._body * self.gain // FULL
                self._phase = 0
        return self.playing

    def _advance(self, count: int) -> int:
        """Move the envelope on, and return the level that it has reached."""
        self._age += count
        self._left -= count
        self._body -= self._body * self._decay * count // (FULL * BLOCK_SAMPLES)
        level = self._body * self.gain // FULL
        if self._age < self._attack:
            level = level * self._age // self._attack
        return level * self._left // _RELEASE_SAMPLES if self._left < _RELEASE_SAMPLES else level

    @micropython.viper
    def _ramp(self, block: object, index: int, count: int, target: int) -> object:
        """The voices' peaks add up to less than 32768, so sums are safely taken modulo 65536."""
        samples = ptr16(block)
        wave = ptr16(self._wave)
        phase = int(self._phase)
        pitch = int(self._pitch)
        level = int(self.level) << 8
        slope = ((target << 8) - level) // count
        end = index + count
        while index < end:
            phase = (phase + pitch) & ((1 << _PHASE_BITS) - 1)
            level += slope
            swing = (wave[phase >> (_PHASE_BITS - _WAVE_BITS)] - _WAVE_ZERO) * (level >> 8)
            samples[index] = (samples[index] + (swing >> _DEPTH_BITS)) & 0xFFFF
            index += 1
        self._phase = phase
        self.level = target
