"""The way into Settings, which brings together the settings that belong to other modes."""

from marble.classic.screens import maze_choice
from marble.settings.screens.options import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


def start(game: "Game") -> None:
    menu = game.scene
    game.show(Settings(game, lambda: game.show(menu), maze_choice.entry))
