"""What the editor asks of Python: the rules of `Studio`, and pictures of levels as they are drawn."""

from binascii import a2b_base64

from marble.assets.journey_pictures import SINKING
from marble.display.sprite import Sprite
from marble.display.surface import Surface
from marble.display.text import clock_text
from marble.journey.element import Element
from marble.journey.elements import kind_of
from marble.journey.level import sort_of
from marble.journey.level_run import LevelRun
from marble.journey.screens.props import Prop
from marble.journey.screens.stamps import corner
from marble.store import save
from marblestick.journey.device.studio import Studio
from marblestick.journey.rules.board import Board
from marblestick.journey.rules.design import Design

from .cells import CellArt, Recipes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from marble.game import Game

    from .cells import Recipe

_ELEMENTS_IN_A_STEP = 64
_SETTINGS = ("ball", "sensitivity", "volume", "music", "effects", "muted")


class Picture:
    """A picture that is kept up to date with a level."""

    job: "Iterator[None]"
    mistakes: "list[dict[str, Any]]"

    def __init__(self) -> None:
        self.sheet = Surface(1, 1)
        self.shown: list[Recipe] = []


class Desk(Studio):
    def __init__(self) -> None:
        super().__init__()
        self._arts: dict[str, CellArt] = {}
        self.pictures = {"board": Picture(), "other": Picture()}

    def take_over(self, game: "Game") -> None:
        self.game = game
        game.bar.notice = ""  # It tells of the menu, and there is none here.

    def follow_settings(self, files: "dict[str, str]") -> None:
        """Take the ball, the steering and the sound from the files of the game's page, in base64."""
        try:
            theirs = save.Save.decode(a2b_base64(files[save.PATH]))
        except (KeyError, ValueError):
            return
        for name in _SETTINGS:
            setattr(self.game.save, name, getattr(theirs, name))
        self.game.preferences.begin(for_class=False)

    def art(self, look: str) -> CellArt:
        if look not in self._arts:
            self._arts[look] = CellArt(look)
        return self._arts[look]

    def time_text(self, time_ms: int) -> str:
        return clock_text(time_ms)

    def marks(self, level: "dict[str, Any]") -> "list[str]":
        """Return the times for bronze, silver and gold."""
        return [clock_text(mark) for mark in Design(**level).marks()]

    def begin_picture(self, name: str, level: "dict[str, Any]") -> None:
        self.pictures[name].job = self._paint(self.pictures[name], level)

    def paint_on(self, name: str) -> "dict[str, Any] | None":
        """Take one short step. After the last, return the picture's size and the board's mistakes."""
        picture = self.pictures[name]
        for _ in picture.job:
            return None
        return {"width": picture.sheet.width, "height": picture.sheet.height, "mistakes": picture.mistakes}

    def _paint(self, picture: Picture, level: "dict[str, Any]") -> "Iterator[None]":
        board = Board(level["rows"], in_steps=True)
        yield from board.steps
        draft = board.level
        run, art = LevelRun(draft), self.art(level["look"])
        for count, _ in enumerate(run.place_elements()):
            if not count % _ELEMENTS_IN_A_STEP:
                yield
        marked = {mistake.tile for mistake in board.mistakes if mistake.tile}
        if picture is self.pictures["board"]:
            yield
            board.check_whole(run)
            yield
        picture.mistakes = [mistake.data() for mistake in board.mistakes]
        size = run.arena.width_px, run.arena.height_px
        if size != (picture.sheet.width, picture.sheet.height):
            picture.sheet, picture.shown = Surface(*size), [()] * (draft.width // 2 * (draft.height // 2))
        recipes = Recipes(run)
        yield from art.find_recipes(recipes, picture.sheet, run)
        left_out = _left_out(run, "".join(level["rows"]), marked)
        run.restart()
        for count, element in enumerate(run.animated + left_out):
            _add_prop(recipes, Prop(None, element, art, count))  # type: ignore[arg-type]
            if not (count + 1) % _ELEMENTS_IN_A_STEP:
                yield
        ball, (row, column) = Sprite(SINKING["steel"]), divmod(run.start, draft.width)
        recipes.add(ball, 0, corner(column, ball.width), corner(row, ball.height))
        yield from art.paint_changes(picture.sheet, recipes, picture.shown)


def _add_prop(recipes: Recipes, prop: Prop) -> None:
    prop.follow(prop.element.look(), prop.element.shift)
    for sprite in prop.sprites:
        if sprite.opacity:
            recipes.add(sprite, sprite.offset, sprite.x, sprite.y)


def _left_out(run: LevelRun, symbols: str, marked: "set[int]") -> "list[Element]":
    """Return the things that a mistake keeps off the board, such as a gate that has no key yet."""
    found = []
    for tile in sorted(marked - {element.tile for element in run.elements}):
        symbol = symbols[tile]
        try:
            kind = kind_of(symbol, sort_of(tile, run.arena.width))
        except KeyError:
            continue
        run.openers.setdefault(symbol, [])
        try:
            element = kind(run, symbol, tile)
        except ValueError:  # A sliding wall needs its rail.
            element = Element(run, "", tile)
            element.picture = kind.picture
        element.reset()
        found.append(element)
    return [element for element in found if element.picture]
