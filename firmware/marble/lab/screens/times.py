"""The table of the time and errors of each trial that the participant has finished."""

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BAR, SMALL
from marble.display.widgets import hints, panel
from marble.lab.screens.between import Between, name_of, short_seconds
from marble.text import tr, tr_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from marble.display.text import Font
    from marble.lab.screens.flow import Lab
    from marble.lab.trial import Trial

_MARGIN = const(4)
_TOP = const(17)
_ROWS = const(5)
_ROW_PX = const(15)
_HEADING_PX = const(20)
_PAGE = const(2 * _ROWS)
_HALF_PX = const(114)
_RIGHT_EDGES = (23, 61, 109)  # of the three cells in a row


class Times(Between):
    def __init__(self, lab: "Lab") -> None:
        super().__init__(lab)
        assert lab.logbook.participant
        self._has_pages = lab.logbook.participant.trials > _PAGE
        self.listed: list[Trial] = []
        self.game.work(self._turn_page())

    def draw(self) -> "Iterator[None]":
        canvas = self.game.screen.canvas
        self.game.bar.open(name_of(self.lab.logbook, BAR, WIDTH))
        for first in range(0, len(self.listed), _ROWS):
            left = _MARGIN + first // _ROWS * (_HALF_PX + _MARGIN)
            left = left if len(self.listed) > _ROWS else (WIDTH - _HALF_PX) // 2
            panel(canvas, left, _TOP, _HALF_PX, _HEADING_PX + _ROWS * _ROW_PX + 3, colours.PANEL)
            canvas.shapes.hline(left, _TOP + _HEADING_PX - 2, _HALF_PX, colours.BACKGROUND)
            yield
            heading = tr_in("column", "#"), tr_in("column", "Time"), tr_in("column", "Errors")
            self._draw_row(SMALL, left, _TOP + 1, heading, (colours.FAINT,) * 3)
            for row, trial in enumerate(self.listed[first : first + _ROWS]):
                yield
                cells = str(trial.trial), short_seconds(trial.time_ms), str(trial.errors)
                inks = colours.FAINT, colours.TEXT, colours.ACCENT if trial.errors else colours.GOOD
                self._draw_row(BAR, left, _TOP + _HEADING_PX + 1 + row * _ROW_PX, cells, inks)
        yield
        hints(canvas, *[("A", tr("back"))] + [("B", tr("earlier"))] * self._has_pages)

    def click_a(self) -> None:
        self.game.resume()

    def click_b(self) -> None:
        self.game.work(self._turn_page())
        self.game.show(self)

    def _draw_row(
        self, font: "Font", left: int, top: int, cells: "Sequence[str]", inks: "Sequence[int]"
    ) -> None:
        for right, text, ink in zip(_RIGHT_EDGES, cells, inks):
            font.right(self.game.screen.canvas, text, left + right, top, ink)

    def _turn_page(self) -> "Iterator[None]":
        """Read the trials before those listed, or the latest again after the earliest. This is a job."""
        if not self.listed or self.listed[0].trial == 1:
            self._earlier = self.lab.logbook.finished()
        self.listed = []
        for trial in self._earlier:
            self.listed.insert(0, trial)
            if len(self.listed) == _PAGE:
                return
            yield
