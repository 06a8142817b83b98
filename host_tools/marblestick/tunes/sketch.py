"""The tune in an Arduino sketch or a C header."""

import re
from contextlib import suppress

from marblestick.c_code.preprocessing import Headers, preprocessed
from marblestick.c_code.source import Source
from marblestick.c_code.values import CHAR, Named, UsesChanged, depends_on
from marblestick.errors import UserError
from marblestick.tunes import notes, rtttl, tables
from marblestick.tunes.choosing import chosen
from marblestick.tunes.notes import Tune
from marblestick.tunes.playing import Player
from marblestick.tunes.speaker import Undecided, heard

# A table with no declaration, perhaps under a title. Its outer braces may be left out too.
_BARE_TABLE = re.compile(r"\A(?:(?!\b(?:struct|class|enum|namespace|extern)\b)[^;(\[{])*+(?=\{(\s*+\{)?)")
_DECLARATION = re.compile(r"(\w ++\w++ *+=|> *+\w++ *+=?)\s*+\Z")  # as in `std::vector<int> melody =`
_MOST_WORDS = 300_000  # with signs and spaces: several times what the longest tune needs
_TEMPO_MACRO = re.compile(r"^ *+#define +(\w{0,20}(?:tempo|bpm)\w{0,20}) +\d", re.IGNORECASE | re.MULTILINE)
_A_MINUTE = re.compile(r"\b(60|240)000(?!\d)")  # Code that has it counts its tempo in beats a minute.


def read(text: str, headers: Headers | None, wanted: str | None) -> Tune:
    """Return its ring tone, or else what it plays. If that cannot be followed, its lists may tell."""
    code = preprocessed(text + "".join(map(_as_variable, _TEMPO_MACRO.findall(text))), headers, _MOST_WORDS)
    bare = _BARE_TABLE.match(code)
    if bare and not _DECLARATION.search(bare[0]):
        table = code[bare.end() :].rstrip("; \n")
        code = "\n" * bare[0].count("\n") + "auto tune = " + (table if bare[1] else f"{{{table}}}")
    source = Source(code, _pitch_named)
    if any(rtttl.recognises(each) for _, each in source.texts()):
        _check_ring_tones_unchanged(source)
        plays_one = sum(rtttl.recognises(each) for _, each in source.texts(only_used=True)) == 1
        return rtttl.read(source.texts(only_used=plays_one and not wanted), wanted, "RTTTL in a sketch")
    player = Player(code, _pitch_named)
    if wanted and player.tunes[1:]:
        name = player.tunes[chosen(player.tunes, wanted)]
        return Tune(f"what {name}() plays", list(heard(player.calls(name))))
    try:
        played = list(heard(player.calls()))
    except UsesChanged:
        raise
    except UserError as error:
        if isinstance(error, Undecided) and player.tunes[1:]:
            chosen(player.tunes, None)  # which lists them for --tune
        return _in_spite_of(error, source, code, wanted)
    if played:
        chosen(["sketch"], wanted)  # which refuses --tune
        listed = []
        if not any(each.was_read for each in player.arrays):
            with suppress(UserError):  # It may only beep, and leave its table to a library.
                listed = tables.read(source.arrays, source.numbers, None).notes
        if len(listed) <= len(played):
            return Tune("what the sketch plays", played)
    else:
        source.add_local_arrays()
    source.mark_changed_tables()
    tune = tables.read(source.arrays, source.numbers, wanted)
    if not tune.notes:
        source.check()
    return tune


def _check_ring_tones_unchanged(source: Source) -> None:
    for each in source.mark_changed_tables():
        letters = (chr(code) for code in each.items.values() if isinstance(code, int) and code > 0)
        if each.type.item == CHAR and each.lost and rtttl.recognises("".join(letters)):
            raise depends_on(each.lost, f"line {each.line}: {each.name}")


def _in_spite_of(error: UserError, source: Source, code: str, wanted: str | None) -> Tune:
    """Return the tune in the lists if they can only mean notes. Otherwise raise the error."""
    with suppress(UserError):
        source.add_local_arrays()
        source.mark_changed_tables()
        tune = tables.read(source.arrays, source.numbers if _A_MINUTE.search(code) else {}, wanted)
        if tune.notes and not any("Hz" in notes.name_of(note.hertz) for note in tune.notes):
            return tune
    raise error


def _as_variable(macro: str) -> str:
    """Return code that keeps a macro's value, of which the preprocessor would leave no trace."""
    return f"\n#ifdef {macro}\n; auto {macro}_value = {macro};\n#endif"


def _pitch_named(name: str) -> Named | None:
    hertz = notes.pitch_named(name)
    return None if hertz is None else Named(hertz)
