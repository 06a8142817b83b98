"""This is the table of modes. Each row names the module whose `start(game)` is the only way into its mode."""

from marble.text import later
from marble.ui.menu import Mode

MODES = (
    Mode("classic", later("Classic"), "classic", "marble.scenes.classic"),
    Mode("journey", later("Journey"), "journey", "marble.scenes.journey"),
    Mode("lab", later("Lab"), "lab", "marble.scenes.lab", for_class=True),
    Mode("screensaver", later("Screensaver"), "screensaver", "marble.scenes.screensaver"),
    Mode("settings", later("Settings"), "settings", "marble.scenes.settings", is_played=False),
    Mode("idle", "", "", "marble.scenes.idle", is_played=False),  # A stick that is left alone opens it.
)
