"""One person's series of trials in one maze."""

from os import urandom

from marble.lab.columns import RUN_BYTES, run_name
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CURVE_POINTS = const(40)


class Participant:
    def __init__(self, label: "int | str", run: str = "") -> None:
        """`label` is the stick's number for them, or what they typed on a device of their own."""
        self.label = label
        self.run = run or run_name(urandom(RUN_BYTES))
        self.attempts = 0  # that have a row, finished or not
        self.trials = 0  # finished
        self.curve: list[int] = []  # the times of trial 1 and of each `spacing`th after it

    @classmethod
    def from_fields(cls, fields: "dict[str, Any]") -> "Participant":
        participant = cls(fields["label"], fields["run"])
        participant.attempts = fields["attempts"]
        participant.trials = fields["trials"]
        participant.curve = fields["curve"]
        return participant

    def fields(self) -> "dict[str, object]":
        return {name: getattr(self, name) for name in ("label", "run", "attempts", "trials", "curve")}

    def is_numbered(self) -> bool:
        """Whether the device is one that is passed from hand to hand."""
        return isinstance(self.label, int)

    def spacing(self) -> int:
        """It doubles as the trials mount, so that the curve costs the same however many there are."""
        spacing = 1
        while self.trials > spacing * _CURVE_POINTS:
            spacing *= 2
        return spacing

    def add(self, time_ms: int, finished: bool) -> None:
        self.attempts += 1
        if finished:
            if self.trials % self.spacing() == 0:
                self.curve.append(time_ms)
            self.trials += 1
            if len(self.curve) > _CURVE_POINTS:
                self.curve = self.curve[::2]
