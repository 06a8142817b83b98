"""Rolling through a Lab maze: in practice, and in a trial."""

from marble.audio import tunes
from marble.display.sprite import OPAQUE
from marble.lab.measures import Attempt
from marble.lab.screens.between import DIM_AFTER_MS
from marble.ui.choices import Entry
from marble.ui.rolling import Rolling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.lab.screens.flow import Lab
    from marble.lab.view import View


class _Exploring(Rolling):
    dim_after_ms = DIM_AFTER_MS
    scrolls = True
    run: Attempt

    def __init__(self, lab: "Lab", view: "View", title: str) -> None:
        super().__init__(lab.game, Attempt(view.course))
        self.lab = lab
        self._view = view
        self._title = title
        view.ball.fade(OPAQUE)

    def arrive(self) -> None:
        """The ball has reached the goal."""

    def go_on(self) -> None:
        """It has sunk out of sight."""
        raise NotImplementedError

    def draw(self) -> "Iterator[None]":
        self.game.bar.open(self._title, has_clock=True)
        yield
        self._view.open()

    def step(self) -> None:
        if self.run.finished:
            self._sink()
            return
        Rolling.step(self)
        # A write would stop the ball, and not its clock: it waits until the run is over.
        self.can_pause = self.run.finished or (self.can_pause and not self.run.time_ms)
        if self.run.finished:
            self.music = False
            self.arrive()

    def frame(self) -> None:
        self.game.bar.show_time(self.run.time_ms)
        self._view.follow(self.run.ball)

    def click_b(self) -> None:
        if not self.run.finished:
            Rolling.click_b(self)

    def hold_a(self) -> None:
        if not self.run.finished:
            self.game.open_menu()

    def hold_b(self) -> None:
        if not self.run.finished:
            Rolling.hold_b(self)

    def _sink(self) -> None:
        """The jingle waits for the trial to be stored, which takes silence."""
        sprite = self._view.ball
        self.run.sink()
        if self.game.store.pending:
            return
        if sprite.opacity == OPAQUE:
            self.game.sound.play(tunes.WIN)
        sprite.fade(sprite.opacity - 1)
        if not sprite.opacity:
            self.go_on()


class Practice(_Exploring):
    def __init__(self, lab: "Lab", view: "View") -> None:
        super().__init__(lab, view, "Practice: A ends it")

    def go_on(self) -> None:
        self.lab.brief()

    def click_a(self) -> None:
        self.lab.brief()


class Trial(_Exploring):
    def __init__(self, lab: "Lab", view: "View") -> None:
        assert lab.logbook.participant
        super().__init__(lab, view, f"Trial {lab.logbook.participant.trials + 1}")

    def arrive(self) -> None:
        self.lab.logbook.record(self.run)

    def go_on(self) -> None:
        self.lab.show_result(self.run.time_ms, self.run.errors)

    def menu_entries(self) -> "list[Entry]":
        return [
            Entry("restart", "Restart trial", self._restart, icon="restart"),
            Entry("give_up", "Give up", self._give_up, icon="journey"),
        ]

    def on_dim(self) -> None:
        self._give_up()

    def leave(self) -> None:
        if self.run.time_ms and not self.run.finished:
            self.lab.logbook.record(self.run)
            self.run.restart()

    def _give_up(self) -> None:
        self.leave()
        self.lab.brief()

    def _restart(self) -> None:
        self.leave()
        self.lab.begin_trial()
