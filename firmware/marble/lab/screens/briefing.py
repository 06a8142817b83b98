"""Lab's first screen: whose turn it is, and what to do."""

from micropython import const

from marble.assets import ball, pictures
from marble.assets.lab import STOPWATCH
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.sprite import OWN_COLOURS
from marble.display.text import BODY, SMALL
from marble.display.widgets import hints, panel, stamp
from marble.lab.code import spaced
from marble.lab.experiment import FOG_GROUPS, INSIGHT, NAMED_GROUPS, TRANSFER
from marble.lab.screens.between import Between, name_of
from marble.lab.trial import Steering
from marble.text import later, tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.ui.choices import Entry

_MARGIN = const(8)
_TITLE_TOP = const(17)
_PANEL_TOP = const(43)
_LINE_PX = const(22)
_STEERING = {
    "tilt": later("Tilt to roll the ball."),
    "keys": later("The arrow keys roll the ball."),
    "touch": later("Drag to roll the ball."),
}


class Briefing(Between):
    def draw(self) -> "Iterator[None]":
        canvas = self.game.screen.canvas
        self._steering = Steering.kind
        self.game.bar.open(self._bar_label())
        yield
        self._draw_title()
        yield
        panel(canvas, 4, _PANEL_TOP, WIDTH - 8, 3 * _LINE_PX + 6, colours.PANEL)
        steps = (
            (ball.STEEL, OWN_COLOURS, tr(_STEERING[self._steering])),
            (pictures.GOAL, OWN_COLOURS, tr("Find the star, on the far right.")),
            (STOPWATCH, colours.ACCENT, self._plan()),
        )
        for line, (picture, colour, words) in enumerate(steps):
            yield
            top = _PANEL_TOP + 6 + line * _LINE_PX
            inset = 1 if picture is ball.STEEL else 0  # The ball's picture is smaller than the others.
            stamp(canvas, picture, 12 + inset, top + inset, colour)
            SMALL.draw(canvas, words, 34, top, colours.TEXT)
        yield
        hints(canvas, *self._hints())

    def frame(self) -> None:
        Between.frame(self)
        if self._steering != Steering.kind:
            self.game.show(self)
        self.lab.views.work_ahead()

    def click_a(self) -> None:
        if self.lab.logbook.participant:
            self.lab.begin_trial()
        elif self.lab.logbook.code:
            self.lab.next_participant()
        else:
            self.lab.ask_code()

    def click_b(self) -> None:
        if self._may_pass_on():
            self.lab.next_participant()
        else:
            self.lab.practise()

    def hold_b(self) -> None:
        if self.lab.logbook.previous:
            self.lab.go_back()

    def menu_entries(self) -> "list[Entry]":
        """Offer nothing until there is a class code, since A and B do all that can be done."""
        return self.lab.menu_entries() if self.lab.logbook.code else []

    def _bar_label(self) -> str:
        logbook = self.lab.logbook
        if logbook.participant and logbook.experiment().design in (FOG_GROUPS, NAMED_GROUPS):
            group = logbook.experiment().group
            return tr("{code}   Group {group}").format(code=spaced(logbook.code), group=group)
        return tr("{code}   Hold A: menu").format(code=logbook.code).strip()

    def _draw_title(self) -> None:
        canvas, logbook = self.game.screen.canvas, self.lab.logbook
        if not logbook.participant:
            BODY.draw(canvas, tr("How fast do you learn?"), _MARGIN, _TITLE_TOP, colours.TEXT)
            return
        count = logbook.experiment().trials
        text = tr("{number} of {count}") if count else tr("Trial {number}")
        text = text.format(number=logbook.participant.trials + 1, count=count)
        BODY.right(canvas, text, WIDTH - _MARGIN, _TITLE_TOP, colours.ACCENT)
        name = name_of(logbook, BODY, WIDTH - 3 * _MARGIN - BODY.width(text))
        BODY.draw(canvas, name, _MARGIN, _TITLE_TOP, colours.TEXT)

    def _plan(self) -> str:
        person = self.lab.logbook.participant
        if person:
            experiment = self.lab.logbook.experiment()
            if experiment.role(person.trials + 1) == TRANSFER:
                return tr("This last maze is a new one.")
            if experiment.design == INSIGHT:
                return tr("Some ways may be shut.")
        return tr("Then repeat the same maze.")

    def _hints(self) -> "list[tuple[str, str]]":
        logbook = self.lab.logbook
        if not logbook.participant:
            return [("A", tr("seat number") if logbook.code else tr("class code")), ("B", tr("practice"))]
        if self._may_pass_on():
            return [("A", tr("go on")), ("B", tr("next person"))]
        if logbook.previous:
            return [("A", tr("go")), ("B", tr("practice")), ("hold B", tr("undo"))]
        return [("A", tr("start")), ("B", tr("practice"))]

    def _may_pass_on(self) -> bool:
        """Tell whether B passes the stick on. Someone who has been to the goal needs no practice."""
        person = self.lab.logbook.participant
        return bool(person and person.trials and person.shares_device())
