"""What a person does to a stick, whichever interpreter runs its firmware."""

from abc import ABC, abstractmethod
from typing import Any

CLICK_MS = 48
HOLD_MS = 648
RELEASE_MS = 40


class Controls(ABC):
    @abstractmethod
    def run(self, ms: float) -> None:
        """Run frames for that much simulated time."""

    @abstractmethod
    def _ask(self, expression: str) -> Any:
        """The value of an expression in which `stick` is the Stick model."""

    @property
    def now_ms(self) -> float:
        """Simulated time since the start. It does not wrap."""
        return float(self._ask("stick.clock.now_us") / 1000)

    @property
    def backlight(self) -> float:
        return float(self._ask("stick.backlight"))

    @property
    def gaps(self) -> int:
        """How often the I2S ring has run dry next to audible sound."""
        return int(self._ask("stick.gaps"))

    @property
    def flash_writes(self) -> int:
        return int(self._ask("stick.flash_writes"))

    @property
    def powered(self) -> bool:
        return not self._ask("stick.halted")

    @property
    def amplifier(self) -> bool:
        return bool(self._ask("stick.power.amplifier"))

    @property
    def complaints(self) -> list[str]:
        """Harm that the firmware did and cannot see, such as a pop in the speaker."""
        return list(self._ask("stick.complaints"))

    def stall(self, ms: float) -> None:
        """Let time pass with the firmware held up."""
        self._ask(f"stick.stall({round(ms * 1000)})")

    def tilt(self, right: float, down: float) -> None:
        """In g, the way that the ball should roll with USB on the right."""
        self._ask(f"stick.tilt({right}, {down})")

    def accelerate(self, x: float, y: float, z: float) -> None:
        """In g, along the IMU's own axes."""
        self._ask(f"stick.accelerate({x}, {y}, {z})")

    def press(self, button: str) -> None:
        self._ask(f"stick.set_button({button!r}, True)")

    def release(self, button: str) -> None:
        self._ask(f"stick.set_button({button!r}, False)")

    def click(self, button: str) -> None:
        self.hold(button, CLICK_MS)

    def hold(self, button: str, ms: float = HOLD_MS) -> None:
        self.press(button)
        self.run(ms)
        self.release(button)
        self.run(RELEASE_MS)
