"""The screens that mark an achievement: a new ball, a finished world, and the end of the journey."""

from micropython import const

from marble.assets import journey_prizes
from marble.display import colours
from marble.display.ball_sprite import Marble
from marble.display.screen import WIDTH
from marble.display.sparks import Sparks
from marble.display.text import BODY, SMALL
from marble.display.widgets import hints, stamp
from marble.journey import progress
from marble.journey.level import Level
from marble.journey.screens import plan
from marble.journey.screens.summary import centre_totals
from marble.journey.worlds import BUILT_IN, WORLDS
from marble.rules.physics import PIXEL
from marble.text import later, tr
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.game import Game

_BALLS = {
    "wood": later("You won the wooden ball!"),
    "glass": later("You won the glass ball!"),
    "gold": later("You won the golden ball!"),
}
_FANFARE = ((784, 112), (1047, 112), (1319, 112), (1568, 224), (1319, 112), (1568, 480))
_FINALE = (
    (784, 160), (784, 80), (1047, 240), (1175, 160), (1319, 320), (1175, 160), (1319, 160),
    (1397, 240), (1319, 160), (1175, 160), (1568, 480), (0, 80), (1319, 160), (1568, 160), (2093, 720),
)  # fmt: skip
_REST = ((0, 8),)
_BURST_MS = const(900)
_BURSTS = ((24, 16), (206, 24), (30, 104), (200, 96))

# The ending.
_COLUMNS = const(4)
_PLANS_TOP = const(29)
_PLAN_WIDTH = const(55)
_PLAN_HEIGHT = const(30)
_ROW_PX = const(33)
_BADGE_PX = journey_prizes.BADGE[0]
_MARGIN_PX = const(10)  # The ball starts and ends this far outside the screen.
_LANE = (WIDTH + 2 * _MARGIN_PX) * PIXEL
_PACE = _LANE // 3400  # in a millisecond


def tell_first(game: "Game", then: "Callable[[], None]") -> None:
    """Show the first piece of news that waits in the save, and then go on."""
    word, _, rest = game.save.journey_news.partition(" ")

    def after() -> None:
        game.change("journey_news", rest)
        then()

    if word == progress.ENDING:
        game.play(Ending(game, after))
    elif word in _BALLS:
        game.play(NewBall(game, after, word))
    elif word.isdigit() and int(word) < len(WORLDS):
        game.play(WorldFinished(game, after, int(word)))
    else:  # It comes from a later release, or its page of own levels has gone.
        after()


