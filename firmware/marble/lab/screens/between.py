"""What Lab's screens between trials have in common."""

from micropython import const

from marble.display import colours
from marble.display.text import BODY
from marble.lab.columns import is_number
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.lab.participant import Participant
    from marble.lab.screens.flow import Lab
    from marble.ui.choices import Entry

DIM_AFTER_MS = const(180_000)  # thinking is not idleness
_WARNING_MS = const(2000)
_NAME_PX = const(140)


def name_of(participant: "Participant") -> str:
    """The stick's font has only ASCII, and the screen has little room."""
    label = str(participant.label)
    if is_number(label):
        return f"Participant {label}"
    fits = all(" " <= letter <= "~" for letter in label) and BODY.width(label) <= _NAME_PX
    return label if fits else "Your maze"


class Between(Scene):
    dim_after_ms = DIM_AFTER_MS

    def __init__(self, lab: "Lab") -> None:
        super().__init__(lab.game)
        self.lab = lab
        self._warned_ms = 0

    def frame(self) -> None:
        """The notice that a trial could not be stored is kept up for as long as it is true."""
        self._warned_ms = max(0, self._warned_ms - self.game.elapsed_ms)
        if self.lab.logbook.is_behind and not self.game.store.pending and not self._warned_ms:
            self._warned_ms = _WARNING_MS
            self.game.bar.notify(b"Not saved: disk full", colours.WARNING)

    def menu_entries(self) -> "list[Entry]":
        return self.lab.menu_entries()
