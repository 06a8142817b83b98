"""Entering a class code, or making one on the stick."""

from marble.display import colours
from marble.lab import code
from marble.ui.choices import Choices, Entry
from marble.ui.dial import Dial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from marble.lab.screens.flow import Lab


class CodeChoice(Choices):
    def __init__(self, lab: "Lab") -> None:
        super().__init__(lab.game, "Class code", lab.game.resume)
        self._lab = lab
        shown = lab.logbook.code or code.LETTERS[0] * code.LENGTH
        self._dial = Dial(lab.game, "Class code", shown, lambda _: code.LETTERS, self._check, self._return)

    def entries(self) -> "list[Entry]":
        return [
            Entry("enter", "Enter a code", lambda: self.game.show(self._dial)),
            Entry("new", "Make a new one", lambda: self.game.show(_NewCode(self._lab, self._return))),
        ]

    def _return(self) -> None:
        self.game.bar.notify(b"")
        self.game.show(self)

    def _check(self, text: str) -> None:
        try:
            experiment = code.parse(text)
        except ValueError:
            self._dial.position = 0
            self.game.show(self._dial)
            self.game.bar.notify(b"One of the letters is wrong", colours.WARNING)
        else:
            self.game.bar.notify(b"")
            self._lab.take_code(experiment.code)


class _NewCode(Choices):
    def __init__(self, lab: "Lab", back: "Callable[[], None]") -> None:
        super().__init__(lab.game, "A new class code", back)
        self._lab = lab
        self._maze = lab.game.random.below(code.MAZES)
        self._small = self._prim = self._fog = False

    def entries(self) -> "list[Entry]":
        made = code.make(self._maze, code.SIZES[self._small], code.ALGORITHMS[self._prim], self._fog)
        return [
            Entry("use", "Use this code", lambda: self._lab.take_code(made.code), made.code),
            self._switch("Size", "_small", f"{made.size}x{made.size}"),
            self._switch("Maze", "_prim", "Prim" if self._prim else "Depth-first"),
            self._switch("Fog", "_fog", "On" if self._fog else "Off"),
        ]

    def _switch(self, label: str, name: str, value: str) -> Entry:
        return Entry(name[1:], label, lambda: setattr(self, name, not getattr(self, name)), value)
