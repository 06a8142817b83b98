"""The frame loop, and the few things that scenes share."""

from random import getrandbits
from time import ticks_diff, ticks_ms

from micropython import const

from marble.audio import tunes
from marble.audio.sound import QUICK_FADE, SLOW_FADE, Sound
from marble.display import colours, widgets
from marble.display.status_bar import StatusBar
from marble.loop import heap, rest
from marble.loop.battery import Battery
from marble.loop.controls import Controls
from marble.loop.pacer import Pacer
from marble.loop.preferences import Preferences
from marble.loop.upkeep import Upkeep
from marble.rules.idle import Idle
from marble.rules.physics import STEP_MS
from marble.rules.tilt import pose
from marble.text import languages, later
from marble.ui.scene import Scene
from mazes import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from marble.display.screen import Screen
    from marble.scenes import Mode
    from marble.store.store import Store
    from sticks3.board import Board

_TEND_MS = const(112)
_FEED_MS = const(6)
_FADING_SLEEP_MS = const(10)
_QUIET_SLEEP_MS = const(60)


class Game:
    """The running game. Scenes use only the members under "For scenes"."""

    def __init__(
        self,
        board: "Board",
        screen: "Screen",
        store: "Store",
        faults: "dict[str, str]",
        modes: "Sequence[Mode]" = (),
    ) -> None:
        """Set the game up. `faults` says, by name, what is wrong with each chip that it must do without."""
        languages.choose(store.save.language)
        self.board = board
        self.faults = faults
        self.modes = modes
        self.controls = Controls(board, "IMU" not in faults)
        self.battery = Battery(board.power)
        self.idle = Idle()
        self.pacer = Pacer(board.processor)

        # For scenes.
        self.screen = screen
        self.bar = StatusBar(screen)
        self.sound = Sound(None if "codec" in faults else board.speaker)
        self.tilt = self.controls.tilt
        self.store = store
        self.save = store.save
        self.preferences = Preferences(store, self.tilt, board.lcd, self.sound)
        self.random = Random(getrandbits(30))
        self.scene = self.playing = Scene(self)  # One is shown, and Resume returns to the other.
        self.elapsed_ms = 0  # the time that this frame's steps cover
        self.turn = 0  # It counts frames from 0 to 3, for what need not be drawn in each.

        self.rest = rest.Rest(self.idle, self.battery, self.sound)
        self._under_screensaver = self.scene
        self._upkeep = Upkeep(self.battery, self.idle, self.bar)
        self._has_worked = False  # A job may have left garbage.
        self._saves_first = False  # The music waits until the new scene is seen, and the save is written.
        self._music_pause_ms = self._untended_ms = 0

    def frame(self) -> None:
        """Sense, step and draw. Sound and upkeep come last, so that a tilt is seen soon."""
        if self._saves_first and not self.screen.stale:
            self._saves_first = False
            if self.sound.is_quiet():  # If the ball is heard already, the save waits for a pause.
                self._write()
        dimmed = self.rest.dimmed
        if dimmed:
            self.pacer.sleep(_QUIET_SLEEP_MS if self.sound.is_quiet() else _FADING_SLEEP_MS)
        steps = self.pacer.wait(self.scene.full_speed or not self.controls.settled)  # A press may load.
        self.elapsed_ms = steps * STEP_MS
        self.turn = (self.turn + 1) & 3
        self._untended_ms += self.elapsed_ms
        tending = self._untended_ms >= _TEND_MS
        if tending:
            self.controls.sense_all()
        if self.scene.has_steps and not dimmed:
            if not tending:
                self.controls.sense()
            for _ in range(steps):
                self.scene.step()
        if self.controls.is_touched():
            self.controls.deliver(self.scene, self.rest.is_asleep())
            self.wake()
        self.scene.frame()
        if self.screen.stale:
            self._send_all()
        else:
            self.screen.send_changes()
            if (self.store.pending or self._has_worked) and self.scene.can_pause and self.sound.is_quiet():
                self.tidy()
        self.sound.feed()
        if tending:
            self._tend()

    # For scenes.

    def show(self, scene: Scene) -> None:
        """Show a scene, or paint the present one again."""
        if scene.music and not self.scene.music and self.scene.can_pause and self.sound.is_quiet():
            self._saves_first = self.store.pending
            self.sound.resume()
        self.scene = scene
        self.pacer.is_timing = scene.steers
        self.sound.set_melody(self.playing.melody)
        self.sound.follow(scene.ball, scene.floor, self.preferences.material())
        self.bar.visible = False
        self._cue_music()
        self.work(self._draw())
        self._has_worked = not scene.music  # A collection must not hold up a ball that is about to set off.

    def play(self, scene: Scene) -> None:
        """Show a scene, and make it the one that `resume` returns to."""
        self.playing = scene
        self.show(scene)

    def resume(self) -> None:
        self.show(self.playing)

    def open_menu(self) -> None:
        # Start-up does without these. Loaded at one go, they could outlast the speaker's ring.
        self.work(map(__import__, ("marble.ui.rows", "marble.ui.choices", "marble.ui.menu")))
        from marble.ui.menu import Menu

        self.bar.visible = False
        self.bar.notify("")
        self.show(Menu(self))

    def open_mode(self, id: str) -> None:
        """Open a mode. An unknown id opens the first one."""
        mode = ([mode for mode in self.modes if mode.id == id] or self.modes)[0]
        if mode.is_played:
            self._change_mode(mode.id if mode.is_home else self.save.home, mode.id if mode.for_class else "")
        self.pacer.hurry()
        mode.start(self)

    def adopt(self, scene: Scene) -> None:
        """End the game that this scene has only covered so far, and play the scene in its place."""
        self._change_mode(self.save.home, "")
        self.playing = scene
        self.sound.set_melody(scene.melody)

    def work(self, job: "Iterable[object]") -> None:
        """Run a long job to its end, and feed the speaker between its steps."""
        self._has_worked = True
        self.pacer.hurry()
        self.sound.feed()
        fed = ticks_ms()
        for _ in job:
            if ticks_diff(ticks_ms(), fed) >= _FEED_MS:
                heap.collect_if_needed()
                self.sound.feed()
                fed = ticks_ms()
        self.sound.feed()

    def pause_music(self, duration_ms: int) -> None:
        """Stop the music for a while, so that the game can save and collect garbage in silence."""
        self._music_pause_ms = duration_ms + self._untended_ms
        self._cue_music()

    def change(self, name: str, value: object) -> None:
        """Set a field of the save. It takes effect now, and is written soon."""
        setattr(self.save, name, value)
        self.preferences.apply()
        self._cue_music()
        self.store.later()

    def toggle_mute(self) -> None:
        self.preferences.toggle_mute()
        self._cue_music()

    def set_flat(self) -> None:
        """Take the pose in which the stick is held now as flat. In a class, it is not saved."""
        self.controls.sense_all()
        held = pose(self.controls.counts)
        if not held:
            self.bar.notify(later("Hold it still"))
            return
        if self.preferences.for_class:
            self.preferences.set_class_pose(held)
        else:
            self.change("level", held)
            self.pause_music(600)
        self.sound.play(tunes.CHIME)
        self.bar.notify(later("This tilt is flat now"))

    def forget_pose(self) -> None:
        """Take the pose on a table as flat again, in a class."""
        self.preferences.set_class_pose(None)

    def tidy(self) -> None:
        """Collect garbage if that is due, and write what waits. This takes time, so it needs silence."""
        self._has_worked = False
        self.pacer.hurry()
        if self.scene.can_collect:
            heap.collect_if_worthwhile()
        self._write()

    def power_off(self) -> None:
        self.playing.leave()
        self.store.write()
        self.board.power.power_off()

    # The rest belongs to the loop.

    def wake(self) -> None:
        """Note that the player has done something, and undo any dimming."""
        self.idle.time_ms = 0
        self._react(0)

    def _write(self) -> None:
        if self.store.pending and not self.store.write():
            self.bar.notify(later("Not saved: disk full"), colours.WARNING)
        self._cue_music()
        self.sound.resume()
        self.pacer.restart()

    def _change_mode(self, home: str, class_mode: str) -> None:
        self.playing.leave()
        for name, value in ("home", home), ("boot", class_mode or home):
            if value != getattr(self.save, name):
                self.change(name, value)
        self.preferences.begin(bool(class_mode))
        self._cue_music()

    def _cue_music(self) -> None:
        dimmed = self.rest.dimmed
        silenced = self.preferences.muted or dimmed or self._music_pause_ms > 0 or self.battery.is_empty
        self.sound.music_wanted = self.scene.music and self.save.music and not (silenced or self._saves_first)
        self.sound.fade_rate = SLOW_FADE if dimmed else QUICK_FADE

    def _draw(self) -> "Iterable[None]":
        self.screen.clear(colours.BACKGROUND)
        widgets.shown_hints.clear()
        yield from self.scene.draw()

    def _tend(self) -> None:
        """Do the duties that follow the clock but are not needed in every frame."""
        elapsed_ms, self._untended_ms = self._untended_ms, 0
        self.idle.update(elapsed_ms, self.controls.counts)
        self.tilt.watch(elapsed_ms, self.controls.counts)
        if self._music_pause_ms > 0:
            self._music_pause_ms -= elapsed_ms
        self._upkeep.take_turn()
        self.sound.rest(elapsed_ms, self.preferences.muted)
        if self.battery.is_empty:
            from marble.ui.empty_battery import EmptyBattery

            if not isinstance(self.scene, EmptyBattery):
                self.show(EmptyBattery(self))
        self._react(elapsed_ms)

    def _react(self, elapsed_ms: int) -> None:
        change = self.rest.next_change(self.playing.dim_after_ms, self.scene.lit_on_usb)
        if change:
            self._follow_rest(change)
        self._cue_music()
        if self.bar.visible:
            self.bar.update(elapsed_ms, self.preferences.muted, self.battery)

    def _follow_rest(self, change: int) -> None:
        self.preferences.dim(self.rest.dimmed)
        if change == rest.DIM:
            self.playing.on_dim()
        elif change == rest.START_SCREENSAVER:
            self._under_screensaver = self.scene
            self.open_mode("idle")
        elif change == rest.END_SCREENSAVER:
            self.show(self._under_screensaver)
        elif change == rest.POWER_OFF:
            self.power_off()

    def _send_all(self) -> None:
        self.sound.feed()
        if self.bar.visible:
            self.bar.update(0, self.preferences.muted, self.battery)
        self.screen.update()
        self.sound.feed()
        self.pacer.restart()  # The player had nothing to steer by meanwhile.
