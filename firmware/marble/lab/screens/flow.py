"""This is how Lab's screens lead to one another. Each loads when it is first needed, so Lab opens soon."""

import mazes
from marble.lab.code import parse
from marble.lab.experiment import INSIGHT
from marble.lab.screens.briefing import Briefing
from marble.text import tr
from marble.ui.choices import Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.ball_sprite import Marble
    from marble.game import Game
    from marble.lab.experiment import Experiment
    from marble.lab.layouts import Layout
    from marble.lab.logbook import Logbook
    from marble.lab.screens.clear_view import ClearView
    from marble.lab.screens.fog_view import FogView

    View = ClearView | FogView


class Lab:
    hands_in = True  # It is False while a teacher tries the experiment.
    _view: "View"

    def __init__(self, game: "Game", logbook: "Logbook") -> None:
        self.game = game
        self.logbook = logbook
        self._view_is_of: tuple[object, ...] = ()
        if logbook.code and not logbook.participant and not parse(logbook.code).needs_seat:
            logbook.begin(logbook.code)

    def has_ended(self) -> bool:
        """Tell whether the participant has finished all the trials that the code asks for."""
        person = self.logbook.participant
        return bool(person and 0 < self.logbook.experiment().trials <= person.trials)

    def brief(self) -> None:
        if self.has_ended():
            from marble.lab.screens.ending import Ending

            self.game.play(Ending(self))
        else:
            self.game.play(Briefing(self))

    def begin_trial(self) -> None:
        from marble.lab.screens.maze import TrialScreen
        from marble.lab.screens.spirit_level import when_level

        assert self.logbook.participant
        experiment, trial = self.logbook.experiment(), self.logbook.participant.trials + 1
        wanted = (experiment.class_code, experiment.fog, experiment.maze_of(trial))
        if wanted != self._view_is_of:
            self.game.bar.notify(tr("Making the maze"))  # It takes about a second.
            self.game.work(self._build(experiment, trial))
            self.game.bar.notify("")
            self._view_is_of = wanted
        self._view.course.set_up(trial)
        when_level(self, lambda: self.game.play(TrialScreen(self, self._view)))

    def practise(self) -> None:
        from marble.lab.screens.maze import PracticeScreen
        from marble.lab.screens.spirit_level import when_level

        self._view_is_of = ()
        self.game.work(self._build_practice())
        when_level(self, lambda: self.game.play(PracticeScreen(self, self._view)))

    def show_times(self) -> None:
        from marble.lab.screens.times import Times

        self.game.show(Times(self))

    def next_participant(self) -> None:
        if parse(self.logbook.code).needs_seat:
            from marble.lab.screens.code import seat_dial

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
        from marble.lab.screens.code import CodeChoice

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

    def _new_ball(self) -> "Marble":
        from marble.display.ball_sprite import Marble

        return Marble(self.game.preferences.material(), self.game.tilt, 0, 0)

    def _build(self, experiment: "Experiment", trial: int) -> "Iterator[object]":
        if experiment.design == INSIGHT:
            from marble.lab.insight_course import InsightCourse
            from marble.lab.screens.insight_view import InsightView

            self._view = InsightView(self.game.screen, self._new_ball(), InsightCourse(experiment))
            yield from self._view.paint()
        else:
            layout = yield from experiment.lay_out(trial)
            yield from self._paint(layout, experiment.fog)

    def _build_practice(self) -> "Iterator[object]":
        maze = mazes.Maze(17, 17)
        maze.set_gaps(1)
        yield from mazes.carve("prim", maze, 1, 0)
        fog = bool(self.logbook.participant and self.logbook.experiment().fog)
        yield from self._paint((maze, maze.start, maze.goal), fog)

    def _paint(self, layout: "Layout", fog: bool) -> "Iterator[object]":
        from marble.lab.measures import Course

        course = Course(*layout)
        yield from course.survey()
        if fog:
            from marble.lab.screens.fog_view import FogView

            self._view = FogView(self.game.screen, self._new_ball(), course)
        else:
            from marble.lab.screens.clear_view import ClearView

            self._view = ClearView(self.game.screen, self._new_ball(), course)
        yield from self._view.paint()
