"""Lab's first screen: whose turn it is, and what to do."""

from micropython import const

from marble.assets import ball, pictures
from marble.assets.lab import STOPWATCH
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.sprite import OWN_COLOURS
from marble.display.text import BODY, SMALL
from marble.display.widgets import hints, panel, stamp
from marble.lab.screens.between import Between, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_TITLE_TOP = const(17)
_PANEL_TOP = const(43)
_LINE_PX = const(22)
_STEERING = {"tilt": "Tilt to", "keys": "The arrow keys", "touch": "Drag to"}


class Briefing(Between):
    def draw(self) -> "Iterator[None]":
        canvas, logbook = self.game.screen.canvas, self.lab.logbook
        person = logbook.participant
        self._input_kind = logbook.input_kind
        self.game.bar.open(f"Lab {logbook.code}    Hold A: menu")
        title = name_of(person) if person else "How fast do you learn?"
        BODY.draw(canvas, title, 8, _TITLE_TOP, colours.TEXT)
        if person:
            BODY.right(canvas, f"Trial {person.trials + 1}", WIDTH - 8, _TITLE_TOP, colours.ACCENT)
        panel(canvas, 4, _PANEL_TOP, WIDTH - 8, 3 * _LINE_PX + 6, colours.PANEL)
        steps = (
            (ball.STEEL, OWN_COLOURS, f"{_STEERING[self._input_kind]} roll the ball."),
            (pictures.GOAL, OWN_COLOURS, "Find the star, on the far right."),
            (STOPWATCH, colours.ACCENT, "Then repeat the same maze."),
        )
        for line, (picture, colour, words) in enumerate(steps):
            yield
            top = _PANEL_TOP + 6 + line * _LINE_PX
            stamp(canvas, picture, 12 + (picture is ball.STEEL), top + (picture is ball.STEEL), colour)
            SMALL.draw(canvas, words, 34, top, colours.TEXT)
        yield
        if not person:
            hints(canvas, ("A", "class code"), ("B", "practice"))
        elif self._may_pass_on():
            hints(canvas, ("A", "go on"), ("B", "next person"))
        elif logbook.previous:
            hints(canvas, ("A", "go"), ("B", "practice"), ("hold B", "undo"))
        else:
            hints(canvas, ("A", "start"), ("B", "practice"))

    def frame(self) -> None:
        Between.frame(self)
        if self._input_kind != self.lab.logbook.input_kind:
            self.game.show(self)

    def click_a(self) -> None:
        if self.lab.logbook.participant:
            self.lab.begin_trial()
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

    def _may_pass_on(self) -> bool:
        """Someone who has been to the goal needs no practice, and the buttons do as they did there."""
        person = self.lab.logbook.participant
        return bool(person and person.trials and person.is_numbered())
