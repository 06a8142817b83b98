"""The sound of a rolling ball: a soft noise that grows louder and higher with the speed."""

import micropython
from micropython import const

from marble.assets import sounds
from marble.audio import floors
from marble.audio.voice import MELODY_SHAPE
from marble.rules.physics import PIXEL, WOOD_DRAG, length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.rules.physics import Ball
    from marble.viper import object, ptr8, ptr16

_PEAK = const(9000)
_HEADROOM = 32767 - MELODY_SHAPE[0]  # A louder tick could make a sample wrap round.
_LOUDEST_SPEED = 3 * PIXEL // 2
_QUIET_PACE = const(12)  # A ball that only creeps is silent, so that the game can save.
_NOISE_MASK = const(4095)
_PHASE_BITS = const(8)


class RollingSound:
    """The noise of one ball. It reads the ball's speed once for each batch of samples."""

    def __init__(self) -> None:
        self.ball: Ball | None = None
        self.floor = floors.WOOD
        self.gain = 0
        self.ball_pitch = 256
        self._place = self._cell = self._phase = self._step = self._value = 0
        self._before = self._amplitude = 0  # The next batch begins at the one, and ends at the other.

    def listen(self) -> bool:
        """Follow the ball, and return whether it is heard in the next batch."""
        ball = self.ball
        self._before = before = self._amplitude
        place = ball.x + ball.y * 3 if self.gain and ball is not None else self._place
        if place == self._place:  # A ball under a menu or a dimmed screen has a speed, but does not move.
            self._amplitude = before >> 2
        else:
            self._place = place
            self._follow(ball, place)
        return self._before + self._amplitude > 16

    @micropython.viper
    def _follow(self, ball: object, place: int) -> object:
        slip = int(WOOD_DRAG) - int(ball.drag)
        pitch, loudness, tick = floors.ICE if slip > 0 else floors.SAND if slip < 0 else self.floor
        pace = int(length(ball.speed_x, ball.speed_y)) * 256 // int(_LOUDEST_SPEED)
        pace = 0 if pace < _QUIET_PACE else 256 if pace > 256 else pace
        # The noise repeats, and this uneven step hides that.
        self._step = int(pitch) * int(self.ball_pitch) * (400 + pace + (place & 63)) >> 16
        pace = pace * int(self.gain) * _PEAK >> 16
        before = int(self._before)
        self._amplitude = before + (pace * int(loudness) >> 8) >> 1
        if ball.cell != self._cell:
            self._cell = ball.cell
            self._before = min(_HEADROOM, before + (pace * int(tick) >> 7))

    @micropython.viper
    def add(self, read: int, write: int, end: int, source: object, target: object) -> object:
        """Add the noise to the samples of `source` from `read` to `end`, and put the sum in `target`."""
        out_of = ptr16(source)
        into = ptr16(target)
        noise = ptr8(sounds.NOISE)
        phase = int(self._phase)
        step = int(self._step)
        amplitude = int(self._before) << 8
        slope = ((int(self._amplitude) << 8) - amplitude) // (end - read >> 2)
        value = int(self._value)
        while read < end:  # One value serves four samples, of which the first two ease into it.
            amplitude += slope
            phase += step
            between = value
            value = (noise[phase >> _PHASE_BITS & _NOISE_MASK] - 128) * amplitude >> 15
            between = between + value >> 1
            into[write] = out_of[read] + between
            into[write + 1] = out_of[read + 1] + between
            into[write + 2] = out_of[read + 2] + value
            into[write + 3] = out_of[read + 3] + value
            read += 4
            write += 4
        self._value = value
        self._phase = phase & ((_NOISE_MASK + 1 << _PHASE_BITS) - 1)
