"""The modes in a browser, where each is downloaded before it can open."""

from marble.game import Game
from marble.text import tr
from marble.ui.menu import Menu
from marble.ui.scene import Scene


class Modes:
    """A wrapper of `Game.open_mode`, which knows which mode is shown and which is waited for."""

    game: Game  # It is set once the firmware has started.

    def __init__(self) -> None:
        self._downloaded: set[str] = set()
        self._wanted = ""  # the mode that opens when it has been downloaded
        self._asking_scene: object = None  # The wait ends if the game leaves this scene.
        self._shown = ""
        open_mode = Game.open_mode

        def open_if_downloaded(game: Game, id: str) -> None:
            mode = ([mode for mode in game.modes if mode.id == id] or game.modes)[0]
            is_here = mode.id in self._downloaded
            if mode.label:  # Nobody waits for the idle screensaver, which has none.
                self._wanted, self._asking_scene = "" if is_here else mode.id, game.scene
            if is_here:
                open_mode(game, id)

        Game.open_mode = open_if_downloaded  # type: ignore[method-assign, assignment]

    def listed(self) -> "list[dict[str, object]]":
        """Return the modes that the menu lists, named in the game's language."""
        modes = [mode for mode in self.game.modes if mode.label]
        return [{"id": mode.id, "label": tr(mode.label), "isPlayed": mode.is_played} for mode in modes]

    def shown(self) -> str:
        """Return the mode whose folder holds the scene. The menu and the idle screensaver change nothing."""
        folder = type(self.game.scene).__module__.split(".")[1]
        if folder in self._downloaded and not self.game.rest.is_asleep():
            self._shown = folder
        return self._shown

    def wanted(self) -> str:
        if self.game.scene is not self._asking_scene:
            self._wanted = ""
        return self._wanted

    def open(self, id: str) -> None:
        self.game.wake()
        if self.game.scene is not self.game.playing:  # Settings must not open over itself.
            self.game.preferences.apply()  # The 3D maze has a pose of its own.
            self.game.resume()
        self.game.open_mode(id)

    def toggle_menu(self) -> None:
        """Open or close the menu. Holding A does that, except on screens where it goes back."""
        self.game.wake()
        scene = self.game.scene
        if scene is self.game.playing or scene.menu_entries() or isinstance(scene, Menu):
            scene.hold_a()
        else:
            self.game.open_menu()

    def allow(self, id: str) -> None:
        self._downloaded.add(id)

    def end_wait(self, id: str) -> None:
        """Open this mode if it is still wanted and has been downloaded. Otherwise stay where the game is."""
        if id == self.wanted():
            self.game.open_mode(id)
            self._wanted = ""
        # If no mode has opened yet, start the first. `open_mode` would change the save's starting mode.
        if type(self.game.playing) is Scene:
            self.game.modes[0].start(self.game)