class _News(Scene):
    """A screen on which stars burst a few times, a tune plays once, and A goes on."""

    tune: "tuple[tuple[int, int], ...]" = _FANFARE
    bursts = 2
    own_sprites = 0  # The stars follow these in the list of the screen.

    def __init__(self, game: "Game", after: "Callable[[], None]") -> None:
        super().__init__(game)
        self._after = after
        self._sparks = Sparks()
        self._shown_ms = 0
        self._burst = -1

    def paint(self) -> "Iterator[None]":
        raise NotImplementedError

    def draw(self) -> "Iterator[None]":
        yield from self.paint()
        yield
        hints(self.game.screen.canvas, ("A", tr("go on")))

    def frame(self) -> None:
        burst, time_ms = self._shown_ms // _BURST_MS, self._shown_ms % _BURST_MS
        self.can_pause = burst >= self.bursts
        self.full_speed = not self.can_pause
        if self.can_pause:
            return
        if burst != self._burst:
            if not burst:
                self.game.sound.play(self.tune)
            self._burst = burst
            del self.game.screen.sprites[self.own_sprites :]
            self.game.work(self._sparks.light(self.game.screen, *_BURSTS[burst % len(_BURSTS)]))
        self._sparks.fly(time_ms * 320 // _BURST_MS, self.game.turn & 1)
        self._shown_ms += self.game.elapsed_ms

    def click_a(self) -> None:
        """End the tune and go on, because what follows may need silence."""
        if not self.game.sound.is_quiet():
            self.game.sound.play(_REST)
        self._after()

    def heading(self, text: str, y: int) -> None:
        font = BODY if BODY.width(text) <= WIDTH else SMALL
        font.centre(self.game.screen.canvas, text, WIDTH // 2, y, colours.ACCENT)


class NewBall(_News):
    def __init__(self, game: "Game", after: "Callable[[], None]", material: str) -> None:
        super().__init__(game, after)
        self._material = material

    def paint(self) -> "Iterator[None]":
        canvas = self.game.screen.canvas
        picture = journey_prizes.BALLS[self._material]
        stamp(canvas, picture, (WIDTH - picture[0]) // 2, 10)
        self.heading(tr(_BALLS[self._material]), 64)
        yield
        SMALL.centre(canvas, tr("Choose it in Settings."), WIDTH // 2, 91, colours.TEXT)


class WorldFinished(_News):
    def __init__(self, game: "Game", after: "Callable[[], None]", world: int) -> None:
        super().__init__(game, after)
        self.world = world

    def paint(self) -> "Iterator[None]":
        world, cup = WORLDS[self.world], journey_prizes.CUP
        stamp(self.game.screen.canvas, cup, (WIDTH - cup[0]) // 2, 10)
        words = tr("{world} is finished!") if world in BUILT_IN else tr("You finished these levels!")
        self.heading(words.format(world=tr(world.name)), 64)
        yield
        centre_totals(self.game, [world], 91)


class Ending(_News):
    """The ending: the player's ball rolls through the last level of every world, and leaves a cup on each."""

    tune = _FINALE
    bursts = 8
    own_sprites = 1

    def __init__(self, game: "Game", after: "Callable[[], None]") -> None:
        super().__init__(game, after)
        self._ball = Marble(
            game.preferences.material(), game.tilt, -_MARGIN_PX, _PLANS_TOP + _PLAN_HEIGHT // 2
        )
        self._cups = 0

    def paint(self) -> "Iterator[None]":
        canvas = self.game.screen.canvas
        self.heading(tr("You rolled all the way!"), 3)
        for index, world in enumerate(BUILT_IN):
            yield
            level = Level(*world.listings()[-1][3:])
            yield from plan.paint(
                canvas, world.id, level, (_plan_x(index), _plan_y(index), _PLAN_WIDTH, _PLAN_HEIGHT)
            )
        centre_totals(self.game, BUILT_IN, 98)
        self._cups = 0
        self._roll()
        self.game.screen.sprites.append(self._ball)

    def frame(self) -> None:
        _News.frame(self)
        self._roll()

    def _roll(self) -> None:
        place = min(self._shown_ms * _PACE, 2 * _LANE - 1)  # The ball ends out of sight.
        self._ball.roll_to(place % _LANE, place // _LANE * _ROW_PX * PIXEL)
        while self._cups < len(BUILT_IN) and place > _place_past(self._cups):
            self._add_cup()

    def _add_cup(self) -> None:
        x = _plan_x(self._cups) + (_PLAN_WIDTH - _BADGE_PX) // 2
        y = _plan_y(self._cups) + (_PLAN_HEIGHT - _BADGE_PX) // 2
        stamp(self.game.screen.canvas, journey_prizes.BADGE, x, y)
        self.game.screen.send(x, y, _BADGE_PX, _BADGE_PX)
        self._cups += 1


def _place_past(index: int) -> int:
    """Return how far the ball has come when it leaves the place of this plan's cup."""
    return index // _COLUMNS * _LANE + (_MARGIN_PX + _plan_x(index) + (_PLAN_WIDTH + _BADGE_PX) // 2) * PIXEL


def _plan_x(index: int) -> int:
    return 7 + index % _COLUMNS * (_PLAN_WIDTH + 2)


def _plan_y(index: int) -> int:
    return _PLANS_TOP + index // _COLUMNS * _ROW_PX
