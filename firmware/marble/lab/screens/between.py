"""What Lab's screens between trials have in common."""

from micropython import const

from marble.display import colours
from marble.lab import typed
from marble.lab.trial import stopwatch_text
from marble.text import tr
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.text import Font
    from marble.lab.logbook import Logbook
    from marble.lab.screens.flow import Lab
    from marble.ui.choices import Entry

DIM_AFTER_MS = const(180_000)  # Thinking is not idleness.
_WARNING_MS = const(2000)
_LONG_MS = const(999_995)


def name_of(logbook: "Logbook", font: "Font", width: int) -> str:
    """Return what the participant is called. A long name is shortened to `width`."""
    person = logbook.participant
    assert person
    label = str(person.label)
    if person.shares_device() and logbook.experiment().code == logbook.code:
        return tr("Participant {number}").format(number=label)
    if label == str(typed.seat(label)):
        return font.clip(tr("Seat {number}").format(number=label), width)
    return font.clip(label, width)


def short_seconds(time_ms: int) -> str:
    """Return a time to a tenth of a second, or without the tenth if it has four digits before it."""
    return stopwatch_text(time_ms) if time_ms < _LONG_MS else stopwatch_text(time_ms)[:-2]


class Between(Scene):
    dim_after_ms = DIM_AFTER_MS

    def __init__(self, lab: "Lab") -> None:
        super().__init__(lab.game)
        self.lab = lab
        self._warned_ms = 0

    def frame(self) -> None:
        """Keep up the notice that a trial could not be stored, for as long as it is true."""
        self._warned_ms = max(0, self._warned_ms - self.game.elapsed_ms)
        if self.lab.logbook.is_behind and not self.game.store.pending and not self._warned_ms:
            self._warned_ms = _WARNING_MS
            self.game.bar.notify(tr("Not saved: disk full"), colours.WARNING)

    def menu_entries(self) -> "list[Entry]":
        return self.lab.menu_entries()
