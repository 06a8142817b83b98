"""The player's settings in force. A class has its own, which are not saved."""

from marble.audio.floors import BALL_PITCHES
from marble.display.screen import backlight_percent, rotation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.audio.sound import Sound
    from marble.rules.tilt import Tilt
    from marble.store.store import Store
    from sticks3.lcd import Lcd


class Preferences:
    def __init__(self, store: "Store", tilt: "Tilt", lcd: "Lcd", sound: "Sound") -> None:
        self._store, self._tilt, self._lcd, self._sound = store, tilt, lcd, sound
        self._dimmed = False
        self.begin(for_class=False)

    def begin(self, for_class: bool) -> None:
        """Begin a mode. One for a class is muted, and flat is the pose on a table."""
        self.for_class = for_class
        self.muted = for_class or self._store.save.muted
        self.set_class_pose(None)

    def set_class_pose(self, held: "list[int] | None") -> None:
        self._class_pose = held
        self.apply()

    def apply(self) -> None:
        save = self._store.save
        flat = self._class_pose if self.for_class else save.level
        self._tilt.configure(save.axes, flat, save.flip, save.sensitivity)
        self._lcd.set_rotation(rotation(save.flip))
        self.dim(self._dimmed)
        self._apply_volume()

    def dim(self, dimmed: bool) -> None:
        self._dimmed = dimmed
        self._lcd.set_brightness(backlight_percent(0 if dimmed else self._store.save.brightness))

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        self._apply_volume()
        if not self.for_class:
            self._store.save.muted = self.muted
            self._store.later()

    def material(self) -> str:
        """Return what the ball is made of."""
        chosen = self._store.save.ball
        return chosen if chosen in BALL_PITCHES and not self.for_class else "steel"

    def _apply_volume(self) -> None:
        self._sound.set_volume(self._store.save.volume, self._store.save.effects and not self.muted)
