"""From a tune's file to the bytes that the stick stores and plays."""

import struct
from functools import partial
from pathlib import Path

from marblestick.building.constants import module_source
from marblestick.errors import UserError
from marblestick.files.decoding import decode
from marblestick.files.text_files import decoded
from marblestick.tunes import reading
from marblestick.tunes.notes import Note, Tune, name_of

FORMAT = 1
LARGEST_FILE_KB = 1000
MOST_NOTES = 5000
LONGEST_MINUTES = 20

_NOTES_NAMED = 6


def read(path: Path, encoding: str | None = None, wanted: str | None = None) -> Tune:
    with decoded(path, _bytes(path), encoding) as (text, _):
        try:
            tune = reading.read(text, partial(_header, path.parent), wanted)
            _check(tune.notes)
        except UserError as error:
            raise UserError(f"{path}: {error}") from None
    return tune


def load(path: Path) -> bytes:
    return packed(read(path).notes)


def own_melody(path: Path, encoding: str | None = None, wanted: str | None = None) -> dict[str, bytes]:
    """Say what the tune is, and return the file that makes a stick play it in place of Classic's melody."""
    tune = read(path, encoding, wanted)
    print(summary(path, tune))
    constants = {"FORMAT": FORMAT, "NOTES": packed(tune.notes)}
    return {"own/melody.py": module_source("The owner's tune.", constants)}


def summary(path: Path, tune: Tune) -> str:
    """Return one line with the kind of file, the first notes and the length."""
    names = [name_of(note.hertz) for note in tune.notes if note.hertz]
    first = " ".join(names[:_NOTES_NAMED]) + " ..." * (len(names) > _NOTES_NAMED)
    seconds = sum(note.ms for note in tune.notes) / 1000
    return f"{path}: read as {tune.kind}: {first} ({len(tune.notes):,} notes and rests, {seconds:.1f} s)"


def packed(notes: list[Note]) -> bytes:
    """Pack the notes. Each ends at the nearest millisecond, so that fractions do not change the tempo."""
    data, time_ms = bytearray(), 0.0
    for note in notes:
        data += struct.pack("<HH", round(note.hertz * 8), int(time_ms + note.ms + 0.5) - int(time_ms + 0.5))
        time_ms += note.ms
    return bytes(data)


def _bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE_KB * 1000 + 1)
    if len(data) > LARGEST_FILE_KB * 1000:
        raise UserError(f"{path}: it is over {LARGEST_FILE_KB:,} kB, which is too large for a tune")
    return data


def _header(folder: Path, name: str) -> str | None:
    """Return a header from the sketch's own folder. No other file is opened."""
    path = folder / name
    if path.suffix in (".h", ".hpp") and path.resolve().is_relative_to(folder.resolve()) and path.is_file():
        return "\n".join(decode(_bytes(path)).text.splitlines())
    return None


def _check(notes: list[Note]) -> None:
    if not any(note.hertz for note in notes):
        raise UserError("it holds no notes: give RTTTL, an Arduino sketch, or rows of hertz and ms")
    if len(notes) > MOST_NOTES or sum(note.ms for note in notes) > LONGEST_MINUTES * 60_000:
        raise UserError(f"a tune may have {MOST_NOTES:,} notes and last {LONGEST_MINUTES} minutes at most")
