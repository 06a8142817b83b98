"""Mixes the melody, the effects and the knocks, and keeps the speaker's ring full."""

import micropython
from micropython import const

from marble.assets import waves
from marble.audio import tunes
from marble.audio.melody import Melody
from marble.audio.voice import BATCH, FULL, Voice
from marble.rules.physics import TOP_SPEED
from sticks3.speaker import RING_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.audio.voice import Tune
    from marble.viper import object, ptr16
    from sticks3.speaker import Speaker

_MOST_BATCHES = const(6)  # in one feed: enough to fill an empty ring
_QUEUED_BYTES = RING_BYTES + 2 * BATCH
_SILENCE = bytes(2 * BATCH)
_VOLUMES = (32, 56, 100, 164, 256)
_HARDEST_HIT = TOP_SPEED * 3 // 4

QUICK_FADE = const(128)  # of `FULL`, in each batch
SLOW_FADE = const(4)


class Sound:
    """The melody alone goes to the speaker from where it lies. To be faded or added to, it is copied."""

    def __init__(self, speaker: "Speaker | None") -> None:
        """Without a speaker it is silent, and all else holds."""
        self._speaker = speaker
        self._melody = Melody()
        self._effect = Voice(waves.BELL, 11000, 20, 128)
        self._knock = Voice(waves.WOOD, 11000, 212, 0)
        self._mixture = bytearray(2 * BATCH)
        self._batch: bytes | bytearray = _SILENCE  # of which `_start` to `_end` waits for the speaker
        self._start = self._end = 0
        self._silent_bytes = _QUEUED_BYTES
        self._effects_gain = self._fade = 0
        self._knock_is_new = self._has_knock = self.music_wanted = False
        self.fade_rate = QUICK_FADE

    def set_volume(self, volume: int, effects: bool) -> None:
        self._melody.set_gain(_VOLUMES[volume - 1])
        self._effects_gain = self._effect.gain = _VOLUMES[volume - 1] if effects else 0
        self._knock.gain = min(self._knock.gain, self._effects_gain)

    def play(self, tune: "Tune", volume: int = 0) -> None:
        """Play an effect. With a `volume` it is a test tone, which plays whatever the settings say."""
        self._effect.gain = _VOLUMES[volume - 1] if volume else self._effects_gain
        if self._speaker is not None and self._effect.gain:
            self._effect.play(tune)

    def knock(self, impact: int) -> None:
        """As loud as the hit was hard. A softer one does not cut short a knock that is still ringing."""
        gain = self._effects_gain * impact // _HARDEST_HIT if impact < _HARDEST_HIT else self._effects_gain
        voice = self._knock
        if gain and self._speaker is not None and (gain * 32 > voice.amplitude or not voice.playing):
            voice.gain = voice.gain if self._knock_is_new and voice.gain > gain else gain
            voice.play(tunes.KNOCK)
            self._knock_is_new = True

    def is_quiet(self) -> bool:
        """Whether the speaker has played out all that was audible, so that a stall would not be heard."""
        effect = self._effect
        return self._silent_bytes >= _QUEUED_BYTES and not (effect.playing and effect.gain)

    def resume(self) -> None:
        """After a stall in silence. The ring has run dry, and its first block may be cut short."""
        self._batch, self._start, self._end = _SILENCE, 0, 2 * BATCH
        self.feed()

    def feed(self, batches: int = _MOST_BATCHES) -> None:
        """Call at least every 15 ms. One batch is enough to gain on the speaker, 8 ms after the last call."""
        if self._knock_is_new and not self._has_knock:  # it joins the waiting batch: up to 16 ms sooner
            if self._batch is not self._mixture:
                self._copy(FULL, FULL)
            self._add_knock()
        while batches and self._speaker is not None:
            self._start += self._speaker.write(self._batch, self._start, self._end - self._start)
            if self._start < self._end:
                return
            self._mix()
            batches -= 1

    def _mix(self) -> None:
        self._has_knock = False
        before = self._fade
        if before != (FULL if self.music_wanted else 0):
            self._fade = max(0, min(FULL, before + (QUICK_FADE if self.music_wanted else -self.fade_rate)))
        melody = self._melody
        if before or self._fade:
            melody.advance()
            self._batch, self._start, self._end = melody.note.samples, melody.start, melody.end
        else:
            self._batch, self._start, self._end = _SILENCE, 0, 2 * BATCH
        if self._batch is not _SILENCE and not melody.note.is_rest:
            self._silent_bytes = 0
        elif self._silent_bytes < _QUEUED_BYTES:
            self._silent_bytes += self._end - self._start
        if before != self._fade or self._effect.playing or self._knock.playing:
            self._copy(before, self._fade)
            self._add(self._effect)
            self._add_knock()

    def _add_knock(self) -> None:
        """A batch gets no more than one, or their sum could overflow."""
        self._has_knock = self._knock.playing
        self._knock_is_new = False
        self._add(self._knock)

    def _add(self, voice: Voice) -> None:
        if voice.playing and voice.add_to(self._mixture, self._start >> 1, self._end >> 1):
            self._silent_bytes = 0

    @micropython.viper
    def _copy(self, first_gain: int, last_gain: int) -> object:
        """Move what waits to the start of `_mixture`, with its gain going from the first to the last."""
        into = ptr16(self._mixture)
        out_of = ptr16(self._batch)
        start = int(self._start) >> 1
        count = (int(self._end) >> 1) - start
        gain = first_gain << 16
        slope = ((last_gain << 16) - gain) // (count + 1)
        index = 0
        while index < count:
            gain += slope
            into[index] = ((out_of[start + index] ^ 0x8000) - 0x8000) * (gain >> 12) >> 12
            index += 1
        self._batch = self._mixture
        self._start = 0
        self._end = count << 1
