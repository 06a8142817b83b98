"""What the page asks of the simulated stick and its firmware. This file runs in MicroPython, beside them."""

import json
from binascii import a2b_base64, b2a_base64

from marble.lab import code, columns, pages
from marble.lab.screens.trial import Trial
from marble.rules.physics import ONE_G
from marble.scenes import lab
from marble.store import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from marble.game import Game
    from marblestick.sim.device.flash import Flash
    from marblestick.sim.device.models.stick import Stick

_FLAT = (0, 0, ONE_G)


class Bridge:
    game: "Game"  # once the firmware has started

    def __init__(self, stick: "Stick", flash: "Flash") -> None:
        self._stick = stick
        self._flash = flash
        self._handed_over: dict[str, bytes] = {}
        self._trial: object = None
        self._steered_ms: dict[str, int] = {}  # in that trial, by kind of input

    def call(self, request: str) -> "Any":
        method, arguments = json.loads(request)
        return getattr(self, method)(*arguments)

    # Playing.

    def prepare_frame(self, at_us: int, lean: "dict[str, Any]", a_is_down: bool, b_is_down: bool) -> None:
        """Let the clock run on to `at_us`, as if the stick were that slow, and set what its senses find."""
        stick = self._stick
        stick.stall(max(0, at_us - stick.clock.now_us))
        stick.set_button("A", a_is_down)
        stick.set_button("B", b_is_down)
        self._hold(lean)
        self._credit(lean["kind"])

    def status(self) -> "dict[str, Any]":
        return {
            "flipped": self.game.save.flip,
            "quiet": self.game.sound.is_quiet(),
            "picture": f"{self._stick.panel.pixels_written} {self._stick.backlight}",  # changes when it does
            "writes": self._stick.flash_writes,
        }

    def _hold(self, lean: "dict[str, Any]") -> None:
        """`lean` is in the picture's directions. A real sensor also says how much of gravity is `into` it."""
        save = self.game.save
        sign = -1 if save.flip else 1
        x, y = -sign * lean["right"], sign * lean["down"]
        if "into" in lean:
            self._stick.accelerate(x, y, lean["into"])
        else:  # let go, keys and fingers leave the stick in whatever pose the game takes as level
            level = [part / ONE_G for part in save.level or _FLAT]
            self._stick.accelerate(level[0] + x, level[1] + y, level[2])

    def _credit(self, kind: str) -> None:
        """A trial's input is the kind that has steered for longest since its clock started."""
        game, scene = self.game, self.game.playing
        if scene is not self._trial or not (isinstance(scene, Trial) and scene.run.time_ms):
            self._trial = scene
            self._steered_ms = {}
        steered = self._steered_ms
        steered[kind] = steered.get(kind, 0) + (game.elapsed_ms if game.tilt.x or game.tilt.y else 0)
        lab.set_input(max(steered, key=lambda name: steered[name]))

    # The user's files, as {path: base64}.

    def restore(self, files: "dict[str, str]") -> None:
        for path, text in files.items():
            self._flash.put(path, a2b_base64(text))
        self._handed_over = self._user_files()

    def changes(self) -> "dict[str, str | None]":
        """What has been written since the last call. None stands for a removed file."""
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

    # Lab.

    def check_code(self, text: str) -> "dict[str, str]":
        try:
            return {"code": code.parse(text).code}
        except ValueError as error:
            return {"problem": str(error)}

    def join(self, class_code: str, name: str) -> None:
        lab.join(self.game, class_code, name)

    def has_logbook(self) -> bool:
        return bool(pages.numbers(self._flash.files))

    def results(self) -> "dict[str, Any]":
        rows = pages.rows(self._flash.files)
        finished = sum(1 for row in rows if row[columns.COLUMNS.index("finished")])
        return {"csv": columns.csv_text(rows), "finished": finished, "unfinished": len(rows) - finished}
