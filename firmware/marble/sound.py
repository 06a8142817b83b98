"""Mixes the melody, the effects and the knocks, and keeps the speaker's ring full."""

import framebuf
from micropython import const

from marble import scores
from marble.assets import waves
from marble.physics import TOP_SPEED
from marble.voice import FULL, Voice
from sticks3.speaker import BLOCK_SAMPLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.voice import Score
    from sticks3.speaker import Speaker

_BLOCK_BYTES = 2 * BLOCK_SAMPLES
_QUEUED_BLOCKS = const(7)  # the speaker's ring, and the block that waits here
_VOLUMES = (32, 56, 100, 164, 256)
_HARDEST_HIT = TOP_SPEED * 3 // 4

QUICK_FADE = const(64)  # of `FULL`, in each block
SLOW_FADE = const(2)


class Sound:
    def __init__(self, speaker: "Speaker | None") -> None:
        """Without a speaker it is silent, and all else holds."""
        self._speaker = speaker
        self._melody = Voice(waves.SOFT, 10500, 7, 448)
        self._effect = Voice(waves.BELL, 11000, 10, 128)
        self._knock = Voice(waves.WOOD, 11000, 150, 0)
        self._melody.loops = True
        self._melody.play(scores.MELODY)
        self._block = bytearray(_BLOCK_BYTES)
        self._eraser = framebuf.FrameBuffer(
            self._block, BLOCK_SAMPLES, 1, framebuf.RGB565
        )  # fills at C speed
        self._sent = 0  # bytes of the block that the speaker has taken
        self._silent_blocks = _QUEUED_BLOCKS
        self._music_gain = self._effects_gain = self._fade = 0
        self.music_wanted = False
        self.fade_rate = QUICK_FADE

    def set_volume(self, volume: int, music: bool, effects: bool) -> None:
        self._music_gain = _VOLUMES[volume - 1] if music else 0
        self._effects_gain = _VOLUMES[volume - 1] if effects else 0
        self._effect.gain = self._effects_gain
        self._knock.gain = min(self._knock.gain, self._effects_gain)

    def play(self, score: "Score", volume: int = 0) -> None:
        """Play an effect. With a `volume` it is a test tone, which plays whatever the settings say."""
        self._effect.gain = _VOLUMES[volume - 1] if volume else self._effects_gain
        if self._speaker and self._effect.gain:
            self._effect.play(score)

    def knock(self, impact: int) -> None:
        """As loud as the hit was hard. A softer one does not cut short a knock that is still ringing."""
        gain = self._effects_gain * min(impact, _HARDEST_HIT) // _HARDEST_HIT
        voice = self._knock
        if self._speaker and gain and (gain * 32 > voice.level or not voice.playing):
            voice.gain = gain
            voice.play(scores.KNOCK)
            if not self._sent and voice.add_to(self._block):  # into the waiting block: 8 ms sooner
                self._silent_blocks = 0

    def is_quiet(self) -> bool:
        """Whether the speaker has played out all that was audible, so that a stall would not be heard."""
        return self._silent_blocks >= _QUEUED_BLOCKS and not (self._effect.playing and self._effect.gain)

    def feed(self) -> None:
        """Call at least every 15 ms."""
        speaker = self._speaker
        if speaker is None:
            return
        for _ in range(_QUEUED_BLOCKS):
            self._sent += speaker.write(self._block, self._sent, _BLOCK_BYTES - self._sent)
            if self._sent < _BLOCK_BYTES:
                return
            self._sent = 0
            self._mix()

    def _mix(self) -> None:
        if not self._silent_blocks:
            self._eraser.fill(0)
        heard = self._mix_melody()
        if self._effect.playing:
            heard |= self._effect.add_to(self._block)
        if self._knock.playing:
            heard |= self._knock.add_to(self._block)
        self._silent_blocks = 0 if heard else min(_QUEUED_BLOCKS, self._silent_blocks + 1)

    def _mix_melody(self) -> bool:
        melody = self._melody
        if self.music_wanted:
            self._fade = min(FULL, self._fade + QUICK_FADE)
        else:
            self._fade = max(0, self._fade - self.fade_rate)
        melody.gain = self._music_gain * self._fade // FULL
        return bool(melody.gain or melody.level) and melody.add_to(self._block)
