"""The goal screen: this trial, the learning curve, and the latest times."""

from micropython import const

from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BAR, BODY, LARGE, SMALL
from marble.display.widgets import hints, panel
from marble.lab.experiment import FORCED_PATHS, LEARNING, TRANSFER
from marble.lab.screens.between import Between, name_of, short_seconds
from marble.lab.screens.chart import Chart
from marble.text import tr, tr_in, tr_n

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.lab.screens.flow import Lab
    from marble.lab.trial import Trial

_MARGIN = const(4)
_PANEL_TOP = const(47)
_PANEL_HEIGHT = const(70)
_ROWS = const(5)
_ROW_PX = const(13)
_PADDING = const(5)
_NAME_PX = const(80)


class Result(Between):
    def __init__(self, lab: "Lab") -> None:
        super().__init__(lab)
        assert lab.logbook.participant
        self._person = person = lab.logbook.participant
        self._experiment = lab.logbook.experiment()
        self._columns = 2 if _ROWS < person.trials < 100 else 1
        # Without a set number of trials, the participant says when the turn is over.
        self._may_pass_on = person.shares_device() and not self._experiment.trials
        self._listed: list[Trial] = []
        lab.plan()

    def draw(self) -> "Iterator[None]":
        canvas, count = self.game.screen.canvas, self._experiment.trials
        self._listed.clear()
        for trial in self.lab.logbook.finished():
            self._listed.insert(0, trial)
            if len(self._listed) == _ROWS * self._columns:
                break
            yield
        latest = self._listed[-1]
        text = tr("{name}, trial {number} of {count}") if count else tr("{name}, trial {number}")
        name = name_of(self.lab.logbook, BAR, _NAME_PX)
        self.game.bar.open(text.format(name=name, number=latest.trial, count=count))
        yield
        end = LARGE.draw(canvas, short_seconds(latest.time_ms), 8, 10, colours.TEXT)
        BODY.draw(canvas, tr_in("seconds", "s"), end + 4, 25, colours.FAINT)
        yield
        errors = tr_n("{count} error", "{count} errors", latest.errors).format(count=latest.errors)
        if latest.errors:
            BODY.right(canvas, errors, WIDTH - 8, 25, colours.ACCENT)
        else:
            BODY.right(canvas, tr("No errors"), WIDTH - 8, 25, colours.GOOD)
        longest = max(["10.0"] + [short_seconds(trial.time_ms) for trial in self._listed], key=len)
        time_px = BAR.width(longest) + _PADDING
        column_px = BAR.width(str(latest.trial)) + time_px + 2 * _PADDING
        list_left = WIDTH - _MARGIN - self._columns * column_px
        yield from self._draw_list(list_left, column_px, time_px)
        yield from self._draw_curve(list_left - _MARGIN)
        yield
        hints(canvas, *self._hints())

    def frame(self) -> None:
        Between.frame(self)
        if self.game.sound.is_quiet():  # The work could break the jingle.
            self.lab.views.work_ahead()

    def click_a(self) -> None:
        if self.lab.has_ended() or self._experiment.role(self._person.trials + 1) == TRANSFER:
            self.lab.brief()
        else:
            self.lab.begin_trial()

    def click_b(self) -> None:
        if self._may_pass_on:
            self.lab.next_participant()

    def hold_b(self) -> None:
        self.lab.show_times()

    def _hints(self) -> "list[tuple[str, str]]":
        if self._may_pass_on:
            return [("A", tr("again")), ("B", tr_in("person", "next")), ("hold B", tr("times"))]
        return [("A", tr("finish") if self.lab.has_ended() else tr("next trial")), ("hold B", tr("times"))]

    def _draw_list(self, left: int, column_px: int, time_px: int) -> "Iterator[None]":
        canvas = self.game.screen.canvas
        panel(canvas, left, _PANEL_TOP, WIDTH - _MARGIN - left, _PANEL_HEIGHT, colours.PANEL)
        if self._columns > 1:
            canvas.shapes.vline(left + column_px, _PANEL_TOP, _PANEL_HEIGHT, colours.BACKGROUND)
        for index, trial in enumerate(self._listed):
            yield
            right = left + (index // _ROWS + 1) * column_px - _PADDING
            top = _PANEL_TOP + 2 + index % _ROWS * _ROW_PX
            ink = colours.ACCENT if trial is self._listed[-1] else colours.TEXT
            BAR.right(canvas, str(trial.trial), right - time_px, top, colours.FAINT)
            BAR.right(canvas, short_seconds(trial.time_ms), right, top, ink)

    def _draw_curve(self, right: int) -> "Iterator[None]":
        canvas, times, middle = self.game.screen.canvas, self._curve(), (_MARGIN + right) // 2
        panel(canvas, _MARGIN, _PANEL_TOP, right - _MARGIN, _PANEL_HEIGHT, colours.PANEL)
        if not times:
            text = tr("Training: path {number} of {count}")
            text = text.format(number=self._person.trials, count=len(FORCED_PATHS))
            SMALL.centre(canvas, text, middle, _PANEL_TOP + 26, colours.FAINT)
            return
        chart = Chart(canvas, _MARGIN + 7, _PANEL_TOP + 7, right - _MARGIN - 15, _PANEL_HEIGHT - 14)
        yield from chart.draw(times)
        if len(times) == 1 and times[0][0] == self._person.trials:
            SMALL.centre(canvas, tr("Your curve starts here"), middle, _PANEL_TOP + 42, colours.FAINT)

    def _curve(self) -> "list[tuple[int, int]]":
        """Return the trials that belong in a learning curve, each as its number and time."""
        person, spacing = self._person, self._person.spacing()
        times = [(1 + index * spacing, time_ms) for index, time_ms in enumerate(person.curve)]
        if times[-1][0] != person.trials:
            times.append((person.trials, self._listed[-1].time_ms))
        return [point for point in times if self._experiment.role(point[0]) == LEARNING]
