"""A participant: one person's series of trials under one code."""

from os import urandom

from marble.lab.trial import RUN_BYTES, run_name
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from marble.lab.trial import Trial

_CURVE_POINTS = const(40)


class Participant:
    def __init__(self, label: "int | str", run: str = "", class_mark: str = "") -> None:
        """Begin a series. `label` is a number on a stick, or what they typed on a device of their own."""
        self.label = label
        self.run = run or run_name(urandom(RUN_BYTES))
        self.class_mark = class_mark
        self.attempts = 0  # that have a row, finished or not
        self.trials = 0  # finished
        self.curve: list[int] = []  # the times of trial 1 and of each `spacing`th after it

    @classmethod
    def from_fields(cls, fields: "dict[str, Any]") -> "Participant":
        participant = cls(fields["label"], fields["run"], fields.get("class_mark", ""))
        participant.attempts = fields["attempts"]
        participant.trials = fields["trials"]
        participant.curve = fields["curve"]
        return participant

    def fields(self) -> "dict[str, object]":
        names = ("label", "run", "class_mark", "attempts", "trials", "curve")
        return {name: getattr(self, name) for name in names}

    def shares_device(self) -> bool:
        """Tell whether the device is passed from hand to hand, as a stick is."""
        return isinstance(self.label, int)

    def spacing(self) -> int:
        """Return the trials between two points of the curve. It doubles, so that the curve stays short."""
        spacing = 1
        while self.trials > spacing * _CURVE_POINTS:
            spacing *= 2
        return spacing

    def add(self, trial: "Trial") -> None:
        self.attempts += 1
        if trial.finished:
            if self.trials % self.spacing() == 0:
                self.curve.append(trial.time_ms)
            self.trials += 1
            if len(self.curve) > _CURVE_POINTS:
                self.curve = self.curve[::2]
