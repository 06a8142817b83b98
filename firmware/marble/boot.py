"""Start-up, from power-on to the first frame, and the way from a crash to the REPL.

It imports the rest late, because the chips must be waited for and those waits are spent on loading.
"""

from time import sleep_ms

from marble.loop import heap
from sticks3.errors import ChipError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from marble.display.screen import Screen
    from marble.game import Game
    from marble.store.store import Store
    from sticks3.board import Board


def run(board: "Board") -> "Generator[Game | None, None, None]":
    """Run the whole game. Yield once a frame: None while it starts, then the `Game`."""
    boot = _Boot(board)
    try:
        if _is_b_held(board):
            print("Button B is held, so Marblestick is skipped.")
            return
        heap.take_over()
        boot.light_up()
        yield None
        game = boot.start_game()
        while True:
            game.frame()
            yield game
    except Exception as error:
        boot.wind_up()
        from marble import crash

        crash.report(error, boot.screen_for(error), boot.store)
        yield from crash.spare_the_battery(board.power)
        raise error
    finally:  # Ctrl-C, or main.py closing this generator
        boot.wind_up()


def show_logo(board: "Board", store: "Store") -> "Screen":
    """Light the screen with the logo. Start the display first."""
    from marble.assets import logo
    from marble.display import colours
    from marble.display.screen import HEIGHT, WIDTH, Screen, backlight_percent, rotation
    from marble.display.sprite import Sprite

    board.lcd.set_rotation(rotation(store.save.flip))
    screen = Screen(board.lcd)
    screen.clear(colours.BACKGROUND)
    name = Sprite(logo.LOGO)
    name.place((WIDTH - name.width) // 2, (HEIGHT - name.height) // 2)
    screen.canvas.draw(name)
    screen.update()
    board.lcd.turn_on()
    board.lcd.set_brightness(backlight_percent(store.save.brightness))
    return screen


class _Boot:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self.store: Store | None = None
        self._screen: Screen | None = None

    def light_up(self) -> None:
        self._board.start_display(self._load_for_logo())
        assert self.store
        self._screen = show_logo(self._board, self.store)

    def start_game(self) -> "Game":
        board, screen, store = self._board, self._screen, self.store
        assert screen and store
        faults = {}
        try:
            board.start_speaker()
        except ChipError as error:
            faults[error.chip] = str(error)
        board.start_imu(meanwhile=lambda: __import__("marble.game"))
        from marble.display import colours
        from marble.game import Game
        from marble.scenes import MODES
        from marble.text import later

        game = Game(board, screen, store, faults, MODES)
        game.bar.notify(later("Hold A for the menu"), colours.FAINT)
        if faults:
            game.bar.notify(later("No sound: see Self-test"), colours.WARNING)
        if store.found_unusable:
            game.bar.notify(later("Old save set aside"), colours.WARNING)
        game.open_mode(store.save.boot)
        game.pacer.restart()
        return game

    def wind_up(self) -> None:
        heap.hand_back()
        self._board.stop()
        if self.store:
            self.store.write()

    def screen_for(self, error: Exception) -> "Screen":
        """Return a screen to show the error on, even if it came before the logo."""
        from marble.display.screen import Screen

        if not (self._screen or isinstance(error, ChipError)):
            self._board.start_display()
        return self._screen or Screen(self._board.lcd)

    def _load_for_logo(self) -> "Iterator[None]":
        yield from _importing("marble.store.save", "marble.store.store")
        from marble.store.store import Store

        self.store = Store()
        yield
        yield from _importing("marble.display.surface", "marble.display.screen", "marble.display.sprite")
        yield from _importing("marble.display.colours", "marble.assets.logo")
        # These use up enough time to leave some of the IMU's upload for the codec's waits.
        yield from _importing("marble.display.text", "marble.audio.voice")


def _importing(*modules: str) -> "Iterator[None]":
    for module in modules:
        __import__(module)
        yield


def _is_b_held(board: "Board") -> bool:
    if not board.button_b.read():
        return False
    sleep_ms(50)  # the pull-up has only just been switched on
    return board.button_b.read()
