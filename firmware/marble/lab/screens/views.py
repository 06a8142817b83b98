"""The views of Lab's mazes. A trial's view takes about a second to make, so that begins before the click."""

from time import ticks_diff, ticks_ms

from micropython import const

from marble.lab.experiment import INSIGHT
from marble.text import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.ball_sprite import Marble
    from marble.game import Game
    from marble.lab.experiment import Experiment
    from marble.lab.layouts import Layout
    from marble.lab.screens.clear_view import ClearView
    from marble.lab.screens.fog_view import FogView

    View = ClearView | FogView

_SLICE_MS = const(30)  # of work between two looks at the buttons
_PRACTICE_SIZE = const(17)
# These load one at a time, so that no frame is long.
_TRIAL_MODULES = (
    "display.woodwork display.ball_sprite lab.measures"
    " lab.screens.chart lab.screens.result lab.screens.maze lab.screens.spirit_level"
)


class Views:
    _view: "View"

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._planned: tuple[object, ...] = ()
        self._job: Iterator[object] | None = None  # what remains of making the planned view

    def plan(self, experiment: "Experiment", trial: int) -> None:
        """Say which trial is next. Its view is kept for as long as the maze stays the same."""
        wanted = (experiment.class_code, experiment.fog, experiment.maze_of(trial))
        if wanted != self._planned:
            self._planned, self._job = wanted, self._make(experiment, trial)

    def work_ahead(self) -> None:
        """Do a little of the work for the planned view."""
        if self._job and not self._game.screen.stale:
            self._game.work(self._slice(self._job))

    def for_trial(self, experiment: "Experiment", trial: int) -> "View":
        self.plan(experiment, trial)
        if self._job:
            self._game.bar.notify(tr("Making the maze"))
            self._game.work(self._job)
            self._game.bar.notify("")
            self._job = None
        self._view.course.set_up(trial)
        return self._view

    def for_practice(self, fog: bool) -> "View":
        import mazes

        maze = mazes.Maze(_PRACTICE_SIZE, _PRACTICE_SIZE)
        maze.set_gaps(1)
        self._game.work(mazes.carve("prim", maze, 1, 0))
        view = self._new_view((maze, maze.start, maze.goal), fog)
        self._game.work(view.course.survey())
        self._game.work(view.paint())
        return view

    def _slice(self, job: "Iterator[object]") -> "Iterator[None]":
        began = ticks_ms()
        for _ in job:
            if ticks_diff(ticks_ms(), began) >= _SLICE_MS:
                return
            yield
        self._job = None

    def _make(self, experiment: "Experiment", trial: int) -> "Iterator[object]":
        for module in _TRIAL_MODULES.split():
            yield __import__("marble." + module)
        if experiment.design == INSIGHT:
            from marble.lab.insight_course import InsightCourse
            from marble.lab.screens.insight_view import InsightView

            self._view = InsightView(self._game.screen, self._new_ball(), InsightCourse(experiment))
        else:
            layout = yield from experiment.lay_out(trial)
            self._view = self._new_view(layout, experiment.fog)
            yield from self._view.course.survey()
        yield from self._view.paint()

    def _new_view(self, layout: "Layout", fog: bool) -> "View":
        from marble.lab.measures import Course

        if fog:
            from marble.lab.screens.fog_view import FogView

            return FogView(self._game.screen, self._new_ball(), Course(*layout))
        from marble.lab.screens.clear_view import ClearView

        return ClearView(self._game.screen, self._new_ball(), Course(*layout))

    def _new_ball(self) -> "Marble":
        from marble.display.ball_sprite import Marble

        return Marble(self._game.preferences.material(), self._game.tilt, 0, 0)
