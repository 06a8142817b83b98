"""The rows of a list: four entries at a time, with a scroll bar."""

from micropython import const

from marble.assets import pictures
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BODY
from marble.display.widgets import panel, stamp
from marble.store.save import STEPS
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game
    from marble.ui.choices import Entry

_ROWS = const(4)
_TOP = const(17)
_ROW_PX = const(25)
_LEFT = const(4)
_RIGHT = const(228)


class Rows(Scene):
    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        self.index = 0
        self._entries: list[Entry] = []
        self._first = 0  # the entry in the top row

    def draw_icon(self, icon: str, left: int, top: int, colour: int) -> None:
        stamp(self.game.screen.canvas, pictures.ICONS, left, top, colour, pictures.ICON_NAMES.index(icon))

    def tap(self, x: int, y: int) -> bool:
        """Choose the tapped row. A tap on the scroll bar shows the part of the list that lies there."""
        row, count = (y - _TOP) // _ROW_PX, len(self._entries)
        if not 0 <= row < min(count, _ROWS):
            return False
        if x >= _RIGHT and count > _ROWS:
            self._move((y - _TOP) * count // (_ROWS * _ROW_PX) - self.index)
        else:
            self.index = self._first + row
            self.click_a()
        return True

    def scroll(self, by: int) -> None:
        """Slide the list by a row, as far as its end. There, move the mark instead."""
        if 0 <= self._first + by <= len(self._entries) - _ROWS:
            self._first += by
            self.index = max(self._first, min(self.index, self._first + _ROWS - 1))
            self.game.show(self)
        elif 0 <= self.index + by < len(self._entries):
            self._move(by)

    def _move(self, by: int) -> None:
        before = self.index
        self.index = (before + by) % len(self._entries)
        if self._first <= self.index < self._first + _ROWS:
            self._draw_entry(before)
            self._draw_entry(self.index)
        else:
            self.game.work(self._draw_list())
        self.game.screen.invalidate()

    def _draw_list(self) -> "Iterator[None]":
        count = len(self._entries)
        self._first = max(min(self._first, self.index), self.index - _ROWS + 1)
        for index in range(self._first, min(count, self._first + _ROWS)):
            self._draw_entry(index)
            yield
        if count > _ROWS:
            shapes, track = self.game.screen.canvas.shapes, _ROWS * _ROW_PX - 1
            shapes.fill_rect(WIDTH - 7, _TOP, 3, track, colours.PANEL)
            thumb_px = track * _ROWS // count
            thumb_top = _TOP + (track - thumb_px) * self._first // (count - _ROWS)
            shapes.fill_rect(WIDTH - 7, thumb_top, 3, thumb_px, colours.FAINT)

    def _draw_entry(self, index: int) -> None:
        canvas = self.game.screen.canvas
        entry, top, chosen = self._entries[index], _TOP + (index - self._first) * _ROW_PX, index == self.index
        canvas.shapes.fill_rect(_LEFT, top, _RIGHT - _LEFT, _ROW_PX, colours.BACKGROUND)
        ink = colours.BACKGROUND if chosen else colours.TEXT
        accent = ink if chosen else colours.ACCENT
        if chosen:
            panel(canvas, _LEFT, top, _RIGHT - _LEFT, _ROW_PX - 1, colours.ACCENT)
        left = _LEFT + 7
        if entry.icon:
            self.draw_icon(entry.icon, left, top + 4, accent)
            left += 24
        BODY.draw(canvas, entry.label, left, top + 1, ink)
        if isinstance(entry.value, str):
            BODY.right(canvas, entry.value, _RIGHT - 7, top + 1, accent)
        else:
            for step in STEPS:
                height = 1 + 3 * step if step <= entry.value else 2
                canvas.shapes.fill_rect(_RIGHT - 53 + 8 * step, top + 20 - height, 6, height, accent)
