"""The table of modes. Each row names the module whose `start(game)` is the only way into its mode."""

from marble.text import later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game


class Mode:
    """A row of the table. Its module is loaded when it is first opened."""

    def __init__(
        self,
        id: str,
        label: str,
        icon: str,
        module: str,
        is_home: bool = False,
        for_class: bool = False,
        is_played: bool = True,
    ) -> None:
        self.id = id
        self.label = label  # A mode without a label is not in the menu.
        self.icon = icon
        self.module = module
        self.is_home = is_home  # Of these, the stick starts in the one that was played last.
        self.for_class = for_class  # It opens muted, and the stick starts in it until it is left.
        self.is_played = is_played  # If not, it only covers what is being played.

    def start(self, game: "Game") -> None:
        __import__(self.module, None, None, ["start"]).start(game)


MODES = (
    Mode("classic", later("Classic"), "classic", "marble.scenes.classic", is_home=True),
    Mode("calm", later("Calm"), "calm", "marble.scenes.calm", is_home=True),
    Mode("journey", later("Journey"), "journey", "marble.scenes.journey", is_home=True),
    Mode("screensaver", later("3D maze"), "screensaver", "marble.scenes.screensaver", is_played=False),
    Mode("lab", later("Lab"), "lab", "marble.scenes.lab", for_class=True),
    Mode("settings", later("Settings"), "settings", "marble.scenes.settings", is_played=False),
    Mode("idle", "", "", "marble.scenes.idle", is_played=False),  # A stick that is left alone opens it.
)
