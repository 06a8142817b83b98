"""At the goal: this trial, the learning curve, and the list of times."""

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BAR, BODY, LARGE
from marble.display.widgets import hints, panel
from marble.lab.chart import Chart
from marble.lab.screens.between import Between, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from marble.lab.screens.flow import Lab

_MARGIN = const(4)
_PANEL_TOP = const(47)
_PANEL_HEIGHT = const(70)
_ROWS = const(5)
_ROW_PX = const(13)
_PADDING = const(5)


def _seconds(time_ms: int) -> str:
    """To a tenth, while that fits."""
    whole, tenth = divmod(time_ms // 100, 10)
    return f"{whole}.{tenth}" if whole < 1000 else str(whole)


class Result(Between):
    def __init__(self, lab: "Lab", time_ms: int, errors: int) -> None:
        super().__init__(lab)
        assert lab.logbook.participant
        self._person = person = lab.logbook.participant
        self._time_ms = time_ms
        self._errors = errors
        self._columns = 2 if _ROWS < person.trials < 100 else 1
        self._earlier = lab.logbook.times()
        lab.game.work(self._take_page())

    def draw(self) -> "Iterator[None]":
        person, canvas = self._person, self.game.screen.canvas
        self.game.bar.open(f"{name_of(person)}, trial {person.trials}")
        end = LARGE.draw(canvas, _seconds(self._time_ms), 8, 10, colours.TEXT)
        BODY.draw(canvas, "s", end + 4, 25, colours.FAINT)
        yield
        errors = f"{self._errors or 'No'} error{'' if self._errors == 1 else 's'}"
        BODY.right(canvas, errors, WIDTH - 8, 25, colours.ACCENT if self._errors else colours.GOOD)
        list_left = yield from self._draw_list()
        yield from self._draw_curve(list_left - _MARGIN)
        yield
        parts = [("A", "again")]
        has_pages = person.trials > _ROWS * self._columns
        if person.is_numbered():
            parts.append(("B", "next" if has_pages else "next person"))
        if has_pages:
            parts.append(("hold B", "earlier"))
        hints(canvas, *parts)

    def click_a(self) -> None:
        self.lab.begin_trial()

    def click_b(self) -> None:
        if self._person.is_numbered():
            self.lab.next_participant()

    def hold_b(self) -> None:
        self.game.work(self._take_page())
        if not self.listed:
            self._earlier = self.lab.logbook.times()
            self.game.work(self._take_page())
        self.game.show(self)

    def _take_page(self) -> "Iterator[None]":
        self.listed: list[tuple[int, int]] = []
        for entry in self._earlier:
            yield
            self.listed.insert(0, entry)
            if len(self.listed) == _ROWS * self._columns:
                break

    def _draw_list(self) -> "Generator[None, None, int]":
        """This job returns the list's left edge."""
        canvas, latest = self.game.screen.canvas, self._person.trials
        longest = max(["10.0"] + [_seconds(time_ms) for _, time_ms in self.listed], key=len)
        time_px = BAR.width(longest) + _PADDING
        column_px = BAR.width(str(latest)) + time_px + 2 * _PADDING
        left = WIDTH - _MARGIN - self._columns * column_px
        panel(canvas, left, _PANEL_TOP, WIDTH - _MARGIN - left, _PANEL_HEIGHT, colours.PANEL)
        if self._columns > 1:
            canvas.shapes.vline(left + column_px, _PANEL_TOP, _PANEL_HEIGHT, colours.BACKGROUND)
        for index, (trial, time_ms) in enumerate(self.listed):
            yield
            right = left + (index // _ROWS + 1) * column_px - _PADDING
            top = _PANEL_TOP + 2 + index % _ROWS * _ROW_PX
            BAR.right(canvas, str(trial), right - time_px, top, colours.FAINT)
            BAR.right(
                canvas, _seconds(time_ms), right, top, colours.ACCENT if trial == latest else colours.TEXT
            )
        return left

    def _draw_curve(self, right: int) -> "Iterator[None]":
        canvas, person = self.game.screen.canvas, self._person
        panel(canvas, _MARGIN, _PANEL_TOP, right - _MARGIN, _PANEL_HEIGHT, colours.PANEL)
        spacing = person.spacing()
        times = [(1 + index * spacing, time_ms) for index, time_ms in enumerate(person.curve)]
        if times[-1][0] != person.trials:
            times.append((person.trials, self._time_ms))
        chart = Chart(canvas, _MARGIN + 7, _PANEL_TOP + 7, right - _MARGIN - 15, _PANEL_HEIGHT - 14)
        yield from chart.draw(times)
        if person.trials == 1:
            BAR.centre(
                canvas, "Your curve starts here", (_MARGIN + right) // 2, _PANEL_TOP + 42, colours.FAINT
            )
