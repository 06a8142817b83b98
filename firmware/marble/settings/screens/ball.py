"""The choice among the balls that medals and gems have earned."""

from marble.display import colours
from marble.display.ball_sprite import Marble
from marble.display.widgets import panel
from marble.rules import rewards
from marble.rules.physics import PIXEL
from marble.rules.tilt import Tilt
from marble.text import later, tr
from marble.ui.choices import Choices, Entry, mark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from marble.game import Game

_NAMES = {"steel": later("Steel"), "wood": later("Wood"), "glass": later("Glass"), "gold": later("Golden")}


def entry(game: "Game", back: "Callable[[], None]") -> Entry:
    name = tr(_NAMES.get(game.save.ball, _NAMES["steel"]))
    return Entry("ball", tr("Ball"), lambda: game.show(BallChoice(game, back)), name)


class BallChoice(Choices):
    def __init__(self, game: "Game", back: "Callable[[], None]") -> None:
        super().__init__(game, later("Win balls in Journey"), back)
        self.point_at(game.save.ball)

    def entries(self) -> "list[Entry]":
        return [self._entry(*ball) for ball in rewards.BALLS]

    def draw_icon(self, icon: str, left: int, top: int, colour: int) -> None:
        ball = Marble(icon, Tilt(), left, top)
        ball.roll_to(8 * PIXEL, 8 * PIXEL)
        panel(self.game.screen.canvas, left - 2, top - 2, 20, 20, colours.PANEL)
        self.game.screen.canvas.draw(ball)

    def _entry(self, ball: str, least_medals: int, least_gems: int) -> Entry:
        """Return a ball's row. One that is not yet earned counts whichever the player lacks more of."""
        medals, gems = rewards.counts(self.game.save)
        if least_medals - medals > max(0, least_gems - gems):
            value = tr("{count}/{needed} medals").format(count=medals, needed=least_medals)
        elif gems < least_gems:
            value = tr("{count}/{needed} gems").format(count=gems, needed=least_gems)
        else:
            value = mark(ball == self.game.save.ball)
        return Entry(ball, tr(_NAMES[ball]), lambda: self._choose(ball), value, ball)

    def _choose(self, ball: str) -> None:
        if ball in rewards.earned(self.game.save):
            self.game.change("ball", ball)
            self.game.bar.notify("")
        else:
            self.game.bar.notify(later("Not won yet"))
