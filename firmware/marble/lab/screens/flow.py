"""This is how Lab's screens lead to one another."""

import mazes
from marble.lab.code import parse
from marble.lab.fog import FogView
from marble.lab.measures import Course
from marble.lab.screens.briefing import Briefing
from marble.lab.screens.code import CodeChoice
from marble.lab.screens.result import Result
from marble.lab.screens.trial import Practice, Trial
from marble.lab.view import ClearView
from marble.ui.choices import Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from marble.game import Game
    from marble.lab.logbook import Logbook
    from marble.lab.view import View


class Lab:
    def __init__(self, game: "Game", logbook: "Logbook") -> None:
        self.game = game
        self.logbook = logbook
        self._view: View | None = None
        if logbook.code and not logbook.participant:
            logbook.begin(logbook.code)

    def brief(self) -> None:
        self.game.play(Briefing(self))

    def begin_trial(self) -> None:
        if not self._view:
            experiment = parse(self.logbook.code)
            maze, carving = experiment.begin_layout()
            self._view = self._build(Course(maze, experiment.start, experiment.goal), carving)
        self.game.play(Trial(self, self._view))

    def practise(self) -> None:
        maze = mazes.Maze(17, 17)
        maze.set_gaps(1)
        view = self._build(Course(maze, maze.start, maze.goal), mazes.carve("prim", maze, 1, 0))
        self.game.play(Practice(self, view))

    def show_result(self, time_ms: int, errors: int) -> None:
        self.game.play(Result(self, time_ms, errors))

    def next_participant(self) -> None:
        self.logbook.begin(self.logbook.code)
        self.brief()

    def ask_code(self) -> None:
        self.game.show(CodeChoice(self))

    def take_code(self, code: str) -> None:
        if code != self.logbook.code:
            self._view = None
            self.logbook.begin(code)
        self.brief()

    def menu_entries(self) -> "list[Entry]":
        """Between trials."""
        logbook = self.logbook
        person = logbook.participant
        entries = [Entry("practice", "Practice maze", self.practise, icon="classic")]
        if person and not person.is_numbered():
            return entries
        if logbook.previous:
            entries.insert(
                0, Entry("back", f"Back to number {logbook.previous.label}", self.go_back, icon="restart")
            )
        elif person and person.attempts:
            entries.insert(0, Entry("next", "Next participant", self.next_participant, icon="journey"))
        return entries + [Entry("code", "Class code", self.ask_code, logbook.code, "lab")]

    def go_back(self) -> None:
        self.logbook.go_back()
        self.brief()

    def _build(self, course: Course, carving: "Iterable[object]") -> "View":
        game, code = self.game, self.logbook.code
        view = (FogView if code and parse(code).fog else ClearView)(game.screen, course)
        game.work(carving)
        game.work(course.survey())
        game.work(view.paint())
        return view
