"""The mixer, which adds up the melody, the rolling, the effects and the knocks, and feeds the speaker."""

import micropython
from micropython import const

from marble.assets import sounds
from marble.audio import floors
from marble.audio.amplifier import Amplifier
from marble.audio.melody import Melody, usual_melody
from marble.audio.rolling import RollingSound
from marble.audio.voice import BATCH, EFFECT_SHAPE, FULL, KNOCK_SHAPE, Voice
from marble.rules.physics import TOP_SPEED
from sticks3.speaker import RING_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.audio.melody import Player
    from marble.audio.voice import Tune
    from marble.rules.physics import Ball
    from marble.viper import object, ptr16
    from sticks3.speaker import Speaker

_MOST_BATCHES = const(6)  # in one feed: enough to fill an empty ring
_QUEUED_BYTES = RING_BYTES + 2 * BATCH
_SILENCE = bytes(2 * BATCH)
_VOLUMES = (62, 88, 125, 180, 256)  # 3 dB apart
_KNOCK_HZ = const(700)
_KNOCK_MS = const(48)
_UNDER_EFFECT = const(128)  # The melody is this loud while an effect plays.
_HARDEST_HIT = TOP_SPEED * 3 // 4

QUICK_FADE = const(128)  # of `FULL`, in each batch
SLOW_FADE = const(4)


