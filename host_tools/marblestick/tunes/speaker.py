"""A sketch's speaker: the library functions that make sound or wait, and the notes that come of them."""

from collections.abc import Iterator
from typing import NamedTuple

from marblestick.c_code import values
from marblestick.c_code.values import Value
from marblestick.errors import UserError
from marblestick.tunes import notes
from marblestick.tunes.notes import Note

# The places of the hertz and the milliseconds among the arguments. A name after a full stop is a method.
SOUNDS = {"tone": (1, 2), "NewTone": (1, 2), "ledcWriteTone": (1, 2), "toneAC": (0, 2), ".tone": (0, 1)}
SILENCES = {"noTone", "noNewTone", "noToneAC", "ledcWrite", ".noTone", ".mute", ".stop"}
WAITS = {"delay": 1, ".delay": 1, "vTaskDelay": 1, "_delay_ms": 1, "delayMicroseconds": 0.001}  # in ms


class Undecided(UserError):
    """A button, a sensor or chance decides which notes are played."""


class Call(NamedTuple):
    name: str
    arguments: tuple[Value, ...]
    line: int
    choice: int  # the line of the `if` on a button or sensor that leads to it, or 0

    def argument(self, place: int) -> Value:
        return self.arguments[place] if place < len(self.arguments) else 0

    def number(self, place: int) -> float:
        return max(0, values.number(self.argument(place), f"line {self.line}: {self.name.strip('.')}()"))

    @property
    def waits_ms(self) -> float:
        if self.name == "toneAC" and not self.argument(3):  # It returns only when its tone is over.
            return int(self.number(2))
        return int(self.number(0)) * WAITS[self.name] if self.name in WAITS else 0

    @property
    def lasts_ms(self) -> int:
        """The length of a tone, or 0 if it goes on until the next."""
        return int(self.number(SOUNDS[self.name][1]))

    def ends(self, tone: "Call") -> bool:
        if self.name == "ledcWrite":  # It may as well dim a lamp.
            return self.arguments == (tone.argument(0), 0)
        return self.name in SILENCES


def heard(calls: list[Call]) -> Iterator[Note]:
    """Yield the notes from the first sound on. A tone lasts until its time is up or the next begins."""
    starts = [at for at, call in enumerate(calls) if call.name in SOUNDS]
    for start, end in zip(starts, [*starts[1:], len(calls)], strict=False):
        tone, first = calls[start], calls[starts[0]]
        hertz = tone.number(SOUNDS[tone.name][0])
        if hertz and tone.choice != first.choice:
            raise Undecided(f"line {tone.choice or tone.line} starts a second tune: keep one in a file")
        sounding, waited = None, 0.0
        for call in calls[start:end]:
            waited += call.waits_ms
            if sounding is None and call.ends(tone):
                sounding = waited
        if sounding is None and not waited:  # An ESP32 plays such tones one after another.
            waited = tone.lasts_ms
        ms = min(tone.lasts_ms or waited, waited if sounding is None else sounding) if hertz else 0
        if hertz and not ms and end < len(calls) and calls[end].arguments != tone.arguments:
            raise UserError(f"line {tone.line}: no delay() tells how long this tone lasts")
        if ms >= 1:
            yield notes.checked(tone.line, hertz, ms, shortest=1)
        if waited - ms >= 1:
            yield Note(0, min(waited - ms, notes.LONGEST_MS))
