"""One level, played by itself, with no picker and no menu."""

from marble.display import colours
from marble.display.text import seconds_text
from marble.journey import medals
from marble.journey.element import NEVER
from marble.journey.elements.gem import Gem
from marble.journey.level import Level
from marble.journey.screens.board import Board, Scenery
from marble.journey.screens.race import JourneyRace
from marble.journey.worlds import OwnPage
from marble.rules.ghost import Track
from marble.store import records
from marble.store.save import record_key
from marblestick.journey.rules.design import gold_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from marble.game import Game
    from marble.journey.own_levels import OwnLevel
    from marble.journey.screens.painting import Art


class Solo:
    """The picker's stand-in. It changes the game's records, so the page must not keep that game's files."""

    number = 0

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.result: dict[str, Any] | None = None  # of the best finish since `start`
        self.rival_ms = 0  # the time of the ghost that came with the level
        self._board = Board(game.screen)

    def start(self, own: "OwnLevel", art: "Art", ghost: "bytes | None") -> None:
        """Play the level as if for the first time, and against the ghost's file if there is one."""
        game, level, rival = self.game, Level(*own.listing[3:]), Track()
        self._page = OwnPage([own])
        game.store.write()  # An earlier ghost may be waiting.
        game.save.best.pop(record_key(level.content), None)
        game.save.medals.pop(own.listing[1], None)
        game.save.gems.pop(own.listing[1], None)
        if ghost:
            rival.decode(ghost)
            records.set_record(game.store, record_key(level.content), rival)
        self.result, self.rival_ms = None, rival.time_ms
        self._scenery = Scenery(level, art, self._board.view)
        game.work(self._board.paint(self._scenery))
        game.wake()
        self.go_on()

    def page(self) -> OwnPage:
        return self._page

    def prepare_next(self) -> None:
        pass

    def go_on(self) -> None:
        self.game.store.write()
        self.game.play(_Race(self, self._board, self._scenery))

    def note_win(self, race: JourneyRace) -> None:
        time_ms, best = race.run.time_ms, self.result
        wins = best["wins"] + 1 if best else 1
        if not best or time_ms < best["time_ms"]:
            medal = medals.earned(self._page.listings()[0][2], time_ms)
            best = {"time_ms": time_ms, "ghost": race.track.encode(), "medal": medal}
            best.update(gold_ms=gold_for(time_ms), gem=race.run.keys & Gem.bit != 0)
        self.result = dict(best, wins=wins, last_ms=time_ms)


class _Race(JourneyRace):
    has_next = False
    dim_after_ms = NEVER

    def __init__(self, solo: Solo, board: Board, scenery: Scenery) -> None:
        super().__init__(solo, board, scenery)
        self._solo = solo

    def again(self) -> None:
        self._solo.go_on()

    def hold_a(self) -> None:
        pass

    def win(self) -> None:
        JourneyRace.win(self)
        self._solo.note_win(self)

    def verdict(self) -> "tuple[str, int]":
        """Return the gap to a friend's ghost as a race shows it, since that time is not "your best"."""
        if not 0 < self.beaten_ms == self._solo.rival_ms:
            return JourneyRace.verdict(self)
        gap_ms = self.run.time_ms - self.beaten_ms
        sign, colour = ("-", colours.GOOD) if gap_ms < 0 else ("+", colours.FAINT)
        return sign + seconds_text(abs(gap_ms)), colour
