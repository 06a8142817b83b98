"""Journey: the level picker, with a page for each world."""

import gc

from micropython import const

from marble.assets import journey_levels, journey_pictures, own_levels
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BODY, SMALL, clock_text
from marble.display.widgets import hints, panel, stamp
from marble.journey import medals
from marble.journey.elements import FLOORS
from marble.journey.screens.board import colours_of
from marble.journey.screens.race import JourneyRace, mark_text
from marble.store.save import record_key
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from marble.game import Game

WORLDS = journey_levels.WORLDS + own_levels.WORLDS

_COLUMNS = const(5)
_LEFT = const(4)
_TOP = const(16)
_ACROSS_PX = const(47)
_DOWN_PX = const(32)
_NAME_TOP = const(80)
_MARK_TOP = const(101)
_DETAILS_PX = const(38)


def next_unfinished(won: "dict[str, int]") -> "tuple[int, int]":
    """A world and a level in it. Once all are finished, it is the first with the poorest medal."""
    return min(
        (won.get(listing[1], medals.UNFINISHED), world, number)
        for world in range(len(WORLDS))
        for number, listing in enumerate(WORLDS[world][2])
    )[1:]


class Picker(Scene):
    """Every level is open, so a hard one never bars the way."""

    def __init__(self, game: "Game", world: int, number: int) -> None:
        super().__init__(game)
        self.world = world
        self.number = number
        self._littered = True

    def draw(self) -> "Iterator[None]":
        name, palette, levels = WORLDS[self.world]
        self.game.bar.open(f"World {self.world + 1} of {len(WORLDS)}: {name}")
        yield from self._draw_tiles(range(len(levels)))
        hints(self.game.screen.canvas, ("A", "play"), ("B", "next"), ("hold B", "world"))
        colours_of(palette)  # now, so that a level opens sooner
        for kind in FLOORS:
            yield
            colours_of(palette, kind.colours)

    def frame(self) -> None:
        """A level loads sooner into a tidy heap, and this is a silence to tidy it in."""
        if self._littered and self.game.sound.is_quiet() and not self.game.screen.stale:
            self._littered = False
            gc.collect()

    def click_a(self) -> None:
        self._littered = True
        _, palette, levels = WORLDS[self.world]
        self.game.play(JourneyRace(self.game, levels[self.number], palette, self._go_on))

    def click_b(self) -> None:
        before = self.number
        self.number = (before + 1) % len(WORLDS[self.world][2])
        self.game.work(self._draw_tiles((before, self.number)))

    def hold_b(self) -> None:
        self.world = (self.world + 1) % len(WORLDS)
        self.number = min(range(len(WORLDS[self.world][2])), key=self._medal)
        self.game.play(self)

    def _go_on(self) -> None:
        """To the next level, or after a world's last to the next world's page."""
        if self.number + 1 < len(WORLDS[self.world][2]):
            self.number += 1
            self.click_a()
        else:
            self.hold_b()

    def _medal(self, number: int) -> int:
        return min(medals.GOLD, self.game.save.medals.get(WORLDS[self.world][2][number][1], 0))

    def _draw_tile(self, number: int) -> None:
        canvas = self.game.screen.canvas
        x, y = _LEFT + number % _COLUMNS * _ACROSS_PX, _TOP + number // _COLUMNS * _DOWN_PX
        canvas.shapes.fill_rect(x - 1, y - 1, _ACROSS_PX - 1, _DOWN_PX, colours.BACKGROUND)
        face, ink = colours.rgb(WORLDS[self.world][1][0]), colours.TEXT
        if number == self.number:
            panel(canvas, x - 1, y - 1, _ACROSS_PX - 1, _DOWN_PX, colours.ACCENT)
            panel(canvas, x + 2, y + 2, _ACROSS_PX - 7, _DOWN_PX - 6, colours.BACKGROUND)
            ink = colours.ACCENT
        else:
            panel(canvas, x + 1, y + 1, _ACROSS_PX - 5, _DOWN_PX - 4, face)
        SMALL.centre(canvas, str(number + 1), x + 13, y + 8, ink)
        stamp(canvas, journey_pictures.MEDALS, x + 22, y + 6, frame=self._medal(number))
        self.game.screen.send(x - 1, y - 1, _ACROSS_PX - 1, _DOWN_PX)

    def _draw_tiles(self, numbers: "Iterable[int]") -> "Iterator[None]":
        """This draws some tiles, and the details of the chosen one."""
        for number in numbers:
            self._draw_tile(number)
            yield
        game = self.game
        canvas = game.screen.canvas
        name, _, marks, content = WORLDS[self.world][2][self.number]
        canvas.shapes.fill_rect(0, _NAME_TOP, WIDTH, _DETAILS_PX, colours.BACKGROUND)
        BODY.centre(canvas, name, WIDTH // 2, _NAME_TOP, colours.TEXT)
        yield
        best_ms = game.save.best.get(record_key(content))
        words = mark_text(marks, self._medal(self.number))
        if best_ms:
            words = f"Best {clock_text(best_ms)}    {words}"
        SMALL.centre(canvas, words, WIDTH // 2, _MARK_TOP, colours.FAINT)
        game.screen.send(0, _NAME_TOP, WIDTH, _DETAILS_PX)
