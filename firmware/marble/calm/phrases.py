"""Calm's music as notes: short, slow phrases with long rests between them.

A pitch is in eighths of a hertz, as in a stored melody.
"""

from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Random

FULL_STRENGTH = const(256)
_CLOSING_NOTES = const(3)
_SHORTEST_REST_MS = const(4500)
_LONGEST_REST_MS = const(10_000)
_HIGHEST_PITCH = const(2100 * 8)  # A higher tune is shrill, and the chimes' sample rate is too low for it.
_SAMPLED_NOTES = const(32)  # The first so many give a tune's pace.

# The five notes of Classic's melody, from the G below its home note C to the E two octaves up.
_SCALE = tuple(hertz * 8 for hertz in (392, 440, 523, 587, 659, 784, 880, 1047, 1175, 1319))
_HOMES = (2, 7)
_FIGURES = ((0, 1, 2, 1), (0, 2, 3, 2), (0, 2, 3, 2, 0), (2, 1, 0, 1), (3, 2, 0))  # the melody's, and turned
_STEPS = (-2, -1, -1, -1, 1, 1, 2)
_BEATS = (2, 2, 2, 3, 4, 4, 6)


class Phrases:
    """After each `advance`, a note of `pitch` and `strength` begins, and the next follows in `wait_ms`."""

    def __init__(self, random: "Random") -> None:
        self._random = random
        self.pitch = self.strength = self.wait_ms = 0
        self._beat_ms = self._length = self._sung = 0
        self._is_closing = False

    def is_resting(self) -> bool:
        return self._sung == self._length

    def close(self) -> None:
        """End the phrase on the home note. In a rest, this makes a phrase of its own."""
        if self.is_resting():
            self._begin()
        elif self._is_closing:
            return
        self._is_closing = True
        self._length = self._sung + _CLOSING_NOTES - self._random.below(2)

    def advance(self) -> None:
        random = self._random
        if self.is_resting():
            self._begin()
        self._sung += 1
        left = self._length - self._sung
        self._choose_note(left)
        # A phrase swells towards its middle, and slows at its end.
        self.strength = FULL_STRENGTH - 28 * (3 - min(self._sung, left + 1, 3)) - random.below(40)
        self.wait_ms += random.below(48) + (self.wait_ms >> 2 if left == 1 else 0)
        if not left:
            self.wait_ms = _SHORTEST_REST_MS + random.below(_LONGEST_REST_MS - _SHORTEST_REST_MS)

    def _begin(self) -> None:
        self._is_closing = False
        self._sung = 0
        self._length = 4 + self._random.below(5)
        self._beat_ms = 210 + self._random.below(70)

    def _choose_note(self, left: int) -> None:
        """Set `pitch` and `wait_ms`, for a note that so many more will follow in its phrase."""
        raise NotImplementedError


class Variations(Phrases):
    """Phrases that open with a figure of Classic's melody, at any height, and then wander."""

    def __init__(self, random: "Random") -> None:
        super().__init__(random)
        self._figure: tuple[int, ...] = ()
        self._base = self._degree = _HOMES[0]

    def _choose_note(self, left: int) -> None:
        random = self._random
        if self._is_closing:
            home = _HOMES[self._degree > 4]
            self._degree = home + (left if self._degree > home else -left)
        else:
            self._degree = self._wander()
        self.pitch = _SCALE[self._degree]
        self.wait_ms = self._beat_ms * _BEATS[random.below(3 if self._is_closing else len(_BEATS))]

    def _wander(self) -> int:
        random = self._random
        if self._sung == 1:
            self._figure, self._base = _FIGURES[random.below(len(_FIGURES))], random.below(len(_SCALE) - 3)
        if self._sung == 1 or (self._sung <= len(self._figure) and random.below(4)):
            return self._base + self._figure[self._sung - 1]
        step = _STEPS[random.below(len(_STEPS))]
        return self._degree + (step if 0 <= self._degree + step < len(_SCALE) else -step)


class OwnTune(Phrases):
    """The owner's tune, in order and in its own rhythm, a phrase at a time. Its last notes close a phrase."""

    def __init__(self, random: "Random", notes: bytes) -> None:
        """Take a stored melody. It may have thousands of notes, so each is read when it is played."""
        super().__init__(random)
        self._notes = notes
        self._sounding = [at for at in range(0, len(notes), 4) if notes[at] or notes[at + 1]]
        lengths = sorted(self._length_ms(index) for index in range(min(len(self._sounding), _SAMPLED_NOTES)))
        self._usual_ms = lengths[len(lengths) // 2]
        highest = max(notes[at + 1] for at in self._sounding) << 8
        self._octaves_down = self._next = 0
        while highest >> self._octaves_down > _HIGHEST_PITCH:
            self._octaves_down += 1

    def _choose_note(self, left: int) -> None:
        count = len(self._sounding)
        index = (-1 - left) % count if self._is_closing else self._next
        self.pitch = self._word(self._sounding[index]) >> self._octaves_down
        self.wait_ms = self._beat_ms * max(3, min(self._length_ms(index) * 5 // self._usual_ms, 12)) // 2
        if not self._is_closing:
            self._next = (index + 1) % count

    def _length_ms(self, index: int) -> int:
        """Return a note's length, with that of a rest after it."""
        at = self._sounding[index]
        after = (at + 4) % len(self._notes)
        return self._word(at + 2) + (0 if self._word(after) else self._word(after + 2))

    def _word(self, at: int) -> int:
        return self._notes[at] | self._notes[at + 1] << 8
