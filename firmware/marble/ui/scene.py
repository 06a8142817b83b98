"""A scene: one screen, and all that the game asks of it."""

from marble.audio import floors
from marble.rules.idle import DIM_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.audio.melody import Player
    from marble.game import Game
    from marble.rules.physics import Ball
    from marble.ui.choices import Entry


class Scene:
    music = False
    melody: "bytes | Player | None" = None  # None is the usual melody.
    ball: "Ball | None" = None  # This ball is heard rolling,
    floor = floors.WOOD  # on this floor.
    steers = False  # The tilt moves something on this screen.
    can_pause = True  # Nobody would notice if the game stopped for 0.1 s now, to write to flash.
    can_collect = True  # whether such a pause may also collect garbage, which takes longer
    lit_on_usb = False  # The screen does not dim while USB powers the stick.
    has_steps = True  # If not, `step` is not called, and the tilt is read only about ten times a second.
    full_speed = False  # It sends the whole screen in each frame, and needs 240 MHz for that.

    def __init__(self, game: "Game") -> None:
        self.game = game

    def draw(self) -> "Iterator[None]":
        """Paint the cleared canvas and list the sprites. Yield every few milliseconds."""
        yield

    def step(self) -> None:
        """Advance by 8 ms. There are no steps while the screen is dimmed."""

    def frame(self) -> None:
        """Bring the picture up to date, after this frame's steps and presses."""

    def click_a(self) -> None:
        pass

    def click_b(self) -> None:
        pass

    def hold_a(self) -> None:
        self.game.open_menu()

    def hold_b(self) -> None:
        pass

    def arrow(self, right: int, down: int) -> None:
        """Follow an arrow key in the browser."""

    def scroll(self, by: int) -> None:
        """Follow one notch of a swipe or of the wheel in the browser: 1 is down, and -1 is up."""
        self.arrow(0, by)

    def type_in(self, character: str) -> None:
        """Follow a letter or digit that was typed in the browser."""

    def tap(self, x: int, y: int) -> bool:
        """Follow a tap on this pixel in the browser, and return whether it did something."""
        return False

    # The rest concern the scene that is being played, also while a menu covers it.

    dim_after_ms = DIM_MS  # The screen dims when the stick has lain still for this long.

    def menu_entries(self) -> "list[Entry]":
        """Return the entries that the menu shows after Resume."""
        return []

    def on_dim(self) -> None:
        """React to the screen's dimming."""

    def leave(self) -> None:
        """Finish, because the player has chosen another mode."""
