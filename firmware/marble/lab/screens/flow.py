"""This is how Lab's screens lead to one another."""

import mazes
from marble.display.ball_sprite import Marble
from marble.lab.code import parse
from marble.lab.experiment import INSIGHT
from marble.lab.measures import Course
from marble.lab.screens.briefing import Briefing
from marble.lab.screens.clear_view import ClearView
from marble.lab.screens.code import CodeChoice, seat_dial
from marble.lab.screens.ending import Ending
from marble.lab.screens.fog_view import FogView
from marble.lab.screens.maze import PracticeScreen, TrialScreen
from marble.lab.screens.result import Result
from marble.lab.screens.spirit_level import when_level
from marble.lab.screens.times import Times
from marble.text import tr
from marble.ui.choices import Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game
    from marble.lab.experiment import Experiment
    from marble.lab.logbook import Logbook

    View = ClearView | FogView


class Lab:
    _view: "View"

    def __init__(self, game: "Game", logbook: "Logbook") -> None:
        self.game = game
        self._ball = Marble(game.material(), game.tilt, 0, 0)
        self.logbook = logbook
        self._view_is_of: tuple[object, ...] = ()
        if logbook.code and not logbook.participant and not parse(logbook.code).needs_seat:
            logbook.begin(logbook.code)

    def has_ended(self) -> bool:
        """Tell whether the participant has finished all the trials that the code asks for."""
        person = self.logbook.participant
        return bool(person and 0 < self.logbook.experiment().trials <= person.trials)

    def brief(self) -> None:
        self.game.play(Ending(self) if self.has_ended() else Briefing(self))

    def begin_trial(self) -> None:
        assert self.logbook.participant
        experiment, trial = self.logbook.experiment(), self.logbook.participant.trials + 1
        wanted = (experiment.class_code, experiment.fog, experiment.maze_of(trial))
        if wanted != self._view_is_of:
            self.game.work(self._build(experiment, trial))
            self._view_is_of = wanted
        self._view.course.set_up(trial)
        when_level(self, lambda: self.game.play(TrialScreen(self, self._view)))

    def practise(self) -> None:
        self._view_is_of = ()
        self.game.work(self._build_practice())
        when_level(self, lambda: self.game.play(PracticeScreen(self, self._view)))

    def show_result(self) -> None:
        self.game.play(Result(self))

    def show_times(self) -> None:
        self.game.show(Times(self))

    def next_participant(self) -> None:
        if parse(self.logbook.code).needs_seat:
            self.game.show(seat_dial(self))
        else:
            self.hand_to(self.logbook.code)

    def hand_to(self, code: str, seat: int = 0) -> None:
        """Begin a new participant, who has none of the last one's pose."""
        self.logbook.begin(code, seat)
        self.game.forget_pose()
        self.brief()

    def go_back(self) -> None:
        self.logbook.go_back()
        self.game.forget_pose()
        self.brief()

    def ask_code(self) -> None:
        self.game.show(CodeChoice(self))

    def take_code(self, code: str) -> None:
        if code == self.logbook.code:
            self.brief()
        else:
            self.hand_to(code)

    def menu_entries(self) -> "list[Entry]":
        """Return what the menu offers between trials."""
        person, previous = self.logbook.participant, self.logbook.previous
        entries = []
        if previous:
            label = tr("Back to number {number}").format(number=previous.label)
            entries.append(Entry("back", label, self.go_back, icon="restart"))
        if person and person.shares_device() and person.attempts:
            entries.append(Entry("next", tr("Next participant"), self.next_participant, icon="journey"))
        if person and person.trials:
            entries.append(Entry("times", tr("Times and errors"), self.show_times, icon="lab"))
        entries.append(Entry("practice", tr("Practice maze"), self.practise, icon="classic"))
        if not person or person.shares_device():
            entries.append(Entry("code", tr("Class code"), self.ask_code, icon="settings"))
        return entries

    def _build(self, experiment: "Experiment", trial: int) -> "Iterator[object]":
        if experiment.design == INSIGHT:
            from marble.lab.insight_course import InsightCourse
            from marble.lab.screens.insight_view import InsightView

            self._view = InsightView(self.game.screen, self._ball, InsightCourse(experiment))
            yield from self._view.paint()
        else:
            layout = yield from experiment.lay_out(trial)
            yield from self._paint(Course(*layout), experiment.fog)

    def _build_practice(self) -> "Iterator[object]":
        maze = mazes.Maze(17, 17)
        maze.set_gaps(1)
        yield from mazes.carve("prim", maze, 1, 0)
        fog = bool(self.logbook.participant and self.logbook.experiment().fog)
        yield from self._paint(Course(maze, maze.start, maze.goal), fog)

    def _paint(self, course: Course, fog: bool) -> "Iterator[object]":
        yield from course.survey()
        self._view = (FogView if fog else ClearView)(self.game.screen, self._ball, course)
        yield from self._view.paint()
