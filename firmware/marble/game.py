"""The frame, and what the scenes share."""

import gc
from random import getrandbits
from time import ticks_diff, ticks_ms

from micropython import const

from marble import colours, scores
from marble.battery import Battery
from marble.console import Console
from marble.controls import Controls
from marble.dealer import Dealer
from marble.idle import Idle
from marble.pacer import Pacer
from marble.physics import STEP_MS
from marble.rest import Rest
from marble.scenes.menu import Menu
from marble.scenes.scene import Scene
from marble.screen import backlight_percent, rotation
from marble.sound import QUICK_FADE, SLOW_FADE, Sound
from marble.status_bar import StatusBar
from marble.tilt import pose
from mazes import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from marble.keeper import Keeper
    from marble.screen import Screen
    from sticks3.board import Board

_CHORE_MS = const(500)
_LOW_BATTERY_EVERY = const(120)  # chores
_FEED_MS = const(6)
_GARBAGE_BYTES = const(16_000)  # worth a collection, at a quiet moment


class Game:
    def __init__(self, board: "Board", screen: "Screen", keeper: "Keeper", faults: "dict[str, str]") -> None:
        """`faults` says, by name, what is wrong with each chip that the game must do without."""
        self.board = board
        self.screen = screen
        self.keeper = keeper
        self.faults = faults
        self.save = keeper.save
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
        self._console = Console()
        self._hush_ms = self._chore_ms = self._chores = self._live_bytes = 0
        self.apply_settings()

    def frame(self) -> None:
        steps = self.pacer.wait()
        self.elapsed_ms = steps * STEP_MS
        self.controls.read(self.rest.is_asleep())
        self.idle.update(self.elapsed_ms, self.controls.counts, self.controls.touched)
        while steps and not self.rest.dimmed:
            self.scene.step()
            steps -= 1
        self.controls.deliver(self.scene)
        self.rest.update()
        self.scene.frame()
        self._draw()
        if self.keeper.pending and self.scene.calm and self.sound.is_quiet():
            self._write()
        self._mix()
        self._console.drain()
        self._chore_ms += self.elapsed_ms
        if self._chore_ms >= _CHORE_MS:
            self._do_chore()

    def show(self, scene: Scene) -> None:
        """Put a scene on the screen, or paint the present one afresh."""
        self.scene = scene
        self.bar.visible = False
        self.screen.clear(colours.BACKGROUND)
        scene.draw()

    def play(self, scene: Scene) -> None:
        """Show a scene, and make it the one that the menu's Resume returns to."""
        self.playing = scene
        self.show(scene)

    def open_menu(self) -> None:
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

    def hush(self, duration_ms: int) -> None:
        """Pause the music for a while, which makes a moment to save in."""
        self._hush_ms = duration_ms

    def change(self, name: str, value: object) -> None:
        """Change a setting; it takes effect now and is saved soon."""
        setattr(self.save, name, value)
        self.apply_settings()
        self.keeper.later()

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        self._apply_volume()
        if self.save.boot != "lab":  # Lab always starts muted, and leaves the owner's choice alone
            self.save.muted = self.muted
            self.keeper.later()

    def take_level(self) -> None:
        level = pose(self.controls.counts)
        if level:
            self.change("level", level)
            self.hush(600)
            self.sound.play(scores.CHIME)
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
        self.keeper.write()
        self.board.power.power_off()

    def _apply_volume(self) -> None:
        save = self.save
        self.sound.set_volume(save.volume, save.music and not self.muted, save.effects and not self.muted)

    def _draw(self) -> None:
        whole = self.screen.stale
        if whole:
            self.sound.feed()
        if self.bar.visible:
            self.bar.update(self.elapsed_ms, self.muted, self.battery)
        self.screen.update()
        if whole:
            self.pacer.restart()  # the player had nothing to steer by meanwhile

    def _mix(self) -> None:
        self._hush_ms = max(0, self._hush_ms - self.elapsed_ms)
        sound = self.sound
        sound.music_wanted = self.scene.music and not self._hush_ms and not self.rest.dimmed
        sound.fade_rate = SLOW_FADE if self.rest.dimmed else QUICK_FADE
        sound.feed()

    def _write(self) -> None:
        if not self.keeper.write():
            self.bar.notify(b"Not saved: disk full", colours.WARNING)
        self._collect()
        self.pacer.restart()

    def _collect(self) -> None:
        """Collect garbage now, in silence, so that MicroPython need not do it in mid-game."""
        if gc.mem_alloc() > self._live_bytes + _GARBAGE_BYTES:
            gc.collect()
            self._live_bytes = gc.mem_alloc()

    def _do_chore(self) -> None:
        """The slow duties take turns, so that no frame has more than one."""
        self._chore_ms = 0
        self._chores = (self._chores + 1) % _LOW_BATTERY_EVERY
        if self._chores & 1:
            self._follow_usb()
        elif self._chores & 2:
            self.battery.read_cell()
        elif self._chores == 8 and self.battery.is_low():
            self.bar.notify(b"Battery low", colours.WARNING)

    def _follow_usb(self) -> None:
        was_on_usb = self.battery.on_usb
        self.battery.read_usb()
        if self.battery.on_usb != was_on_usb:
            self.idle.time_ms = 0
