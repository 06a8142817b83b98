"""The duties that need not be done in every frame."""

from micropython import const

from marble import colours
from marble.console import Console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game

_ROUND = const(512)  # turns: about a minute
_LOW_BATTERY_TURN = const(31)


class Upkeep:
    """The slower ones take turns, so that no frame has more than one."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._console = Console()
        self._turn = 0

    def take_turn(self) -> None:
        turn = self._turn = (self._turn + 1) % _ROUND
        battery = self._game.battery
        if turn % 2 == 0:
            self._console.drain()
        elif turn % 8 == 1:
            was_on_usb = battery.on_usb
            battery.read_usb()
            if battery.on_usb != was_on_usb:
                self._game.idle.time_ms = 0
        elif turn % 16 == 5:
            battery.read_cell()
        elif turn == _LOW_BATTERY_TURN and battery.is_low:
            self._game.bar.notify(b"Battery low", colours.WARNING)
