"""The frame, and what the scenes share."""

from io import BytesIO
from random import getrandbits
from time import ticks_diff, ticks_ms

from micropython import const

from marble.audio import tunes
from marble.audio.sound import QUICK_FADE, SLOW_FADE, Sound
from marble.classic.dealer import Dealer
from marble.display import colours
from marble.display.screen import backlight_percent, rotation
from marble.display.status_bar import StatusBar
from marble.loop.battery import Battery
from marble.loop.controls import Controls
from marble.loop.pacer import Pacer
from marble.loop.rest import Rest
from marble.loop.upkeep import Upkeep
from marble.rules.idle import Idle
from marble.rules.physics import STEP_MS
from marble.rules.tilt import pose
from marble.ui.menu import Menu
from marble.ui.scene import Scene
from mazes import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from marble.display.screen import Screen
    from marble.store.store import Store
    from sticks3.board import Board

_TEND_MS = const(112)
_FEED_MS = const(6)
_ROOM_BYTES = const(80_000)  # more than is allocated between two silences


class Game:
    def __init__(self, board: "Board", screen: "Screen", store: "Store", faults: "dict[str, str]") -> None:
        """`faults` says, by name, what is wrong with each chip that the game must do without."""
        self.board = board
        self.screen = screen
        self.store = store
        self.faults = faults
        self.save = store.save
        self.random = Random(getrandbits(30))
        self.controls = Controls(board, "IMU" not in faults)
        self.tilt = self.controls.tilt
        self.sound = Sound(None if "codec" in faults else board.speaker)
        self.battery = Battery(board.power)
        self.bar = StatusBar(screen)
        self.dealer = Dealer(self.save, self.random)
        self.idle = Idle()
        self.rest = Rest(self)
        self.pacer = Pacer()
        self.scene = self.playing = Scene(self)  # what is shown, and what Resume returns to
        self.muted = self.save.muted
        self.elapsed_ms = 0  # the steps of this frame
        self.turn = 0  # counts frames from 0 to 3. The even ones are left for drawing the ghost.
        self._upkeep = Upkeep(self)
        self._wants_room = self._watched = False
        self._music_pause_ms = self._untended_ms = 0
        self.apply_settings()

    def frame(self) -> None:
        """Sense, step, draw, and only then the sound and the chores: the tilt is waiting to be seen."""
        steps = self.pacer.wait()
        self.elapsed_ms = steps * STEP_MS
        self._untended_ms += self.elapsed_ms
        turn = self.turn = (self.turn + 1) & 3
        tending = turn & 1 and self._untended_ms >= _TEND_MS
        if tending:
            self.controls.sense_all()
        elif not self._watched:
            self.controls.sense()
        while steps and not (self.rest.dimmed or self._watched):
            self.scene.step()
            steps -= 1
        # Buttons that are at rest are looked at every 16 ms.
        due = turn & 1 or self.elapsed_ms > STEP_MS or not self.controls.settled
        if due and self.controls.is_touched():
            self._press()
        self.scene.frame()
        if self.screen.stale:
            self._send_all()
        else:
            self.screen.send_changes()
        if (self.store.pending or self._wants_room) and self.scene.can_pause and self.sound.is_quiet():
            self._stall()
        if self.elapsed_ms == STEP_MS:
            self.sound.feed(1)
        elif not (self._watched and self.sound.is_quiet()):
            self.sound.feed()
        if tending:
            self._tend()

    def show(self, scene: Scene) -> None:
        """Put a scene on the screen, or paint the present one afresh."""
        if scene.music and not self.scene.music and self.sound.is_quiet():
            self._wants_room = True
            self._stall()
        self.scene = scene
        self._watched = scene.watched
        self.bar.visible = False
        self._cue_music()
        self.sound.feed()
        self.screen.clear(colours.BACKGROUND)
        scene.draw()

    def play(self, scene: Scene) -> None:
        """Show a scene, and make it the one that the menu's Resume returns to."""
        self.playing = scene
        self.show(scene)

    def open_menu(self) -> None:
        self.bar.visible = False
        self.bar.notify(b"")
        self.show(Menu(self))

    def open_mode(self, name: str) -> None:
        """Leave what is being played for the `start` of `marble.scenes.<name>`."""
        self.playing.leave()
        boot = "lab" if name == "lab" else "classic"
        if boot != self.save.boot:
            self.change("boot", boot)
        self.muted = name == "lab" or self.save.muted
        self._apply_volume()
        __import__(f"marble.scenes.{name}", None, None, ["start"]).start(self)

    def work(self, job: "Iterable[object]") -> None:
        """See a long job through, feeding the speaker between its steps."""
        self.sound.feed()
        fed = ticks_ms()
        for _ in job:
            if ticks_diff(ticks_ms(), fed) >= _FEED_MS:
                self.sound.feed()
                fed = ticks_ms()
        self.sound.feed()

    def pause_music(self, duration_ms: int) -> None:
        """Pause the music for a while, which makes a moment to save and to collect garbage in."""
        self._wants_room = True
        self._music_pause_ms = duration_ms + self._untended_ms
        self._cue_music()

    def change(self, name: str, value: object) -> None:
        """Change a setting; it takes effect now and is saved soon."""
        setattr(self.save, name, value)
        self.apply_settings()
        self.store.later()

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        self._apply_volume()
        if self.save.boot != "lab":  # Lab always starts muted, and leaves the owner's choice alone
            self.save.muted = self.muted
            self.store.later()

    def set_flat(self) -> None:
        self.controls.sense_all()
        level = pose(self.controls.counts)
        if level:
            self.change("level", level)
            self.pause_music(600)
            self.sound.play(tunes.CHIME)
        self.bar.notify(b"This is level now" if level else b"Hold it still")

    def apply_settings(self) -> None:
        save = self.save
        self.tilt.configure(save.axes, save.level, save.flip, save.sensitivity)
        self.board.lcd.set_rotation(rotation(save.flip))
        self.apply_brightness()
        self._apply_volume()

    def apply_brightness(self) -> None:
        self.board.lcd.set_brightness(backlight_percent(0 if self.rest.dimmed else self.save.brightness))

    def power_off(self) -> None:
        self.store.write()
        self.board.power.power_off()

    def _apply_volume(self) -> None:
        self.sound.set_volume(self.save.volume, self.save.effects and not self.muted)
        self._cue_music()

    def _cue_music(self) -> None:
        dimmed = self.rest.dimmed
        silenced = self.muted or dimmed or self._music_pause_ms > 0
        self.sound.music_wanted = self.scene.music and self.save.music and not silenced
        self.sound.fade_rate = SLOW_FADE if dimmed else QUICK_FADE

    def _press(self) -> None:
        self.controls.deliver(self.scene, self.rest.is_asleep())
        self.idle.time_ms = 0
        self._react(0)

    def _tend(self) -> None:
        """What follows the time, but not frame by frame."""
        elapsed_ms, self._untended_ms = self._untended_ms, 0
        self.idle.update(elapsed_ms, self.controls.counts)
        if self._music_pause_ms > 0:
            self._music_pause_ms -= elapsed_ms
        self._upkeep.take_turn()
        self._react(elapsed_ms)

    def _react(self, elapsed_ms: int) -> None:
        self.rest.update()
        self._cue_music()
        if self.bar.visible:
            self.bar.update(elapsed_ms, self.muted, self.battery)

    def _send_all(self) -> None:
        self.sound.feed()
        if self.bar.visible:
            self.bar.update(0, self.muted, self.battery)
        self.screen.update()
        self.sound.feed()
        self.pacer.restart()  # the player had nothing to steer by meanwhile

    def _stall(self) -> None:
        """The jobs that hold everything up, at a moment when that is neither felt nor heard."""
        if self.store.pending and not self.store.write():
            self.bar.notify(b"Not saved: disk full", colours.WARNING)
        if self._wants_room:
            self._wants_room = False
            _make_room()
        self.sound.resume()
        self.pacer.restart()


def _make_room() -> None:
    """A collection outlasts the speaker's ring. If one is nearly due, bring it on now, in silence."""
    try:
        BytesIO(_ROOM_BYTES).close()  # unlike dropping a bytearray, this frees the memory at once
    except MemoryError:
        pass  # it has collected, and the room is there in smaller pieces
