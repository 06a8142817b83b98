"""A short code, entered with two buttons: B turns the marked character and A accepts it."""

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import LARGE, SMALL
from marble.display.widgets import hints, panel
from marble.text import tr
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.game import Game

_SLOT_PX = const(42)
_TOP = const(42)
_HEIGHT = const(46)


class Dial(Scene):
    def __init__(
        self,
        game: "Game",
        title: str,
        text: str,
        choices_after: "Callable[[str], str]",
        accept: "Callable[[str], None]",
        back: "Callable[[], None]",
    ) -> None:
        """`text` is shown at first. `choices_after(start)` gives the characters that may follow `start`."""
        super().__init__(game)
        self._title = title
        self._choices_after = choices_after
        self._accept = accept
        self._back = back
        self.position = 0
        self._set(text)

    def draw(self) -> "Iterator[None]":
        self.game.bar.open(tr(self._title))
        canvas = self.game.screen.canvas
        left = (WIDTH + 4 - _SLOT_PX * len(self.text)) // 2
        for position, character in enumerate(self.text):
            marked = position == self.position
            middle = left + (_SLOT_PX - 4) // 2
            ink = colours.TEXT if position < self.position else colours.FAINT
            panel(canvas, left, _TOP, _SLOT_PX - 4, _HEIGHT, colours.ACCENT if marked else colours.PANEL)
            LARGE.centre(canvas, character, middle, _TOP + 3, colours.BACKGROUND if marked else ink)
            if marked and self._turned(1) != character:
                SMALL.centre(canvas, self._turned(-1), middle, _TOP - 19, colours.FAINT)
                SMALL.centre(canvas, self._turned(1), middle, _TOP + _HEIGHT + 3, colours.FAINT)
            left += _SLOT_PX
            yield
        hints(canvas, ("A", tr("accept")), ("B", tr("next")), ("hold A", tr("back")))

    def click_a(self) -> None:
        if self.position == len(self.text) - 1:
            self._accept(self.text)
        else:
            self.position += 1
            self.game.show(self)

    def hold_a(self) -> None:
        if self.position:
            self.position -= 1
            self.game.show(self)
        else:
            self._back()

    def click_b(self) -> None:
        self._turn(1)

    def hold_b(self) -> None:
        self._turn(-1)

    def arrow(self, right: int, down: int) -> None:
        if down:
            self._turn(down)
        elif 0 <= self.position + right < len(self.text):
            self.position += right
            self.game.show(self)

    def _turn(self, by: int) -> None:
        self._set(self.text[: self.position] + self._turned(by) + self.text[self.position + 1 :])
        self.game.show(self)

    def _turned(self, by: int) -> str:
        choices = self._choices_after(self.text[: self.position])
        return choices[(choices.index(self.text[self.position]) + by) % len(choices)]

    def _set(self, text: str) -> None:
        """Take `text`, with each character that may not stand where it does replaced by one that may."""
        self.text = ""
        for character in text:
            choices = self._choices_after(self.text)
            self.text += character if character in choices else choices[0]
