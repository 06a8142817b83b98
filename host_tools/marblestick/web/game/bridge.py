"""What the page asks of the simulated stick. It runs in MicroPython, beside the firmware."""

import json
from binascii import a2b_base64, b2a_base64

from marble.game import Game
from marble.lab import code, columns, pages, token, typed
from marble.rules.physics import ONE_G
from marble.scenes import lab
from marble.store import storage
from marble.text import glyphs, languages
from marble.ui import pointer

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
        self._downloaded_modes: set[str] = set()
        self._wanted_mode = ""
        self._has_pose = False
        self._adapt_game()

    def call(self, request: str) -> "Any":
        method, arguments = json.loads(request)
        return getattr(self, method)(*arguments)

    def _adapt_game(self) -> None:
        """Make a mode wait for its download, and let only a real sensor set the flat pose."""
        open_mode, set_flat = Game.open_mode, Game.set_flat

        def open_if_downloaded(game: Game, id: str) -> None:
            self._wanted_mode = "" if id in self._downloaded_modes else id
            if not self._wanted_mode:
                open_mode(game, id)

        def set_flat_if_held(game: Game) -> None:
            if self._has_pose:
                set_flat(game)

        Game.open_mode, Game.set_flat = open_if_downloaded, set_flat_if_held  # type: ignore[method-assign, assignment]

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
            "wantedMode": self._wanted_mode,
            "lab": lab.progress(game),
        }

    def key(self, name: str) -> None:
        pointer.key(self.game, name)

    def tap(self, x: int, y: int) -> None:
        pointer.tap(self.game, x, y)

    def allow_mode(self, id: str) -> None:
        self._downloaded_modes.add(id)

    def end_wait(self) -> None:
        """Open the wanted mode if it has been downloaded. Otherwise the game stays where it is."""
        self.game.open_mode(self._wanted_mode)
        self._wanted_mode = ""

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

    # Lab.

    def check_code(self, text: str) -> "dict[str, Any]":
        try:
            experiment = code.parse(text)
        except code.CodeError as error:
            return {"problem": error.reason}
        return {
            "code": experiment.code,
            "spaced": code.spaced(experiment.code),
            "bySeat": experiment.needs_seat,
        }

    def check_name(self, text: str) -> "dict[str, Any]":
        try:
            label = typed.label(text)
        except typed.LabelError as error:
            return {"problem": error.reason, "longest": typed.LONGEST_LABEL}
        return {"label": label, "seat": typed.seat(label)}

    def join(self, class_code: str, name: str, name_glyphs: str = "[]") -> None:
        glyphs.add(json.loads(name_glyphs))
        lab.join(self.game, class_code, name)

    def has_trials(self) -> bool:
        return any(pages.trials({path: data}) for path, data in self._user_files().items())

    def results(self, name: str) -> "dict[str, Any]":
        trials = pages.trials(self._flash.files)
        rows = [tuple(trial) for trial in trials]
        finished = sum(1 for trial in trials if trial.finished)
        return {
            "csv": columns.csv_text(trials),
            "token": token.encode(rows) if rows else "",
            "line": token.line(name, rows) if rows else "",
            "finished": finished,
            "unfinished": len(trials) - finished,
        }
