"""The amplifier's switch. The amplifier draws a tenth of the stick's current even in silence."""

from micropython import const

from marble.audio.voice import SAMPLES_A_MS
from sticks3.speaker import AMPLIFIER_START_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sticks3.speaker import Speaker

_PATIENCE_MS = const(3000)
_LEAD_IN = bytes(2 * SAMPLES_A_MS * AMPLIFIER_START_MS)


class Amplifier:
    """The amplifier, which is switched only in silence and with the codec running, so that it cannot pop."""

    def __init__(self, speaker: "Speaker") -> None:
        self.speaker = speaker
        self.is_ready = self._is_on = True
        self._quiet_ms = self._lead_in_bytes = 0

    def wake(self) -> bool:
        """Switch on, and queue silence for as long as starting takes. Return whether sound may follow now."""
        if not self._is_on and self.speaker.set_amplifier(True):
            self._is_on, self._lead_in_bytes = True, len(_LEAD_IN)
        self._lead_in_bytes -= self.speaker.write(_LEAD_IN, 0, self._lead_in_bytes)
        self.is_ready = self._is_on and not self._lead_in_bytes
        return not self._lead_in_bytes

    def rest(self, elapsed_ms: int, is_quiet: bool, muted: bool) -> None:
        """Switch off after some seconds of silence, or at its start if the game is muted."""
        if not is_quiet:
            self._quiet_ms = 0
        elif self._is_on:
            self._quiet_ms += elapsed_ms
            if muted or self._quiet_ms >= _PATIENCE_MS:
                self.is_ready = False
                self._is_on = not self.speaker.set_amplifier(False)
