"""The screens for entering or making a class code, and for entering a seat number."""

from marble.display import colours
from marble.lab import code, experiment, letters
from marble.text import later, tr, tr_in
from marble.ui.choices import Choices, Entry
from marble.ui.dial import Dial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from marble.lab.screens.flow import Lab

_DIGITS = "0123456789"
_FIRST_LETTERS = letters.FIRST_LETTERS[: len(experiment.DESIGNS)] + letters.LETTERS
_TRIALS = (6, 8, 10, 12, 15, 20, 3, 4, 5)
_DESIGN_NAMES = (
    later("Learning"),
    later("Fog or clear"),
    later("Two groups"),
    later("Transfer"),
    later("Insight"),
)


def seat_dial(lab: "Lab") -> Dial:
    """Return the screen that asks for the seat, which decides the group when the code does not."""
    return Dial(
        lab.game,
        later("Your seat number"),
        "01",
        lambda start: _DIGITS[1:] if start == "0" else _DIGITS,
        lambda text: lab.hand_to(lab.logbook.code, int(text)),
        lab.game.resume,
    )


class CodeChoice(Choices):
    def __init__(self, lab: "Lab") -> None:
        super().__init__(lab.game, later("Class code"), lab.game.resume)
        self._lab = lab
        self._dial = Dial(
            lab.game,
            later("Class code"),
            lab.logbook.code or _FIRST_LETTERS[0],
            lambda start: letters.LETTERS if start else _FIRST_LETTERS,
            self._check,
            self._return,
            letters.length,
        )

    def entries(self) -> "list[Entry]":
        return [
            Entry("enter", tr("Enter a code"), lambda: self.game.show(self._dial)),
            Entry("make", tr("Make a new one"), lambda: self.game.show(_NewCode(self._lab, self._return))),
        ]

    def _return(self) -> None:
        self.game.bar.notify("")
        self.game.show(self)

    def _check(self, text: str) -> None:
        try:
            found = code.parse(text)
        except code.CodeError as error:
            self._dial.position = 0
            self.game.show(self._dial)
            is_newer = error.reason == "newer"
            notice = tr("Wrong letters, or too new") if is_newer else tr("One of the letters is wrong")
            self.game.bar.notify(notice, colours.WARNING)
        else:
            self.game.bar.notify("")
            self._lab.take_code(found.code)


class _NewCode(Choices):
    def __init__(self, lab: "Lab", back: "Callable[[], None]") -> None:
        super().__init__(lab.game, later("A new class code"), back)
        self._lab = lab
        self._number = lab.game.random.below(code.MAZES)
        self._turns = {"design": 0, "trials": 0, "size": 0, "maze": 0, "fog": 0}  # how often each was chosen

    def entries(self) -> "list[Entry]":
        turns = self._turns
        design = turns["design"] % len(experiment.DESIGNS)
        counts = [count for count in _TRIALS if count >= experiment.FEWEST_TRIALS[experiment.DESIGNS[design]]]
        made = code.make(
            self._number,
            code.SIZES[turns["size"] & 1],
            code.ALGORITHMS[turns["maze"] & 1],
            bool(turns["fog"] & 1),
            experiment.DESIGNS[design],
            counts[turns["trials"] % len(counts)],
        )
        entries = [
            Entry("use", tr("Use"), lambda: self._lab.take_code(made.code), code.spaced(made.code)),
            self._option("design", tr("Design"), tr(_DESIGN_NAMES[design])),
            self._option("trials", tr_in("number of", "Trials"), str(made.trials)),
        ]
        if made.design != experiment.INSIGHT:
            entries.append(self._option("size", tr("Size"), f"{made.size}x{made.size}"))
            kind = "Prim" if made.algorithm == "prim" else tr("Depth-first")
            entries.append(self._option("maze", tr("Maze"), kind))
            if made.design != experiment.FOG_GROUPS:
                entries.append(self._option("fog", tr("Fog"), tr("On") if made.fog else tr("Off")))
        return entries

    def _option(self, id: str, label: str, value: str) -> Entry:
        return Entry(id, label, lambda: self._turns.update({id: self._turns[id] + 1}), value)
