"""What the game asks of a screen."""

from marble.rules.idle import DIM_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game
    from marble.ui.choices import Entry


class Scene:
    music = False
    can_pause = True  # whether a stall of a tenth of a second, to write to flash, would go unfelt just now
    lit_on_usb = False
    watched = False  # only looked at: it is silent, the tilt steers nothing, and it has no steps

    def __init__(self, game: "Game") -> None:
        self.game = game

    def draw(self) -> None:
        """Paint everything on the cleared canvas, and list the sprites. Called each time it is shown."""

    def step(self) -> None:
        """Advance by one fixed step. Not called while the screen is dimmed."""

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

    # The rest concern the scene that is being played, also while a menu covers it.

    dim_after_ms = DIM_MS  # how long the stick may lie still before the screen dims

    def menu_entries(self) -> "list[Entry]":
        """Extra entries for the menu, after Resume."""
        return []

    def on_dim(self) -> None:
        """The screen has just dimmed."""

    def leave(self) -> None:
        """The player has chosen something else from the menu."""
