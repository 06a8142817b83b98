"""Playing one level of Journey."""

from micropython import const

from marble.assets import journey_pictures
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.sprite import OPAQUE, Sprite
from marble.display.text import LARGE, SMALL, clock_text
from marble.display.widgets import hints, panel, stamp
from marble.journey import medals
from marble.journey.level import Level
from marble.journey.level_run import FALL_MS, SINK_MS, LevelRun
from marble.journey.screens.board import Scenery
from marble.store.save import record_key
from marble.ui.race import Race

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.assets.journey_levels import Listing, Palette
    from marble.game import Game

_RETURN_MS = FALL_MS - SINK_MS
_MEDAL_GAP = const(8)


def mark_text(marks: "tuple[int, int, int]", medal: int) -> str:
    wanted, time_ms = medals.next_mark(marks, medal)
    return f"{medals.NAMES[wanted]} {clock_text(time_ms)}"


class JourneyRace(Race):
    run: LevelRun

    def __init__(
        self, game: "Game", listing: "Listing", palette: "Palette", after: "Callable[[], None]"
    ) -> None:
        """`after` is what A does after a win."""
        name, self._medal_key, self._marks, content = listing
        self._again: Callable[[], None] = lambda: game.play(JourneyRace(game, listing, palette, after))
        self._after = after
        run = LevelRun(Level(content))
        game.work(run.furnish())
        super().__init__(game, run, name, record_key(content))
        self._scenery = Scenery(game.screen, run, palette)
        self._sinking = Sprite(journey_pictures.SINKING)
        self._sinking.fade(0)
        self._fell = False

    def go_on(self) -> None:
        self._after()

    def paint(self) -> "Iterator[None]":
        yield from self._scenery.paint_floor()
        self.mark_ends()
        yield from self._scenery.paint_elements()
        self.game.screen.sprites.append(self._sinking)

    def spare_frame(self) -> None:
        run = self.run
        if run.finished:
            return
        if run.score:
            self.game.sound.play(run.score)
            run.score = ()
        if run.falling_ms or self._fell:
            self._fell = run.falling_ms > 0
            self._show_fall(run.falling_ms)
        else:
            self._scenery.update()

    def click_b(self) -> None:
        if self.shows_result():
            self._again()
        else:
            Race.click_b(self)

    def win(self) -> None:
        Race.win(self)
        won = self.game.save.medals
        medal = medals.earned(self._marks, self.run.time_ms)
        if medal > won.get(self._medal_key, medals.UNFINISHED):
            won[self._medal_key] = medal
            self.game.store.later()

    def draw_result(self) -> "Iterator[None]":
        canvas = self.game.screen.canvas
        medal = medals.earned(self._marks, self.run.time_ms)
        time = clock_text(self.run.time_ms)
        panel(canvas, 22, 21, WIDTH - 44, 107, colours.BACKGROUND)
        medal_px = journey_pictures.LARGE_MEDALS[0] + _MEDAL_GAP
        left = (WIDTH - medal_px - LARGE.width(time)) // 2
        stamp(canvas, journey_pictures.LARGE_MEDALS, left, 27, frame=medal)
        LARGE.draw(canvas, time, left + medal_px, 25, colours.TEXT)
        yield
        words, colour = self.verdict()
        SMALL.centre(canvas, words, WIDTH // 2, 67, colour)
        yield
        words = "Gold!" if medal == medals.GOLD else "Next: " + mark_text(self._marks, medal)
        SMALL.centre(canvas, words, WIDTH // 2, 85, colours.ACCENT)
        yield
        hints(canvas, ("A", "go on"), ("B", "again"), y=107)

    def _show_fall(self, left_ms: int) -> None:
        """The ball shrinks into the dark, and then fades in where it will go on from."""
        if left_ms > _RETURN_MS:
            frame = (FALL_MS - left_ms) * journey_pictures.SINKING_FRAMES // SINK_MS
            self._sinking.place(self.ball_sprite.x, self.ball_sprite.y, frame)
            self._sinking.fade(OPAQUE)
            self.ball_sprite.fade(0)
        else:
            self._sinking.fade(0)
            self.ball_sprite.fade(OPAQUE - OPAQUE * left_ms // _RETURN_MS)
