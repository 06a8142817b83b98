"""What the page asks of the simulated stick. It runs in MicroPython, beside the firmware."""

import json
from binascii import a2b_base64, b2a_base64

from marble.game import Game
from marble.rules.physics import ONE_G
from marble.scenes import lab
from marble.store import storage
from marble.text import languages
from marble.ui import pointer

from .classroom import Classroom
from .modes import Modes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from marblestick.sim.device.flash import Flash
    from marblestick.sim.device.models.stick import Stick


class Bridge:
    game: Game  # It is set once the firmware has started.

    def __init__(self, stick: "Stick", flash: "Flash") -> None:
        self._stick = stick
        self._flash = flash
        self._handed_over: dict[str, bytes] = {}
        self._has_pose = False
        self.modes = Modes()
        self.classroom = Classroom(flash)
        set_flat = Game.set_flat

        def set_flat_if_held(game: Game) -> None:
            """Do nothing while keys or a finger steer, since they have no pose."""
            if self._has_pose:
                set_flat(game)

        Game.set_flat = set_flat_if_held  # type: ignore[method-assign, assignment]

    def begin(self, game: Game) -> None:
        self.game = self.modes.game = self.classroom.game = game

    def call(self, request: str) -> "Any":
        """Call the method that a request names, such as "tap" or "modes.open"."""
        name, arguments = json.loads(request)
        part, _, method = name.rpartition(".")
        return getattr(getattr(self, part) if part else self, method)(*arguments)

    # Playing.

    def prepare_frame(self, at_us: int, lean: "dict[str, Any]", a_is_down: bool, b_is_down: bool) -> None:
        """Move the stick's clock on to `at_us`, and set its tilt and buttons."""
        stick = self._stick
        stick.stall(max(0, at_us - stick.clock.now_us))
        stick.set_button("A", a_is_down)
        stick.set_button("B", b_is_down)
        self._hold(lean)
        lab.set_input(lean["kind"])

    def status(self) -> "dict[str, Any]":
        game, stick = self.game, self._stick
        return {
            "flipped": game.save.flip,
            "language": game.save.language,
            "quiet": game.sound.is_quiet(),
            "picture": f"{stick.panel.pixels_written} {stick.backlight}",  # It changes when the picture does.
            "writes": stick.flash_writes,
            "mode": self.modes.shown(),
            "wantedMode": self.modes.wanted(),
            "lab": self.classroom.progress(),
        }

    def key(self, name: str) -> None:
        pointer.key(self.game, name)

    def tap(self, x: int, y: int) -> None:
        pointer.tap(self.game, x, y)

    def scroll(self, by: int) -> None:
        pointer.scroll(self.game, by)

    def set_language(self, tag: str) -> None:
        languages.choose(tag)
        if self.game.save.language != tag:
            self.game.change("language", tag)
        self.game.show(self.game.scene)

    def _hold(self, lean: "dict[str, Any]") -> None:
        """Tilt the stick by `lean`, in the picture's directions. Only a real sensor gives `into`."""
        right, down = lean["right"], lean["down"]
        self._has_pose = "into" in lean
        if self._has_pose:
            sign = -1 if self.game.save.flip else 1
            self._stick.accelerate(-sign * right, sign * down, lean["into"])
        else:  # Keys and fingers steer alike, whichever pose and axes the game has learnt.
            parts = zip(*self.game.tilt.directions)  # noqa: B905
            self._stick.accelerate(*[(right * x + down * y + z) / ONE_G for x, y, z in parts])

    # The user's files, as {path: base64}.

    def restore(self, files: "dict[str, str]") -> None:
        for path, text in files.items():
            self._flash.put(path, a2b_base64(text))
        self._handed_over = self._user_files()

    def changes(self) -> "dict[str, str | None]":
        """Return what has been written since the last call. None stands for a removed file."""
        old, new = self._handed_over, self._user_files()
        self._handed_over = new
        return {
            path: b2a_base64(new[path], newline=False).decode() if path in new else None
            for path in set(old) | set(new)
            if old.get(path) != new.get(path)
        }

    def flush(self, leaving: bool) -> None:
        """Write what waits for a quiet moment. On `leaving`, a trial under way is stored as unfinished."""
        if leaving:
            self.game.playing.leave()
        self.game.store.write()

    def _user_files(self) -> "dict[str, bytes]":
        files = self._flash.files
        return {path: files[path] for path in files if path.startswith(storage.FOLDER + "/")}
