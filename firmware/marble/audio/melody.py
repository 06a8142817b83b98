"""The melody. It has only seven different notes, so each is synthesised when first heard, and then kept."""

import framebuf

from marble.assets import waves
from marble.audio import tunes
from marble.audio.voice import BATCH, Voice
from sticks3.speaker import RATE_HZ


class _Note:
    def __init__(self, hertz: int, duration_ms: int) -> None:
        self.tune = ((hertz, duration_ms),)
        self.is_rest = not hertz
        self.size = 2 * duration_ms * RATE_HZ // 1000
        self.samples = bytearray(self.size)
        self.is_made = False

    def erase(self) -> None:
        framebuf.FrameBuffer(self.samples, self.size, 1, framebuf.GS8).fill(0)  # in place, at C speed
        self.is_made = False


class Melody:
    """`note.samples[start:end]` is the batch that it has reached."""

    def __init__(self) -> None:
        notes = {note: _Note(*note) for note in set(tunes.MELODY)}
        self._notes = [notes[note] for note in tunes.MELODY]
        self._voice = Voice(waves.SOFT, 10500, 14, 512)
        self._index = self.start = self.end = 0
        self.note = self._notes[0]

    def set_gain(self, gain: int) -> None:
        """Call in silence: a new gain begins the note again."""
        if gain != self._voice.gain:
            for note in self._notes:
                if note.is_made or note is self.note:
                    note.erase()
            self._voice.gain = gain
            self._voice.amplitude = self.end = 0

    def advance(self) -> None:
        note = self.note
        if self.end == note.size:
            note.is_made = True
            self._index = (self._index + 1) % len(self._notes)
            note = self.note = self._notes[self._index]
            self.end = 0
        self.start = self.end
        self.end = self.start + 2 * BATCH if self.start + 2 * BATCH < note.size else note.size
        if not note.is_made:
            if not self.start:
                self._voice.play(note.tune)
            self._voice.add_to(note.samples, self.start >> 1, self.end >> 1)
