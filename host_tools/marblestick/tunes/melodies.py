"""From a tune's file to the bytes that the stick stores and plays."""

import struct
from pathlib import Path

from marblestick.building.constants import module_source
from marblestick.errors import UserError
from marblestick.files.decoding import decode
from marblestick.tunes.reading import Note, notes_in

FORMAT = 1
LARGEST_FILE_KB = 1000
MOST_NOTES = 5000
LONGEST_MINUTES = 20


def load(path: Path, encoding: str | None = None) -> bytes:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE_KB * 1000 + 1)
    try:
        if len(data) > LARGEST_FILE_KB * 1000:
            raise UserError(f"it is over {LARGEST_FILE_KB:,} kB, which is too large for a tune")
        return _packed(notes_in(decode(data, encoding).text))
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def own_melody(path: Path, encoding: str | None = None) -> dict[str, bytes]:
    """Return the file that makes a stick play this tune in place of Classic's melody."""
    return {
        "own/melody.py": module_source("The owner's tune.", {"FORMAT": FORMAT, "NOTES": load(path, encoding)})
    }


def _packed(notes: list[Note]) -> bytes:
    """Pack the notes. Each ends at the nearest millisecond, so that fractions do not change the tempo."""
    if not any(note.hertz for note in notes):
        raise UserError("it holds no notes: give RTTTL, a table of {NOTE_E4, 180}, or rows of hertz and ms")
    if len(notes) > MOST_NOTES or sum(note.ms for note in notes) > LONGEST_MINUTES * 60_000:
        raise UserError(f"a tune may have {MOST_NOTES:,} notes and last {LONGEST_MINUTES} minutes at most")
    packed, time_ms = bytearray(), 0.0
    for note in notes:
        packed += struct.pack("<HH", round(note.hertz * 8), int(time_ms + note.ms + 0.5) - int(time_ms + 0.5))
        time_ms += note.ms
    return bytes(packed)
