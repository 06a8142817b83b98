"""A screen on which the player rolls the ball."""

from micropython import const

from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game
    from marble.rules.physics import Ball
    from marble.rules.run import Run

_STILL_SPEED = const(512)  # 4 pixels a second


class Rolling(Scene):
    """A scene that steps a run by the tilt, sounds its knocks, and knows when the ball is at rest."""

    music = steers = True
    ball: "Ball"
    knock_gain = 1
    rest_steps = 12  # A ball that lies still for so long is at rest.

    def __init__(self, game: "Game", run: "Run") -> None:
        super().__init__(game)
        self.run = run
        self.ball = run.ball
        self._tilt = game.tilt
        self.can_pause = True  # To add it to the instance during play could allocate.
        self._still_steps = self.rest_steps

    def step(self) -> None:
        tilt, ball = self._tilt, self.ball
        self.run.step(tilt.x, tilt.y)
        if ball.impact:
            self.game.sound.knock(ball.impact * self.knock_gain)
        if -_STILL_SPEED <= ball.speed_x <= _STILL_SPEED and -_STILL_SPEED <= ball.speed_y <= _STILL_SPEED:
            if self._still_steps < self.rest_steps:
                self._still_steps += 1
            self.can_pause = self._still_steps == self.rest_steps
        elif self._still_steps:
            self._still_steps = 0
            self.can_pause = False

    def click_b(self) -> None:
        self.game.toggle_mute()

    def hold_b(self) -> None:
        self.game.set_flat()
        if not self.run.time_ms:  # Once the clock runs, this would be a brake.
            self.run.ball.speed_x = self.run.ball.speed_y = 0
