"""The level picker, with a page for each world."""

from micropython import const

from marble.assets import journey_pictures
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BAR, BODY, SMALL, clock_text
from marble.display.widgets import hints, panel, stamp
from marble.journey import progress
from marble.journey.level import Level
from marble.journey.screens import plan
from marble.journey.screens.loader import Loader
from marble.journey.screens.summary import draw_totals, next_aim
from marble.journey.worlds import BUILT_IN, SHELF, WORLDS
from marble.rules.physics import STEP_MS
from marble.store.save import record_key
from marble.text import later, tr
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from marble.game import Game
    from marble.journey.worlds import World
    from marble.store.save import Save

_LEFT = const(5)
_TILES_TOP = const(15)
_TILE_WIDTH = const(23)
_TILE_HEIGHT = const(30)
_NAME_TOP = const(45)
_PLAN_TOP = const(67)
_PLAN_WIDTH = const(92)
_PLAN_HEIGHT = const(50)
_TEXT_LEFT = const(102)
_LINE_PX = const(17)
_GAP = const(20)
_CHINESE_FROM = "\u2e80"  # Its characters cannot be read in the smallest font.
_TOTALS_TOP = const(_PLAN_TOP + 2 * _LINE_PX - 1)
_FADE_MS = const(200)  # more than the sound needs to fade and to leave the speaker

_OWN = len(BUILT_IN)  # the first page of the owner's levels. B leads from it to the others.
# The order for holding B. The owner's levels follow the first world, so that they are near.
_STOPS = [0] + [_OWN] * (len(WORLDS) > _OWN) + list(range(1, _OWN))

_loaders: "list[Loader]" = []  # the one loader, which keeps its memory from one visit to the next


def opening_place(save: "Save") -> "tuple[int, int]":
    """Return a world and a level in it: the one last played, or else the one most wanted."""
    keys = [key for world in WORLDS for key in world.keys]
    key = save.journey_level if save.journey_level in keys else keys[progress.most_wanted(save, keys)]
    return next(
        (index, list(world.keys).index(key)) for index, world in enumerate(WORLDS) if key in world.keys
    )


def after_news(game: "Game", then: "Callable[[], None]") -> None:
    """Announce whatever is waiting to be announced, and then go on."""
    if game.save.journey_news:
        game.work(_wait_for_silence(game))
        from marble.journey.screens import news  # seldom needed

        news.tell_first(game, lambda: after_news(game, then))
    else:
        then()


