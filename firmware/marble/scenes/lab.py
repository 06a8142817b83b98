"""These are the ways into Lab."""

from marble.lab.code import parse
from marble.lab.logbook import Logbook
from marble.lab.screens.flow import Lab

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game

_logbook: "Logbook | None" = None  # outlives a visit to Lab, since it may hold rows that are not stored yet


def start(game: "Game") -> None:
    Lab(game, _open_logbook(game)).brief()


def join(game: "Game", code: str, name: str) -> None:
    """Open Lab on someone's own device. Their run goes on if the code and name are those of last time."""
    code = parse(code).code
    game.playing.leave()
    logbook = _open_logbook(game)
    if not (logbook.code == code and logbook.participant and logbook.participant.label == name):
        logbook.begin(code, name)
    game.open_mode("lab")


def set_input(kind: str) -> None:
    """Say which of `columns.INPUTS` is being turned into tilt."""
    Logbook.input_kind = kind


def _open_logbook(game: "Game") -> Logbook:
    global _logbook
    _logbook = _logbook or Logbook(game.store)
    return _logbook
