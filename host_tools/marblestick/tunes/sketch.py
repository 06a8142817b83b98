"""The tune in an Arduino sketch or a C header."""

import re
from contextlib import suppress

from marblestick.c_code.preprocessing import Headers, preprocessed
from marblestick.c_code.source import Source
from marblestick.c_code.values import Named
from marblestick.errors import UserError
from marblestick.tunes import notes, rtttl, tables
from marblestick.tunes.notes import Tune
from marblestick.tunes.playing import Player
from marblestick.tunes.speaker import heard

# A table with no declaration, perhaps under a title. Its outer braces may be left out too.
_BARE_TABLE = re.compile(r"\A(?:(?!\b(?:struct|class|enum|namespace|extern)\b)[^;(\[{])*+(?=\{(\s*+\{)?)")
_MOST_WORDS = 300_000  # with signs and spaces: several times what the longest tune needs
_TEMPO_MACRO = re.compile(r"^ *+#define +(\w{0,20}(?:tempo|bpm)\w{0,20}) +\d", re.IGNORECASE | re.MULTILINE)
_A_MINUTE = re.compile(r"\b(60|240)000(?!\d)")  # Code that has it counts its tempo in beats a minute.


def read(text: str, headers: Headers | None) -> Tune:
    """Return its ring tone, or else what it plays. If that cannot be followed, its lists may tell."""
    code = preprocessed(text + "".join(map(_as_variable, _TEMPO_MACRO.findall(text))), headers, _MOST_WORDS)
    if bare := _BARE_TABLE.match(code):
        table = code[bare.end() :].rstrip("; \n")
        code = "\n" * bare[0].count("\n") + "auto tune = " + (table if bare[1] else f"{{{table}}}")
    source = Source(code, _pitch_named)
    ring_tones = {tone: line for line, tone in source.texts() if rtttl.recognises(tone)}
    if len(ring_tones) > 1:
        raise notes.second_tune(list(ring_tones.values())[1])
    for tone, line in ring_tones.items():
        return Tune("RTTTL in a sketch", list(rtttl.notes(tone, line)))
    player = Player(code, _pitch_named)
    try:
        played = list(heard(player.calls()))
    except UserError as error:
        return _in_spite_of(error, source, code)
    if played:
        if not any(each.was_read for each in player.arrays):
            with suppress(UserError):  # It may only beep, and leave its table to a library.
                if len((tune := tables.read(source.arrays, source.numbers)).notes) > len(played):
                    return tune
        return Tune("what the sketch plays", played)
    source.add_local_arrays()
    tune = tables.read(source.arrays, source.numbers)
    if not tune.notes:
        source.check()
    return tune


def _in_spite_of(error: UserError, source: Source, code: str) -> Tune:
    """Return the tune in the lists if they can only mean notes. Otherwise raise the error."""
    with suppress(UserError):
        source.add_local_arrays()
        tune = tables.read(source.arrays, source.numbers if _A_MINUTE.search(code) else {})
        if tune.notes and not any("Hz" in notes.name_of(note.hertz) for note in tune.notes):
            return tune
    raise error


def _as_variable(macro: str) -> str:
    """Return code that keeps a macro's value, of which the preprocessor would leave no trace."""
    return f"\n#ifdef {macro}\n; auto {macro}_value = {macro};\n#endif"


def _pitch_named(name: str) -> Named | None:
    hertz = notes.pitch_named(name)
    return None if hertz is None else Named(hertz)
