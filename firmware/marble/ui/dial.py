"""A dial for a short code: B turns the marked character, and A accepts it."""

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BODY, LARGE, SMALL
from marble.display.widgets import hints, panel
from marble.text import tr
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.game import Game

_SLOT_PX = const(38)
_GAP_PX = const(4)
_SMALL_SLOT_PX = const(21)  # In a code of more than five characters, only the marked one is large.
_SMALL_GAP_PX = const(2)
_MOST_LARGE_SLOTS = const(5)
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
        length: "Callable[[str], int] | None" = None,
    ) -> None:
        """Show `text` at first. `choices_after(start)` gives the characters that may follow `start`.

        If the number of characters depends on the first one, `length(first)` gives it.
        """
        super().__init__(game)
        self._title = title
        self._choices_after = choices_after
        self._accept = accept
        self._back = back
        self._length = length or (lambda _: len(text))
        self.position = 0
        self._set(text)

    def draw(self) -> "Iterator[None]":
        self.game.bar.open(tr(self._title))
        canvas = self.game.screen.canvas
        for position, (left, width) in enumerate(self._slots()):
            character, middle = self.text[position], left + width // 2
            marked = position == self.position
            ink = (
                colours.BACKGROUND if marked else colours.TEXT if position < self.position else colours.FAINT
            )
            if width == _SLOT_PX:
                panel(canvas, left, _TOP, width, _HEIGHT, colours.ACCENT if marked else colours.PANEL)
                LARGE.centre(canvas, character, middle, _TOP + 3, ink)
            else:
                panel(canvas, left, _TOP + 7, width, _HEIGHT - 14, colours.PANEL)
                BODY.centre(canvas, character, middle, _TOP + 12, ink)
            if marked and self._turned(1) != character:
                SMALL.centre(canvas, self._turned(-1), middle, _TOP - 19, colours.FAINT)
                SMALL.centre(canvas, self._turned(1), middle, _TOP + _HEIGHT + 3, colours.FAINT)
            yield
        hints(canvas, ("A", tr("accept")), ("B", tr("next")), ("hold A", tr("back")))

    def click_a(self) -> None:
        if self.position == len(self.text) - 1:
            self._accept(self.text)
        else:
            self._move(self.position + 1)

    def hold_a(self) -> None:
        if self.position:
            self._move(self.position - 1)
        else:
            self._back()

    def click_b(self) -> None:
        self._turn(1)

    def hold_b(self) -> None:
        self._turn(-1)

    def arrow(self, right: int, down: int) -> None:
        if down:
            self._turn(down)
        else:
            self._move((self.position + right) % len(self.text))

    def type_in(self, character: str) -> None:
        """Set the marked character, if it may stand there, and mark the next."""
        start = self.text[: self.position]
        if character in self._choices_after(start):
            self._set(start + character + self.text[self.position + 1 :])
            self._move(min(self.position + 1, len(self.text) - 1))

    def tap(self, x: int, y: int) -> bool:
        """Mark the tapped character. If it is marked already, turn it to its neighbour above or below."""
        for position, (left, width) in enumerate(self._slots()):
            if left <= x < left + width:
                if position == self.position:
                    self._turn(-1 if y < _TOP else 1)
                else:
                    self._move(position)
                return True
        return False

    def _slots(self) -> "list[tuple[int, int]]":
        """Return each character's left edge and width. Small ones stand in threes."""
        is_long = len(self.text) > _MOST_LARGE_SLOTS
        slots, end = [], 0
        for position in range(len(self.text)):
            if position:
                end += _GAP_PX if not is_long else _SMALL_GAP_PX if position % 3 else 3 * _SMALL_GAP_PX
            width = _SMALL_SLOT_PX if is_long and position != self.position else _SLOT_PX
            slots.append((end, width))
            end += width
        return [(left + (WIDTH - end) // 2, width) for left, width in slots]

    def _move(self, position: int) -> None:
        self.position = position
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
        for position in range(self._length(text[0])):
            choices = self._choices_after(self.text)
            self.text += text[position] if position < len(text) and text[position] in choices else choices[0]
