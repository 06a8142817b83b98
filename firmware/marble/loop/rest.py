"""What a stick does when left alone: it dims, and later shows the screensaver on USB or turns off."""

from marble.rules.idle import POWER_OFF_MS, SCREENSAVER_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.audio.sound import Sound
    from marble.loop.battery import Battery
    from marble.rules.idle import Idle

NOTHING, DIM, BRIGHTEN, START_SCREENSAVER, END_SCREENSAVER, POWER_OFF = range(6)


class Rest:
    def __init__(self, idle: "Idle", battery: "Battery", sound: "Sound") -> None:
        self._idle = idle
        self._battery = battery
        self._sound = sound
        self.dimmed = self.shows_screensaver = False

    def is_asleep(self) -> bool:
        """Return whether a press should only wake the stick."""
        return self.dimmed or self.shows_screensaver

    def next_change(self, dim_after_ms: int, lit_on_usb: bool) -> int:
        """Return the change that is due, for the caller to carry out."""
        still_ms, on_usb = self._idle.time_ms, self._battery.on_usb
        if self.shows_screensaver and not still_ms:
            self.shows_screensaver = self.dimmed = False
            return END_SCREENSAVER
        if self.dimmed != (still_ms >= dim_after_ms and not (lit_on_usb and on_usb)):
            self.dimmed = not self.dimmed
            return DIM if self.dimmed else BRIGHTEN
        if (
            self.dimmed
            and still_ms >= (SCREENSAVER_MS if on_usb else POWER_OFF_MS)
            and self._sound.is_quiet()
        ):
            self.shows_screensaver = self.shows_screensaver or on_usb
            return START_SCREENSAVER if on_usb else POWER_OFF
        return NOTHING
