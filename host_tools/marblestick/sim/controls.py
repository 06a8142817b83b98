"""What a person does to a stick and sees of it, whichever interpreter runs its firmware."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from PIL import Image

SCREEN_SIZE = (240, 135)
BOOT_LIMIT_MS = 10_000
CLICK_MS = 40
HOLD_MS = 640
RELEASE_MS = 48


class FirmwareError(Exception):
    """An exception in the simulator. The message is its traceback."""


class Controls(ABC):
    output: str
    """Every line that has been printed."""

    @abstractmethod
    def run(self, ms: float) -> None:
        """Run frames for that much simulated time."""

    @abstractmethod
    def frames(self, count: int) -> None: ...

    @abstractmethod
    def files(self) -> dict[str, bytes]: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _run_until_game(self, end_us: float) -> bool:
        """Return whether the firmware yielded its game by then."""

    @abstractmethod
    def _call(self, method: str, *arguments: object) -> Any:
        """Call a method of the session in the interpreter."""

    @abstractmethod
    def _ask(self, expression: str) -> Any:
        """Return the value of an expression in which `stick` is the Stick model."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def boot(self) -> None:
        """Run frames until the firmware yields its game."""
        if not self._run_until_game((self.now_ms + BOOT_LIMIT_MS) * 1000):
            crash = self.files().get("data/crash.txt", b"").decode(errors="replace")
            raise FirmwareError(f"The firmware did not start a game.\n{self.output}{crash}")

    def each_frame(self, source: str) -> None:
        """Run these statements inside before every frame, in place of any given earlier."""
        self._call("each_frame", source)

    def exec(self, source: str) -> str:
        """Run statements in the firmware's interpreter, and return the lines that they print."""
        before = len(self.output)
        self._call("execute", source)
        return self.output[before:]

    def screen(self) -> Image.Image:
        """Return the glass with USB on the right: black while the backlight is off, and else undimmed."""
        view = self._ask("stick.view()")
        if not view["visible"]:
            return Image.new("RGB", SCREEN_SIZE)
        y, x = np.indices(SCREEN_SIZE[::-1])
        memory = np.frombuffer(self._ask("stick.panel.memory"), ">u2")
        pixels = memory[view["origin"] + x * view["right"] + y * view["down"]] ^ 0xFFFF * view["negative"]
        order = "RGB;16" if view["bgr"] else "BGR;16"
        return Image.frombytes("RGB", SCREEN_SIZE, pixels.astype("<u2").tobytes(), "raw", order)

    @property
    def now_ms(self) -> float:
        """The simulated time since the start. It does not wrap."""
        return float(self._ask("stick.clock.now_us") / 1000)

    @property
    def backlight(self) -> float:
        return float(self._ask("stick.backlight"))

    @property
    def gaps(self) -> int:
        """How often sound was cut: the I2S ring ran dry, or the amplifier had not started."""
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
        """The harm that the firmware did and cannot see, such as a pop in the speaker."""
        return list(self._ask("stick.complaints"))

    def stall(self, ms: float) -> None:
        """Let time pass with the firmware held up."""
        self._ask(f"stick.stall({round(ms * 1000)})")

    def tilt(self, right: float, down: float) -> None:
        """Tilt by so many g, the way that the ball should roll with USB on the right."""
        self._ask(f"stick.tilt({right}, {down})")

    def accelerate(self, x: float, y: float, z: float) -> None:
        """Accelerate by so many g along the IMU's own axes."""
        self._ask(f"stick.accelerate({x}, {y}, {z})")

    def press(self, button: str) -> None:
        self._ask(f"stick.set_button({button!r}, True)")

    def release(self, button: str) -> None:
        self._ask(f"stick.set_button({button!r}, False)")

    def click(self, button: str) -> None:
        self.hold(button, CLICK_MS)

    def click_later(self, button: str, after_ms: float, ms: float = CLICK_MS) -> None:
        """Have a button clicked at that moment, even if it lies within a frame."""
        for down, moment_ms in (True, after_ms), (False, after_ms + ms):
            self._ask(f"stick.set_button({button!r}, {down}, {round(moment_ms * 1000)})")

    def hold(self, button: str, ms: float = HOLD_MS) -> None:
        self.press(button)
        self.run(ms)
        self.release(button)
        end_ms = self.now_ms + RELEASE_MS
        self.frames(2)  # The firmware must see the button up twice, however long a frame takes.
        self.run(max(0, end_ms - self.now_ms))
