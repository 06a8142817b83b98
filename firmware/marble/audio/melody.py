"""The music. A note is synthesised when it is first heard, and kept for the next time while there is room.

A melody is `bytes`, four for each note: its pitch in eighths of a hertz (0 for a rest), then its
milliseconds. Each takes two bytes, low byte first. docs/tunes.md describes this stored format.
"""

import os

from micropython import const

from marble.assets import sounds
from marble.audio.voice import BATCH, MELODY_SHAPE, SAMPLES_A_MS, Voice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Player(Protocol):
        """What the mixer needs of its music. `Melody` is one."""

        samples: bytearray
        start: int
        end: int
        is_rest: bool

        def set_gain(self, gain: int) -> None: ...

        def advance(self) -> None: ...


_ROOM_BYTES = const(112_000)  # This holds every note of Classic's melody.
_MOST_KEPT = const(16)
_BATCH_BYTES = 2 * BATCH


def usual_melody() -> bytes:
    """Return the owner's own tune, or else Classic's melody."""
    try:
        os.stat("own")  # An import that fails would search the flash six times.
        from own.melody import NOTES  # type: ignore[import-not-found]
    except (OSError, ImportError):
        return sounds.MELODY
    return NOTES  # type: ignore[no-any-return]


class Melody:
    """A melody that is being played. `samples[start:end]` is the batch that it has reached."""

    def __init__(self, notes: bytes) -> None:
        self.samples = bytearray(_ROOM_BYTES + _BATCH_BYTES)  # The last batch is for notes that are not kept.
        self._voice = Voice(sounds.SOFT, MELODY_SHAPE)
        self._keys = [0] * _MOST_KEPT
        self._places = [0] * (_MOST_KEPT + 1)  # Each kept note starts at one, and the free room at the last.
        self.start = self.end = self._left = self._place = self._kept = 0
        self.is_rest = self._is_new = False
        self.choose(notes)

    def choose(self, notes: bytes) -> None:
        """Begin another melody. Call this in silence."""
        self._notes = notes
        self._next = 0
        self._forget()

    def set_gain(self, gain: int) -> None:
        """Set the loudness, which cuts the present note short. Call this in silence."""
        if gain != self._voice.gain:
            self._voice.gain = gain
            self._forget()

    def advance(self) -> None:
        if not self._left:
            self._begin_note()
        start, left = self._place, self._left
        end = start + (left if left < _BATCH_BYTES else _BATCH_BYTES)
        self.start, self.end, self._left = start, end, left - (end - start)
        if start != _ROOM_BYTES:
            self._place = end
        if self._is_new:
            self._voice.write(self.samples, start >> 1, end >> 1)

    def _forget(self) -> None:
        self._voice.amplitude = self._kept = self._left = 0

    def _begin_note(self) -> None:
        notes, at = self._notes, self._next
        self._next = (at + 4) % len(notes)
        pitch = notes[at] | notes[at + 1] << 8
        duration_ms = notes[at + 2] | notes[at + 3] << 8
        self.is_rest = not pitch
        self._left = 2 * SAMPLES_A_MS * duration_ms
        self._find(duration_ms << 16 | pitch)  # A note lasts 16 s at most, so this is a small integer.
        if self._is_new:
            self._voice.begin(pitch, duration_ms)

    def _find(self, key: int) -> None:
        """Set `_place` to where the note's samples lie, or are to be written."""
        index = 0
        while index < self._kept and self._keys[index] != key:
            index += 1
        self._place = self._places[index]
        self._is_new = index == self._kept
        if self._is_new and (index == _MOST_KEPT or self._place + self._left > _ROOM_BYTES):
            self._place = _ROOM_BYTES
        elif self._is_new:
            self._keys[index] = key
            self._kept += 1
            self._places[self._kept] = self._place + self._left