def _wait_for_silence(game: "Game") -> "Iterator[None]":
    """Wait for silence, since reading the news's pictures takes longer than the speaker's ring lasts."""
    game.pause_music(_FADE_MS)
    for _ in range(_FADE_MS // STEP_MS):
        if not game.sound.is_quiet():
            game.pacer.sleep(STEP_MS)
            yield


class Picker(Scene):
    """The picker. Every level is open, so a hard one never bars the way."""

    can_collect = False  # The pause comes just after a level is chosen, when a click is most likely.

    def __init__(self, game: "Game", world: int, number: int) -> None:
        super().__init__(game)
        self.world = world
        self.number = number
        if not _loaders:
            _loaders.append(Loader(game))
            if SHELF.unreadable:
                game.bar.notify(later("A level cannot be read"), colours.WARNING)
        self._loader = _loaders[0]
        self._name_end = 0  # where the second line of a long name ends
        self._ends: dict[int, int] = {}  # where each line of text ends, by its top

    def page(self) -> "World":
        return WORLDS[self.world]

    def draw(self) -> "Iterator[None]":
        world = self.page()
        self.game.bar.open(self._label())
        yield
        yield from self._draw_level(range(len(world.keys)))
        yield
        draw_totals(self.game, world, _TEXT_LEFT, _TOTALS_TOP)
        yield
        held = tr("yours") if self._stop_after(1) == _OWN else tr("world")
        hints(self.game.screen.canvas, ("A", tr("play")), ("B", tr("next")), ("hold B", held))

    def frame(self) -> None:
        self.can_pause = self._loader.work_ahead(self.page(), self.number)

    def click_a(self) -> None:
        world = self.page()
        self.game.save.journey_level = world.keys[self.number]
        scenery = self._loader.take(world, self.number)
        from marble.journey.screens.race import JourneyRace  # the loader has imported it

        self.game.play(JourneyRace(self, self._loader.board, scenery))

    def click_b(self) -> None:
        self.arrow(1, 0)

    def hold_b(self) -> None:
        self.arrow(0, 1)

    def arrow(self, right: int, down: int) -> None:
        if down:
            self._open(self._stop_after(down))
        elif self.world >= _OWN and not 0 <= self.number + right < len(self.page().keys):
            self.world = _OWN + (self.world - _OWN + right) % (len(WORLDS) - _OWN)
            self.number = 0 if right > 0 else len(self.page().keys) - 1
            self.game.play(self)
        else:
            self._choose((self.number + right) % len(self.page().keys))

    def tap(self, x: int, y: int) -> bool:
        """Choose the tapped level. A tap on the chosen tile, or on the plan, plays it."""
        number = (x - _LEFT) // _TILE_WIDTH
        on_tile = _TILES_TOP <= y < _NAME_TOP and 0 <= number < len(self.page().keys)
        if on_tile and number != self.number:
            self._choose(number)
        elif on_tile or (x < _TEXT_LEFT and _PLAN_TOP <= y < _PLAN_TOP + _PLAN_HEIGHT):
            self.click_a()
        else:
            return False
        return True

    def prepare_next(self) -> None:
        """Work ahead on the next level. A level calls this in each frame after its celebration."""
        if not self._is_last():
            self._loader.work_ahead(self.page(), self.number + 1)

    def go_on(self) -> None:
        """Go on after a win. After the very last level, show the ending again."""
        if self.world == _OWN - 1 and self._is_last() and progress.is_complete(self.game.save):
            progress.add_news(self.game.save, [progress.ENDING])
        after_news(self.game, self._play_next)

    def _label(self) -> str:
        name, pages = tr(self.page().name), len(WORLDS) - _OWN
        if self.world < _OWN:
            return tr("World {number} of {count}: {name}").format(
                number=self.world + 1, count=_OWN, name=name
            )
        return f"{name} {self.world - _OWN + 1}/{pages}" if pages > 1 else name

    def _stop_after(self, steps: int) -> int:
        return _STOPS[(_STOPS.index(min(self.world, _OWN)) + steps) % len(_STOPS)]

    def _open(self, world: int) -> None:
        self.world = world
        self.number = progress.most_wanted(self.game.save, self.page().keys)
        self.game.play(self)

    def _choose(self, number: int) -> None:
        before, self.number = self.number, number
        self.game.work(self._draw_level((before, number)))

    def _play_next(self) -> None:
        if self._is_last():
            self._open((self.world + 1) % len(WORLDS))
        else:
            self.number += 1
            self.click_a()

    def _is_last(self) -> bool:
        return self.number == len(self.page().keys) - 1

    def _draw_level(self, tiles: "Iterable[int]") -> "Iterator[None]":
        """Draw some tiles, and all about the chosen level. Send each part as it is finished."""
        for number in tiles:
            self._draw_tile(number)
            yield
        game, world = self.game, self.page()
        canvas, listing = game.screen.canvas, world.listings()[self.number]
        canvas.shapes.fill_rect(0, _NAME_TOP, WIDTH, _TOTALS_TOP - _NAME_TOP, colours.BACKGROUND)
        canvas.shapes.fill_rect(_LEFT, _PLAN_TOP, _PLAN_WIDTH, _PLAN_HEIGHT, colours.BACKGROUND)
        self._draw_name(world.title(self.number))
        yield
        level = Level(*listing[3:])
        lost = _LINE_PX if self._name_end else 0
        yield from plan.paint(
            canvas,
            world.look(self.number),
            level,
            (_LEFT, _PLAN_TOP + lost, _PLAN_WIDTH, _PLAN_HEIGHT - lost),
        )
        game.screen.send(_LEFT, _PLAN_TOP, _PLAN_WIDTH, _PLAN_HEIGHT)
        yield
        best_ms = game.save.best.get(record_key(level.content))
        words = tr("Best {time}").format(time=clock_text(best_ms)) if best_ms else tr("No time yet")
        self._draw_fact(words, max(_TEXT_LEFT, self._name_end + _GAP), _PLAN_TOP - 2, colours.TEXT)
        yield
        self._draw_fact(next_aim(game.save, listing), _TEXT_LEFT, _PLAN_TOP + _LINE_PX - 2, colours.ACCENT)

    def _draw_fact(self, text: str, x: int, y: int, colour: int) -> None:
        end = SMALL.draw(self.game.screen.canvas, text, x, y, colour)
        self._send_line(_TEXT_LEFT, y - 2, end, SMALL.height + 2)  # Chinese is taller than the line

    def _draw_name(self, name: str) -> None:
        """Draw the level's name, smaller if it is wide. A long Chinese one takes a second line."""
        canvas, had_two_lines = self.game.screen.canvas, self._name_end
        for font in BODY, SMALL, BAR:
            fitting = font.count_within(name, WIDTH - 2 * _LEFT)
            if fitting == len(name) or (font is SMALL and max(name) >= _CHINESE_FROM):
                break
        top = _NAME_TOP + (BODY.height - font.height) // 2
        self._send_line(_LEFT, _NAME_TOP, font.draw(canvas, name[:fitting], _LEFT, top, colours.TEXT))
        rest = name[fitting:].lstrip()
        self._name_end = font.draw(canvas, rest, _LEFT, _PLAN_TOP - 2, colours.TEXT) if rest else 0
        if had_two_lines or self._name_end:
            self.game.screen.send(0, _NAME_TOP, _TEXT_LEFT, BODY.height + _LINE_PX)

    def _send_line(self, left: int, top: int, end: int, height: int = BODY.height) -> None:
        """Send a line of text, and the rest of a longer one that stood there before."""
        self.game.screen.send(left - 2, top, max(end, self._ends.get(top, 0)) - left + 4, height)
        self._ends[top] = end

    def _draw_tile(self, number: int) -> None:
        """Draw a level's tile: its number until the level is finished, and then its medal."""
        canvas, save, key = self.game.screen.canvas, self.game.save, self.page().keys[number]
        x, y = _LEFT + number * _TILE_WIDTH, _TILES_TOP
        canvas.shapes.fill_rect(x, y, _TILE_WIDTH, _TILE_HEIGHT, colours.BACKGROUND)
        if number == self.number:
            panel(canvas, x, y, _TILE_WIDTH, _TILE_HEIGHT, colours.ACCENT)
            panel(canvas, x + 2, y + 2, _TILE_WIDTH - 4, _TILE_HEIGHT - 4, colours.BACKGROUND)
        else:
            panel(
                canvas,
                x + 1,
                y + 1,
                _TILE_WIDTH - 2,
                _TILE_HEIGHT - 2,
                plan.tile_colour(self.page().look(number)),
            )
        medal, has_gem = progress.medal_of(save, key), key in save.gems
        if medal:
            stamp(canvas, journey_pictures.MEDALS, x + 3, y + (2 if has_gem else 6), frame=medal)
        else:
            SMALL.centre(canvas, str(number + 1), x + 12, y + 7, colours.TEXT)
        if has_gem:
            stamp(canvas, journey_pictures.SMALL_GEM, x + 7, y + 20)
        self.game.screen.send(x, y, _TILE_WIDTH, _TILE_HEIGHT)
