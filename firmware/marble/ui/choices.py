"""A list of choices, in which B moves to the next entry and A chooses it."""

from marble.display.widgets import hints
from marble.store.save import STEPS
from marble.text import tr
from marble.ui.rows import Rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.game import Game


class Entry:
    def __init__(
        self,
        id: str,
        label: str,
        choose: "Callable[[], None]",
        value: "str | int" = "",
        icon: str = "",
        set_value: "Callable[[int], None] | None" = None,
    ) -> None:
        """Make a row. `id` is the same in every language. A `value` that is a number is shown as bars.

        With `set_value`, the browser's left and right keys take a bar away or add one.
        """
        self.id = id
        self.label = label
        self.choose = choose
        self.value = value
        self.icon = icon
        self.set_value = set_value


def mark(is_in_use: bool) -> str:
    """Return the value of an entry in a list of which one is in use."""
    return tr("in use") if is_in_use else ""


class Choices(Rows):
    def __init__(self, game: "Game", title: str, back: "Callable[[], None]") -> None:
        """Make a list. `title` is translated when it is drawn."""
        super().__init__(game)
        self.title = title
        self.back = back

    def entries(self) -> "list[Entry]":
        raise NotImplementedError

    def point_at(self, id: str) -> None:
        ids = [entry.id for entry in self.entries()]
        self.index = ids.index(id) if id in ids else 0

    def draw(self) -> "Iterator[None]":
        self.game.bar.open(tr(self.title))
        self._entries = self.entries()
        yield from self._draw_list()
        yield
        hints(self.game.screen.canvas, ("A", tr("choose")), ("B", tr("next")), ("hold A", tr("back")))

    def click_a(self) -> None:
        self._entries[self.index].choose()
        if self.game.scene is self:
            self.game.show(self)

    def click_b(self) -> None:
        self._move(1)

    def hold_a(self) -> None:
        self.back()

    def hold_b(self) -> None:
        self._move(-1)

    def arrow(self, right: int, down: int) -> None:
        entry = self._entries[self.index]
        if down:
            self._move(down)
        elif entry.set_value:
            if int(entry.value) + right in STEPS:
                entry.set_value(int(entry.value) + right)
                self.game.show(self)
        elif right > 0:
            self.click_a()
        else:
            self.back()
