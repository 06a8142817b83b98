"""From power-on to the game, and from a crash to the REPL."""

from time import sleep_ms

from marble.assets import logo
from marble.display import colours
from marble.display.screen import HEIGHT, WIDTH, Screen, backlight_percent, rotation
from marble.display.sprite import Sprite
from marble.store.store import Store
from marble.text import later
from sticks3.errors import ChipError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from marble.game import Game
    from sticks3.board import Board


def run(board: "Board") -> "Generator[Game | None, None, None]":
    """The whole game. It yields once a frame: None while it starts, then the `Game`."""
    screen = store = None
    try:
        if _is_b_held(board):
            print("Button B is held, so Marblestick is skipped.")
            return
        store = Store()
        screen = light_up(board, store)
        yield None
        game = _start_game(board, screen, store)
        while True:
            game.frame()
            yield game
    except Exception as error:
        _wind_up(board, store)
        from marble import crash

        crash.report(error, screen or Screen(board.lcd), store)
        yield from crash.spare_the_battery(board.power)
        raise error
    finally:  # Ctrl-C, or main.py closing this generator
        _wind_up(board, store)


def _wind_up(board: "Board", store: "Store | None") -> None:
    board.stop()
    if store:
        store.write()


def light_up(board: "Board", store: Store) -> Screen:
    """Start the LCD, with the logo on it."""
    board.start_display()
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


def _is_b_held(board: "Board") -> bool:
    if not board.button_b.read():
        return False
    sleep_ms(50)  # the pull-up has only just been switched on
    return board.button_b.read()


def _start_game(board: "Board", screen: Screen, store: Store) -> "Game":
    faults = {}
    try:
        board.start_speaker()
    except ChipError as error:
        faults[error.chip] = str(error)
    board.start_imu(meanwhile=lambda: __import__("marble.game"))
    from marble.game import Game
    from marble.scenes import MODES

    game = Game(board, screen, store, faults, MODES)
    game.bar.notify(later("Hold A for the menu"), colours.FAINT)
    if faults:
        game.bar.notify(later("No sound: see Self-test"), colours.WARNING)
    if store.found_unusable:
        game.bar.notify(later("Old save set aside"), colours.WARNING)
    game.open_mode(store.save.boot)
    game.pacer.restart()
    return game
