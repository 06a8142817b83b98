"""What the stick does when it is left alone: dim, then the screensaver on USB, or power off on battery."""

from marble.rules.idle import DIM_MS, POWER_OFF_MS, SCREENSAVER_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game
    from marble.ui.scene import Scene


class Rest:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._displaced: Scene | None = None  # by a screensaver that started by itself
        self.dimmed = False

    def is_asleep(self) -> bool:
        """Whether a button press only wakes the stick."""
        return self.dimmed or self._displaced is not None

    def update(self) -> None:
        game = self._game
        still_ms = game.idle.time_ms
        if self._displaced is not None and not still_ms:
            game.show(self._displaced)
            self._displaced = None
        if still_ms < DIM_MS and not self.dimmed:
            return
        dimmed = still_ms >= game.playing.dim_after_ms and not (game.scene.lit_on_usb and game.battery.on_usb)
        if dimmed != self.dimmed:
            self.dimmed = dimmed
            game.apply_brightness()
            if dimmed:
                game.playing.on_dim()
        elif dimmed and game.sound.is_quiet():
            if not game.battery.on_usb:
                if still_ms >= POWER_OFF_MS:
                    game.power_off()
            elif still_ms >= SCREENSAVER_MS:
                self._start_screensaver()

    def _start_screensaver(self) -> None:
        from marble.screensaver.screens.saver import Screensaver

        self._displaced = self._game.scene
        self._game.show(Screensaver(self._game))