class Sound:
    """All that is heard. The melody's samples are copied only if they must be faded or added to."""

    def __init__(self, speaker: "Speaker | None") -> None:
        """Set up the mixer. Without a speaker every call still works, and nothing is heard."""
        self._amplifier = None if speaker is None else Amplifier(speaker)
        self._usual_notes = usual_melody()
        self._loop = Melody(self._usual_notes)
        self._melody: Player = self._loop
        self._wanted: bytes | Player = self._usual_notes
        self._chosen: object = self._wanted  # what `_melody` plays, until it has faded out for `_wanted`
        self._music_gain = 0
        self._rolling = RollingSound()
        self._effect = Voice(sounds.BELL, EFFECT_SHAPE)
        self._knock = Voice(sounds.WOOD, KNOCK_SHAPE)
        self._knock_tune = ((_KNOCK_HZ, _KNOCK_MS),)
        self._solo = bytearray(2 * BATCH)  # One voice writes here, to be added to the mixture.
        self._mixture = bytearray(2 * BATCH)
        self._batch: bytes | bytearray = _SILENCE  # of which `_start` to `_end` waits for the speaker
        self._start = self._end = 0
        self._silent_bytes = _QUEUED_BYTES
        self._effects_gain = self._fade = 0
        self._knock_is_new = self._has_knock = self.music_wanted = False
        self.fade_rate = QUICK_FADE

    def set_volume(self, volume: int, effects: bool) -> None:
        self._music_gain = _VOLUMES[volume - 1]
        self._melody.set_gain(self._music_gain)
        self._effects_gain = self._effect.gain = self._music_gain if effects else 0
        self._knock.gain = min(self._knock.gain, self._effects_gain)
        self._rolling.gain = self._effects_gain if self._amplifier is not None else 0

    def set_melody(self, melody: "bytes | Player | None") -> None:
        """Fade the music out, and begin these notes or this player. None stands for the usual melody."""
        self._wanted = melody or self._usual_notes

    def follow(self, ball: "Ball | None", floor: "tuple[int, int, int]", material: str) -> None:
        """Let this ball be heard when it rolls."""
        rolling = self._rolling
        rolling.ball, rolling.floor = ball, floor
        rolling.ball_pitch = floors.BALL_PITCHES.get(material, FULL)
        self._knock_tune = ((_KNOCK_HZ * rolling.ball_pitch // FULL, _KNOCK_MS),)

    def play(self, tune: "Tune", volume: int = 0) -> None:
        """Play an effect. With a `volume` it is a test tone, which plays whatever the settings say."""
        self._effect.gain = _VOLUMES[volume - 1] if volume else self._effects_gain
        if self._amplifier is not None and self._effect.gain:
            self._effect.play(tune)

    def knock(self, impact: int) -> None:
        """Play a knock, as loud as the hit was hard. It does not cut short a louder one."""
        gain = self._effects_gain * impact // _HARDEST_HIT if impact < _HARDEST_HIT else self._effects_gain
        voice = self._knock
        if gain and self._amplifier is not None and (gain * 32 > voice.amplitude or not voice.playing):
            if gain > voice.gain or not self._knock_is_new:
                voice.gain = gain
            voice.play(self._knock_tune)
            self._knock_is_new = True

    def is_quiet(self) -> bool:
        """Return whether all that was audible has been played, so that a stall would not be heard."""
        effect = self._effect
        return self._silent_bytes >= _QUEUED_BYTES and not (effect.playing and effect.gain)

    def rest(self, elapsed_ms: int, muted: bool) -> None:
        """Let the amplifier save power in silence. Call this a few times a second."""
        if self._amplifier is not None:
            self._amplifier.rest(elapsed_ms, self.is_quiet(), muted)

    def resume(self) -> None:
        """Fill the speaker's ring again after a stall in silence. Its first block may be cut short."""
        self._batch, self._start, self._end = _SILENCE, 0, 2 * BATCH
        self.feed()

    def feed(self) -> None:
        """Fill the speaker's ring. Call this at least every 15 ms."""
        if self._knock_is_new and not self._has_knock:  # it joins the waiting batch: up to 16 ms sooner
            self._add_knock()
        batches, amplifier = _MOST_BATCHES, self._amplifier
        while batches and amplifier is not None:
            if not (amplifier.is_ready or self._silent_bytes or amplifier.wake()):
                return
            self._start += amplifier.speaker.write(self._batch, self._start, self._end - self._start)
            if self._start < self._end:
                return
            self._mix()
            batches -= 1

    @micropython.native  # As bytecode, it would take its frame from the heap.
    def _mix(self) -> None:
        self._has_knock = False
        melody, has_effect = self._melody, self._effect.playing
        wanted = FULL if self.music_wanted and self._chosen is self._wanted else 0
        before = after = self._fade
        if before != wanted or not before or has_effect:
            self._fade_towards(_UNDER_EFFECT if wanted and has_effect else wanted)
            after = self._fade
        if before or after:
            melody.advance()
            self._batch, self._start, self._end = melody.samples, melody.start, melody.end
            if not before == after == FULL:
                self._copy(before, after)
        else:
            self._batch, self._start, self._end = _SILENCE, 0, 2 * BATCH
        if (before or after) and not melody.is_rest:
            self._silent_bytes = 0
        elif self._silent_bytes < _QUEUED_BYTES:
            self._silent_bytes += self._end - self._start
        if self._rolling.listen():
            self._rolling.add(self._start >> 1, 0, self._end >> 1, self._batch, self._mixture)
            self._batch, self._start, self._end = self._mixture, 0, self._end - self._start
            self._silent_bytes = 0
        if has_effect:
            self._add(self._effect)
        if self._knock.playing:
            self._add_knock()

    def _fade_towards(self, wanted: int) -> None:
        if not self._fade and self._chosen is not self._wanted:
            self._choose(self._wanted)
        elif self._fade < wanted:
            self._fade = min(wanted, self._fade + QUICK_FADE)
        elif self._fade > wanted:
            self._fade = max(wanted, self._fade - self.fade_rate)

    def _choose(self, melody: "bytes | Player") -> None:
        self._chosen = melody
        if isinstance(melody, bytes):
            self._loop.choose(melody)
            melody = self._loop
        self._melody = melody
        melody.set_gain(self._music_gain)

    def _add_knock(self) -> None:
        """Add the knock to this batch, if one is ringing."""
        self._has_knock = True
        self._knock_is_new = False
        self._add(self._knock)

    def _add(self, voice: Voice) -> None:
        if self._batch is not self._mixture:
            self._copy(FULL, FULL)
        self._add_solo(voice.write(self._solo, self._start >> 1, self._end >> 1))
        if voice.gain:
            self._silent_bytes = 0

    @micropython.viper
    def _add_solo(self, end: int) -> object:
        """Add an effect to the batch. The sum is cut at the largest sample, which is played at -6 dB."""
        into = ptr16(self._mixture)
        solo = ptr16(self._solo)
        index = int(self._start) >> 1
        while index < end:
            total = (into[index] ^ 0x8000) + (solo[index] ^ 0x8000) - 0x10000
            if total > 32767:
                total = 32767
            elif total < -32767:
                total = -32767
            into[index] = total
            index += 1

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
