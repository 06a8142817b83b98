"""The way from each of Lab's screens to the next. Each loads when first needed, so that Lab opens soon."""

from marble.lab.code import parse
from marble.lab.screens.briefing import Briefing
from marble.lab.screens.views import Views
from marble.text import tr
from marble.ui.choices import Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game
    from marble.lab.logbook import Logbook


class Lab:
    hands_in = True  # It is False while a teacher tries the experiment.

    def __init__(self, game: "Game", logbook: "Logbook") -> None:
        self.game = game
        self.logbook = logbook
        self.views = Views(game)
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
            return
        self.plan()
        self.game.play(Briefing(self))

    def plan(self) -> None:
        """Tell the views which trial is next, so that its maze can be made while a screen is read."""
        if self.logbook.participant and not self.has_ended():
            self.views.plan(self.logbook.experiment(), self.logbook.participant.trials + 1)

    def begin_trial(self) -> None:
        from marble.lab.screens.maze import TrialScreen
        from marble.lab.screens.spirit_level import when_level

        assert self.logbook.participant
        view = self.views.for_trial(self.logbook.experiment(), self.logbook.participant.trials + 1)
        when_level(self, lambda: TrialScreen(self, view).begin())

    def practise(self) -> None:
        from marble.lab.screens.maze import PracticeScreen
        from marble.lab.screens.spirit_level import when_level

        view = self.views.for_practice(bool(self.logbook.participant and self.logbook.experiment().fog))
        when_level(self, lambda: self.game.play(PracticeScreen(self, view)))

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
        """Begin a new participant, and forget the tilt that the last one set as flat."""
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
