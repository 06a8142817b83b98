"""The ending, which replaces the first screen once the participant has finished every trial."""

from micropython import const

from marble.assets.lab import TICK
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.text import BAR, BODY, SMALL
from marble.display.widgets import hints, stamp
from marble.lab.screens.between import Between, name_of
from marble.text import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MIDDLE = const(120)


class Ending(Between):
    def draw(self) -> "Iterator[None]":
        canvas, logbook = self.game.screen.canvas, self.lab.logbook
        assert logbook.participant
        self._is_shared = logbook.participant.shares_device()
        self.game.bar.open(name_of(logbook, BAR, WIDTH))
        stamp(canvas, TICK, _MIDDLE - TICK[0] // 2, 19)
        yield
        done = tr("All {count} trials are done").format(count=logbook.participant.trials)
        BODY.centre(canvas, done, _MIDDLE, 68, colours.TEXT)
        yield
        if self._is_shared or self.lab.hands_in:
            advice = tr("Thank you! Pass it on.") if self._is_shared else tr("Thank you! Now hand in.")
            SMALL.centre(canvas, advice, _MIDDLE, 94, colours.ACCENT)
        yield
        hints(canvas, *[("A", tr("my times"))] + [("B", tr("next person"))] * self._is_shared)

    def click_a(self) -> None:
        self.lab.show_times()

    def click_b(self) -> None:
        if self._is_shared:
            self.lab.next_participant()
