"""What the page asks of the simulated stick. It runs in MicroPython, beside the firmware."""

import json
from binascii import a2b_base64, b2a_base64

from marble.game import Game
from marble.lab import code, columns, letters, marks, pages, token, typed
from marble.rules.physics import ONE_G
from marble.scenes import lab
from marble.store import storage
from marble.text import glyphs, languages, tr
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
        self._wanted_mode = ""  # It opens when it has been downloaded,
        self._asking_scene: object = None  # if this scene is still shown.
        self._played_mode = self._shown_mode = ""
        self._has_pose = False
        self._adapt_game()

    def call(self, request: str) -> "Any":
        method, arguments = json.loads(request)
        return getattr(self, method)(*arguments)

    def _adapt_game(self) -> None:
        """Make a mode wait for its download, and let only a real sensor set the flat pose."""
        open_mode, set_flat = Game.open_mode, Game.set_flat

        def open_if_downloaded(game: Game, id: str) -> None:
            mode = ([mode for mode in game.modes if mode.id == id] or game.modes)[0]
            is_here = mode.id in self._downloaded_modes
            if mode.label:  # Nobody waits for the one that opens by itself.
                self._wanted_mode, self._asking_scene = "" if is_here else mode.id, game.scene
            if is_here:
                open_mode(game, id)
            if is_here and mode.label:
                self._shown_mode = mode.id
                self._played_mode = mode.id if mode.is_played else self._played_mode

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
        if game.scene is not self._asking_scene:
            self._wanted_mode = ""
        if game.scene is game.playing:
            self._shown_mode = self._played_mode
        return {
            "flipped": game.save.flip,
            "language": game.save.language,
            "quiet": game.sound.is_quiet(),
            "picture": f"{stick.panel.pixels_written} {stick.backlight}",  # It changes when the picture does.
            "writes": stick.flash_writes,
            "mode": self._shown_mode,
            "wantedMode": self._wanted_mode,
            "lab": self.progress(),
        }

    def key(self, name: str) -> None:
        pointer.key(self.game, name)

    def tap(self, x: int, y: int) -> None:
        pointer.tap(self.game, x, y)

    def scroll(self, by: int) -> None:
        pointer.scroll(self.game, by)

    def toggle_menu(self) -> None:
        self.game.wake()
        if type(self.game.scene).__name__ == "Menu":
            self.game.resume()
        elif self.game.scene is self.game.playing:
            self.game.scene.hold_a()
        else:
            self.game.open_menu()

    def modes(self) -> "list[dict[str, str]]":
        """Return the modes that the menu lists, named in the game's language."""
        return [{"id": mode.id, "label": tr(mode.label)} for mode in self.game.modes if mode.label]

    def open_mode(self, id: str) -> None:
        self.game.wake()
        self._play_something()
        if id != self._shown_mode or id == self._played_mode:  # Settings does not open over itself.
            self.game.open_mode(id)

    def allow_mode(self, id: str) -> None:
        self._downloaded_modes.add(id)

    def end_wait(self, id: str) -> None:
        """Open this mode if it is still wanted and has been downloaded. Otherwise stay where the game is."""
        if id == self._wanted_mode:
            self.game.open_mode(id)
            self._wanted_mode = ""
        self._play_something()

    def _play_something(self) -> None:
        """Open the first mode, which is always here, if the one that the game started in is not."""
        if not self._played_mode:
            self.game.open_mode(self.game.modes[0].id)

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

    def check_code(self, text: str, mark: str = "") -> "dict[str, Any]":
        """Read a class code. A mark may follow it after a dash, in place of the one that is given."""
        start, _, end = text.rpartition("-")
        if _has_length_of_code(start) and not _has_length_of_code(text):
            text, mark = start, end
        try:
            experiment, mark = code.parse(text), marks.read(mark)
        except code.CodeError as error:
            return {"problem": error.reason}
        except ValueError:
            return {"problem": "mark"}
        return {
            "code": experiment.code,
            "mark": mark,
            "spaced": code.spaced(experiment.code),
            "bySeat": experiment.needs_seat,
        }

    def check_name(self, text: str) -> "dict[str, Any]":
        try:
            label = typed.label(text)
        except typed.LabelError as error:
            return {"problem": error.reason, "longest": typed.LONGEST_LABEL}
        return {"label": label, "seat": typed.seat(label)}

    def compare_names(self, one: str, other: str) -> str:
        """Return "same" for one student's labels, "alike" if only the seat or the name fits, or ""."""
        if typed.is_same(one, other):
            return "same"
        names = [label.lstrip("0123456789").strip() for label in (one, other)]
        seats = [typed.seat(one), typed.seat(other)]
        is_alike = seats[0] == seats[1] if all(seats) else any(seats) and typed.is_same(*names)
        return "alike" if is_alike and other else ""

    def join(self, student: "dict[str, Any]", name_glyphs: str) -> None:
        glyphs.add(json.loads(name_glyphs))
        lab.join(self.game, student["code"], student["label"], student["mark"], student["handsIn"])

    def progress(self) -> "dict[str, object] | None":
        return lab.progress(self.game)

    def has_trials(self) -> bool:
        return any(pages.trials({path: data}) for path, data in self._user_files().items())

    def results(self, name: str) -> "dict[str, Any]":
        trials = pages.trials(self._flash.files)
        rows = token.fitted(trials)
        finished = sum(1 for trial in trials if trial.finished)
        return {
            "csv": columns.csv_text(trials),
            "token": token.encode(rows) if rows else "",
            "line": token.line(name, rows) if rows else "",
            "finished": finished,
            "unfinished": len(trials) - finished,
        }


def _has_length_of_code(text: str) -> bool:
    return len(text.replace(" ", "").replace("-", "")) in (letters.SHORT, letters.LONG)
