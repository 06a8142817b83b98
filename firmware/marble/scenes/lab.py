"""The ways into Lab, and what the page may tell it or ask of it."""

from marble.lab import logbook, marks, typed
from marble.lab.code import parse
from marble.lab.screens.flow import Lab
from marble.lab.trial import Steering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    Lab(game, logbook.opened(game.store)).brief()


def join(game: "Game", code: str, name: str, mark: str = "", hands_in: bool = True) -> None:
    """Open Lab on someone's own device. Their run goes on if the code, name and mark are those of last time.

    All are taken as they were typed. A bad one raises `code.CodeError`, `typed.LabelError` or ValueError.
    Without `hands_in`, the ending does not ask for the results.
    """
    code, name, mark = parse(code).code, typed.label(name), marks.read(mark)
    Lab.hands_in = hands_in
    game.playing.leave()
    book = logbook.opened(game.store)
    last = book.participant
    is_same_class = last and not last.shares_device() and (book.code, last.class_mark) == (code, mark)
    if not (last and is_same_class and typed.is_same(str(last.label), name)):
        book.begin(code, name, mark)
    game.open_mode("lab")


def set_input(kind: str) -> None:
    """Say which of `trial.INPUTS` is being turned into tilt now."""
    Steering.kind = kind


def progress(game: "Game") -> "dict[str, object] | None":
    """Return how far the participant is, or None if nobody is in Lab."""
    lab: Lab | None = getattr(game.playing, "lab", None)
    if not (lab and lab.logbook.participant):
        return None
    person, experiment = lab.logbook.participant, lab.logbook.experiment()
    is_trial = getattr(game.playing, "is_trial", False)
    return {
        "code": experiment.code,
        "group": experiment.group,
        "name": str(person.label),
        "mark": person.class_mark,
        "finished": person.trials,
        "trials": experiment.trials,
        "rolling": is_trial,
        # The trial is stored as interrupted already, which is not true until the ball sets off.
        "waiting": is_trial and not game.playing.run.time_ms,  # type: ignore[attr-defined]
    }
