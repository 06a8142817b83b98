"""Tilt set-up, which learns from three poses which way the sensor's axes point."""

from micropython import const

from marble.assets.settings_pictures import POSES
from marble.display import colours
from marble.display.ball_sprite import Marble
from marble.display.screen import WIDTH
from marble.display.text import BODY, SMALL
from marble.display.widgets import hints, stamp
from marble.display.woodwork import WALNUT, Painter
from marble.rules.arena import WALL, Arena
from marble.rules.physics import ONE_G, STEP_MS, Ball
from marble.rules.tilt import Tilt, pose, strongest_axis
from marble.text import later, tr
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.game import Game

_PROMPTS = (
    (later("Hold it flat"), later("with the screen facing up")),
    (later("Tilt right"), later("Lower the right-hand end")),
    (later("Tilt towards you"), later("Lower the edge nearest you")),
)
_CLEAR_TILT = ONE_G * 3 // 10
_STEADY_MS = const(320)
_TRAY_LEFT = const(42)
_TRAY_TOP = const(43)


def _tray(width: int, height: int) -> Arena:
    wall = bytes([WALL])
    inner_row = wall + bytes(width - 2) + wall
    return Arena(width, height, bytearray(wall * width + inner_row * (height - 2) + wall * width))


class TiltSetup(Scene):
    steers = True

    def __init__(self, game: "Game", back: "Callable[[], None]") -> None:
        super().__init__(game)
        self._back = back
        self._found: list[int] = []  # signed axes: up, right, down
        self._flat = [0, 0, 0]
        self._candidate = self._steady_ms = 0
        self._tilt = Tilt()
        self._ball = Ball(_tray(19, 9), 3 * 19 + 9)
        self._sprite = Marble(game.preferences.material(), self._tilt, _TRAY_LEFT, _TRAY_TOP)

    def draw(self) -> "Iterator[None]":
        game, stage = self.game, len(self._found)
        canvas = game.screen.canvas
        game.bar.open(tr("Tilt set-up"))
        if stage == len(_PROMPTS):
            BODY.centre(canvas, tr("Does it roll downhill?"), WIDTH // 2, 17, colours.TEXT)
            yield from Painter(canvas, self._ball.arena, WALNUT, _TRAY_LEFT, _TRAY_TOP).paint()
            game.screen.sprites.append(self._sprite)
            hints(canvas, ("A", tr("yes, keep it")), ("B", tr("try again")))
            return
        BODY.centre(canvas, tr(_PROMPTS[stage][0]), WIDTH // 2, 20, colours.TEXT)
        stamp(canvas, POSES, (WIDTH - POSES[0]) // 2, 46, colours.ACCENT, stage)
        SMALL.centre(canvas, tr(_PROMPTS[stage][1]), WIDTH // 2, 95, colours.FAINT)
        confirm = [] if stage else [("A", tr("it is flat"))]
        hints(canvas, *confirm, ("hold A", tr("back")))

    def step(self) -> None:
        self.game.controls.sense_all()
        if len(self._found) == len(_PROMPTS):
            self._tilt.update(self.game.controls.counts)
            self._ball.step(self._tilt.x, self._tilt.y)
        elif self._found:
            self._watch()

    def frame(self) -> None:
        self._sprite.roll_to(self._ball.x, self._ball.y)

    def click_a(self) -> None:
        if len(self._found) == len(_PROMPTS):
            self.game.change("level", None)
            self.game.change("axes", self._axes())
            self.game.forget_pose()
            self._back()
        elif not self._found:
            flat = pose(self.game.controls.counts)
            if flat:
                self._flat = flat
                self._learn(strongest_axis(flat))

    def click_b(self) -> None:
        self._found.clear()
        self.game.show(self)

    def hold_a(self) -> None:
        self._back()

    def _watch(self) -> None:
        """Wait for a clear, steady tilt along an axis that has no meaning yet."""
        now = pose(self.game.controls.counts) or self._flat
        change = [now[index] - self._flat[index] for index in range(3)]
        for axis in self._found:
            change[abs(axis) - 1] = 0
        axis = strongest_axis(change)
        steady = axis == self._candidate and abs(change[abs(axis) - 1]) > _CLEAR_TILT
        self._candidate, self._steady_ms = axis, self._steady_ms + STEP_MS if steady else 0
        if self._steady_ms >= _STEADY_MS:
            self._learn(axis)

    def _learn(self, axis: int) -> None:
        self._found.append(axis)
        self._steady_ms = 0
        if len(self._found) == len(_PROMPTS):
            save = self.game.save
            self._tilt.configure(self._axes(), None, save.flip, save.sensitivity)
        self.game.show(self)

    def _axes(self) -> "list[int]":
        """Return the axes as they are saved: for the screen when it is not flipped."""
        up, right, down = self._found
        return [-right, -down, up] if self.game.save.flip else [right, down, up]
