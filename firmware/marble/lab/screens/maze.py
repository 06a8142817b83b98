"""The screens on which the ball rolls through a Lab maze: practice, and a trial."""

from micropython import const

from marble.audio import tunes
from marble.display.sprite import OPAQUE
from marble.lab.measures import Attempt
from marble.lab.screens.between import DIM_AFTER_MS
from marble.lab.screens.result import Result
from marble.lab.screens.stopwatch import Stopwatch
from marble.text import tr
from marble.ui.choices import Entry
from marble.ui.rolling import Rolling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.lab.screens.flow import Lab
    from marble.lab.screens.views import View

_SILENCE_MS = const(150)


class _MazeScreen(Rolling):
    dim_after_ms = DIM_AFTER_MS
    full_speed = True
    run: Attempt

    def __init__(self, lab: "Lab", view: "View") -> None:
        super().__init__(lab.game, Attempt(view.course))
        self.lab = lab
        self.view = view
        self.is_held = True  # until what waits has been written
        self._stopwatch = Stopwatch(self.run)
        view.ball.fade(OPAQUE)

    def title(self) -> str:
        raise NotImplementedError

    def arrive(self) -> None:
        """React to the ball reaching the goal."""

    def go_on(self) -> None:
        """Show the next screen, now that the ball has sunk out of sight."""
        raise NotImplementedError

    def draw(self) -> "Iterator[None]":
        self._stopwatch.pause()  # The time in a menu does not count.
        self.game.bar.open(self.title(), has_clock=True)
        yield
        self.view.open()

    def step(self) -> None:
        if self.run.finished:
            self._sink()
        elif self.is_held and self.game.store.pending:
            self.game.pause_music(_SILENCE_MS)
        else:
            self.is_held = False
            Rolling.step(self)
            # A write would stop the ball, and not its clock, so it waits until the run is over.
            self.can_pause = self.run.finished or (self.can_pause and not self.run.time_ms)
            if self.run.finished:
                self.music = False
                self.run.ball.speed_x = self.run.ball.speed_y = 0  # Its rolling sound would delay the write.
                self._stopwatch.read()
                self.arrive()

    def frame(self) -> None:
        if self.run.time_ms and not self.run.finished:
            self._stopwatch.read()
        self.game.bar.show_time(self.run.time_ms)
        self.view.follow(self.run.ball)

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
        """Sink the ball. The jingle waits until the trial is stored, because a write needs silence."""
        sprite = self.view.ball
        self.run.sink()
        if self.game.store.pending:
            return
        if sprite.opacity == OPAQUE:
            self.game.sound.play(tunes.WIN)
        sprite.fade(sprite.opacity - 1)
        if not sprite.opacity:
            self.go_on()


class PracticeScreen(_MazeScreen):
    def title(self) -> str:
        return tr("Practice: A ends it")

    def go_on(self) -> None:
        self.lab.brief()

    def click_a(self) -> None:
        self.lab.brief()


class TrialScreen(_MazeScreen):
    is_trial = True

    def __init__(self, lab: "Lab", view: "View") -> None:
        super().__init__(lab, view)
        assert lab.logbook.participant
        self._number = lab.logbook.participant.trials + 1
        self._has_ended = False

    def begin(self) -> None:
        """Show the maze, and only then store the attempt as begun. The ball waits for that."""
        self.game.pause_music(_SILENCE_MS)
        self.game.play(self)
        self.lab.logbook.mark(self.run)

    def title(self) -> str:
        count = self.lab.logbook.experiment().trials
        text = tr("Trial {number} of {count}") if count else tr("Trial {number}")
        return text.format(number=self._number, count=count)

    def arrive(self) -> None:
        self._store()

    def go_on(self) -> None:
        self.game.play(Result(self.lab))

    def menu_entries(self) -> "list[Entry]":
        return [
            Entry("restart", tr("Restart trial"), self._restart, icon="restart"),
            Entry("give_up", tr("Give up"), self.leave, icon="journey"),
        ]

    def on_dim(self) -> None:
        self.leave()

    def leave(self) -> None:
        """End the attempt and show the first screen, so that the ball never rolls on unrecorded."""
        self._store()
        self.lab.brief()

    def _restart(self) -> None:
        self._store()
        self.lab.begin_trial()

    def _store(self) -> None:
        """Record the attempt once, unless the ball never left the start cell."""
        if not self._has_ended:
            self._has_ended = True
            if self.run.time_ms:
                self.lab.logbook.record(self.run)
            else:
                self.lab.logbook.unmark()
