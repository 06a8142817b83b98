"""What a driver raises when its chip does not behave."""


class ChipError(Exception):
    """A chip's fault. `chip` is "power chip", "IMU" or "codec"; the message says what was wrong."""

    def __init__(self, chip: str, problem: str) -> None:
        super().__init__(f"{chip} {problem}")
        self.chip = chip
