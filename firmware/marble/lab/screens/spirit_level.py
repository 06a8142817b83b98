"""The spirit level, which hides the maze until the device is held level."""

from micropython import const

from marble.assets import lab as pictures
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.sprite import Sprite
from marble.display.text import BODY, SMALL, wrap
from marble.display.widgets import hints, stamp
from marble.lab.screens.between import Between
from marble.lab.trial import Steering
from marble.rules.physics import STEP_MS, length
from marble.text import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.game import Game
    from marble.lab.screens.flow import Lab

_LEVEL = const(48)  # This lean is under 4 degrees at the usual sensitivity.
_STEADY_MS = const(500)
_MIDDLE_X = const(54)
_MIDDLE_Y = const(66)
_REACH_PX = const(36)
_HALF_REACH = const(240)  # At this lean the dot is half way out. It moves less and less after that.
_TEXT_LEFT = const(110)


def when_level(lab: "Lab", release: "Callable[[], None]") -> None:
    """Call `release` now, or as soon as the device has been held level."""
    if _is_level(lab.game):
        release()
    else:
        lab.game.play(SpiritLevel(lab, release))


def _is_level(game: "Game") -> bool:
    return Steering.kind != "tilt" or length(game.tilt.x, game.tilt.y) <= _LEVEL


class SpiritLevel(Between):
    """A screen whose dot moves to the lower side, as the ball would."""

    steers = True

    def __init__(self, lab: "Lab", release: "Callable[[], None]") -> None:
        super().__init__(lab)
        self._release = release
        self._level_ms = 0
        self._dot = Sprite(pictures.LEVEL_DOT, colours.ACCENT)

    def draw(self) -> "Iterator[None]":
        canvas = self.game.screen.canvas
        self.game.bar.open(tr("The clock has not started"))
        radius = pictures.LEVEL[0] // 2
        stamp(canvas, pictures.LEVEL, _MIDDLE_X - radius, _MIDDLE_Y - radius, colours.FAINT)
        yield
        BODY.draw(canvas, tr("Hold it level"), _TEXT_LEFT, 26, colours.TEXT)
        lines = wrap(tr("Bring the dot into the ring to start."), WIDTH - _TEXT_LEFT - 4)
        for line, words in enumerate(lines):
            yield
            SMALL.draw(canvas, words, _TEXT_LEFT, 54 + line * 19, colours.FAINT)
        yield
        hints(canvas, ("A", tr("back")), ("hold B", tr("keep this angle")))
        self.game.screen.sprites.append(self._dot)

    def step(self) -> None:
        self._level_ms = self._level_ms + STEP_MS if _is_level(self.game) else 0

    def frame(self) -> None:
        if self._level_ms >= _STEADY_MS or Steering.kind != "tilt":
            self._release()
            self.game.scene.frame()
            return
        dot, tilt = self._dot, self.game.tilt
        scale = length(tilt.x, tilt.y) + _HALF_REACH
        dot.place(
            _MIDDLE_X - dot.width // 2 + _REACH_PX * tilt.x // scale,
            _MIDDLE_Y - dot.height // 2 + _REACH_PX * tilt.y // scale,
        )
        colour = colours.GOOD if self._level_ms else colours.ACCENT
        if colour != dot.colour:
            dot.colour, dot.changed = colour, True

    def click_a(self) -> None:
        self.lab.brief()

    def hold_b(self) -> None:
        self.game.set_flat()
