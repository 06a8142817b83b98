import argparse
import json
import random
import struct
import wave

import pytest

from marblestick import cli
from marblestick.errors import UserError
from marblestick.stick import own
from marblestick.tunes import melodies, reading

TUNE = [(329.63, 250), (0, 125), (554.37, 375), (440, 500)]
FORMS = {
    "rtttl": "Mine:d=4,o=4,b=120:8e,16p,8c#.5,a",
    "rtttl, wrapped": "My tune\nMine : b=120, o=4, d=4 :\n8E, 16P,\n8C#5., A\n",
    "rtttl in a sketch": 'const char *song = "Mine:d=4,o=4,b=120:8e,16p,8c#5.,a";',
    "arduino": """#include "pitches.h"
        #define HALF 500
        const int QUARTER = 250;
        struct Note { int pitch; int ms; };
        Note tune[] = {  // {NOTE_C4, 1}
            {NOTE_E4, QUARTER}, {REST, 125},
            { NOTE_CS5 , 375 }, /* the end */ {440.0f, HALF},
        };
        int pins[] = {38, 39}, mazes[][5] = {{31, 1, 21, 16, 31}};
        void loop() { play(tune); }""",
    "rtttl, cut inside a note": "Mine:d=4,o=4,bpm=120,l=15,s=n:8e,1\n6p,8c\n#5.,a",
    "rtttl, with empty lines": "Mine:d=4,o=5,b=120:8e4,16p,\n\n8c#.,a\n\n4\n\nHave fun",
    "rtttl with no name": "d=4,o=4,b=120:8e,16p,8c5#.,a",
    "a bare table": "My tune\n{ {NOTE_E4, 250}, {REST, 125}, {NOTE_CS5, 375}, {440, 500} }",
    "letter case": "#define a 329.63\n#define A 440\n#define PAUSE 0\nint pause = 9;\n"
    "float t[][2] = {{a, 250}, {PAUSE, 125}, {NOTE_CS5, 375}, {A, 500}};",
    "conditions": "#define FAST\n#ifdef FAST\n#define Q 125\n#else\n#define Q 1\n#endif\n"
    "#if 0\n#define Q 2\n#endif\n"
    "int t[][2] = {{NOTE_E4, 2 * Q}, {0, Q}, {NOTE_CS5, 3 * Q}, {440, Q << 2}};",
    "a later assignment": "int q = 250;\nint t[][2] = {{NOTE_E4, q}, {0, q / 2},"
    " {NOTE_CS5, 375}, {440, 500}};\n"
    "void faster() { q = 100; }",
    "the length first, and an end mark": "struct N { int duration; float frequency; };\n"
    "N t[] = {{250, 329.63}, {125}, {.frequency = 554.37, .duration = 375}, {500, 440}, {0, 0}};",
    "side by side": "int pitch[] = {NOTE_E4, 0, NOTE_CS5, 440}, pins[] = {1, 2, 3, 4};\n"
    "int noteLengths[] = {250, 125, 375, 500};",
    "vectors": "std::vector<int> pitch = {NOTE_E4, 0, NOTE_CS5, 440};\n"
    "std::array<int, 4> lengths{250, 125, 375, 500};",
    "a vector of pairs": "std::vector<Note> song = {{NOTE_E4, 250}, {0, 125}, {NOTE_CS5, 375}, {440, 500}};",
    "dividers": "int tempo = 120;\nint song[] = {NOTE_E4, 8, REST, 16, NOTE_CS5, -8, NOTE_A4, 4};",
    "remarks": 'hz,ms,remark\n329.63,250,"soft,\nslow"\n0,125,a;b\n554.37,375,c\td\n440,500,',
    "numbers as text": json.dumps([[str(hertz), str(ms)] for hertz, ms in TUNE]),
    "a tempo by macro": "#define BPM 120\nint song[] = {NOTE_E4, 8, REST, 16, NOTE_CS5, -8, NOTE_A4, 4};",
    "namespaces": "namespace a { int q = 250; } namespace b { int q = 125; }\n"
    "int t[][2] = {{NOTE_E4, a::q}, {0, b::q}, {NOTE_CS5, 375}, {440, 500}};",
    "midi": "midi_note,duration_ms\n64,250\n0,125\n73,375\n69,500",
    "starts, seconds and a total": "time (s),hz,length (s)\n0,329.63,.25\n.25,0,.125\n.375,554.37,.375\n"
    ".75,440,.5\nTotal,1324,1.25",
    "python with names": "Q = 250\nnotes = ['E4', None, 'C#5', 440]\ndurations = [Q, Q // 2, Q * 1.5, 2 * Q]",
    "python that changes other lists": f"tune = {TUNE}\nt = []\nkeys = [0, 0]\n"
    "while tune:\n  t.append(now())\n  keys[0] = 1\n  play(*tune.pop(0))",
    "json objects": json.dumps({"notes": [{"ms": ms, "hz": hertz} for hertz, ms in TUNE]}, indent=1),
    "rows": "329.63,250\n0,125\n554.37,375\n440,500\n",
    "a title": "My tune 2\n\nNote,Hz,ms\nE4,329.63,250\nrest,0,125\n,,\nC#5,554.37,375\nA4,440,500",
    "columns the other way": "Duration (ms)\tFrequency\n250\t329.63\n125\t0\n375\t554.37\n500\t440",
    "decimal commas": "hz;ms\r\n329,63;250\r\n0;125\r\n554,37;375,0\r\n440;500\r\n",
    "names and units": "E4 250 ms  # soft\nrest 125 ms\nDb5 375ms\n440 Hz 500 ms",
    "exponents in a fence": "```csv\n3.2963e+02,250\n0,1.25e+02\n554.37,375\n440,500\n```",
    "python": "(329.63, 250),\n(0, 125),\n(554.37, 375),\n(440, 500),",
    "a named list": "tune = [(329.63, 250),\n  (0, 125), (554.37, 375),\n  (440, 500)]",
    "a title like a header": "Bedtime ringtone\n329.63 250\n0 125\n554.37 375\n440 500",
    "json": "[[329.63, 250], [0, 125], [554.37, 375], [440, 500]]",
    "other headings": "length,pitch\n250,E4\n125,rest\n375,C#5\n500,A4",
    "chinese headings": "时长,频率\n250,E4\n125,0\n375,C#5\n500,A4",
    "full width": "329.63\uff0c250\n0\uff0c125\n554.37\uff0c375\n\uff14\uff14\uff10\uff0c500",
}


def notes_in(text):
    return reading.read(text).notes


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_tune(form):
    assert [(round(hertz, 2), ms) for hertz, ms in notes_in(FORMS[form])] == TUNE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("330,180\n33O,180", "line 2: '33O' is not a pitch"),
        ("33O,180\n330,180", "line 1: '33O' is not a pitch"),
        ("X4,180\n330,180", "line 1: 'X4' is not a pitch"),
        ("note,ms\n64,180", "line 2: the column 'note' could be MIDI numbers"),
        ("int t[][2] = {{60, 180}, {64, 180}};", "line 1: the pitches look like numbers of keys"),
        ("time,hz\n100,330\n350,440\n850,523", "line 1: the column 'time' could be when each note starts"),
        ("start,hz,ms\n0,330,100\n500,440,100", "line 1: the column 'start' has gaps or overlaps"),
        ("hz,ms,gap\n330,100,50", "line 1: the column 'gap' cannot be used"),
        ("hz,left ms,right ms\n330,100,50", "line 1: 'left ms' and 'right ms' could both be meant"),
        ("hz,length (beats)\n330,100", "line 1: give the column 'length .beats.' in milliseconds"),
        ("ms,Höhe\n250,330", "line 1: the heading 'Höhe' is not clear"),
        ("330,100\n440,100\n770,200", "line 3 is the sum of the rows above it"),
        ("note,ms\nC4,250\n\nSong B\nnote,ms\nG4,250", "line 5 starts a second tune"),
        ("lead = [(262, 250)]\nbass = [(131, 500)]", "it holds 2 tunes: .*: 1 lead, 2 bass"),
        ("tune = [(262, 250)]\ntune += [(131, 500)]", "line 2 changes tune"),
        ("tune = [(262, 250), (330, 250)] * 2", "line 1 joins or repeats lists"),
        ("struct N {int a, b;};\nN t[] = {{250, 330}};", "line 2: the fields a, b are not clear"),
        (
            "int notes[] = {262, 330};\nint durations[] = {250};",
            "line 2: notes has 2 items and durations has 1",
        ),
        ("int notes[] = {262, 330};\nint durations[] = {4, 8};", "line 1: the lengths are too small"),
        (
            "void f() { int b = 250; b = 100; int t[][2] = {{330, b}}; }",
            "line 1: .* a variable that the sketch",
        ),
        ("tune = [(262, 250)]\nif fast:\n  tune = [(262, 99)]", "line 3 changes tune"),
        (
            "tune = [(262, 250)]\nfor hz in 330, 392:\n  tune.append((hz, 250))",
            "line 1: tune depends on what line 3 changes",
        ),
        ("tune = [[262, 250], [330, 250]]\ntune[1][0] = 392", "line 1: tune depends on what line 2 changes"),
        (
            "notes = [262, 330]\nms = [90, 90]\nfor i in 0, 1:\n  ms[i] *= 2",
            "line 2: ms depends on what line 4 changes",
        ),
        ("a:d=4,o=5,b=90,8c", "line 1: RTTTL has a colon before its notes"),
        ("{{330, 180},\n{440; 180}, {330, 180}}", "line 2: '440;' cannot be read as C"),
        ("{{330, 180},\n(440, 180), {330, 180}}", "line 2: write each note as a pair"),
        ("N a[] = {440, 180,\n{330, 180}};", "line 1: write each note as a pair"),
        ("N a[] = {{330, 180}};\nN b[] = {{440, 180}};", "it holds 2 tunes"),
        ("330,180\n330", "line 2: give a pitch and milliseconds"),
        ("1,330,180", "line 1: give a pitch and milliseconds"),
        ("330,180\n330,long", "line 2: 'long' is not a number"),
        ("330,0.18", "line 1: a note lasts 20 to 16000 milliseconds, not 0.18"),
        ("9000,180", "line 1: a pitch is 30 to 5000 Hz"),
        ("330;1,500", "line 1: 1,500 could be thousands"),
        ("{{NOTE_E4, 180},\n{NOTE_X4, 180}}", "line 2: a note's pitch depends on NOTE_X4"),
        ("{{NOTE_E4, 180},\n{NOTE_E4, 8}}", "line 2: a note lasts"),
        ("{{NOTE_E4, 180},\nNOTE_E4, 180}", "line 2: write each note as a pair"),
        ("int a[] = {NOTE_E4, NOTE_G4, NOTE_A4};", "line 1: a has no lengths"),
        ("{{NOTE_E4, 180},\n{NOTE_E4, 1", "line 2: the braces do not match"),
        ("a:d=4:c,d,\nx,e", "line 2: 'x' is not an RTTTL note"),
        ("a:b=0:c", "line 1: d and b must be above 0"),
        ("a:d=4:c\nb:d=4:d", "it holds 2 tunes"),
        ('s = "a:d=4:c,d,"\ns += "e,f"', "line 2: these notes are apart from their ring tone"),
        ("a:d=4:c,d,\n\nx,e,f", "line 3: 'x' is not an RTTTL note"),
        ("Dear diary", "it holds no notes"),
        ("330,20\n" * 5001, "a tune may have 5,000 notes"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_by_its_line(tmp_path, text, message):
    (tmp_path / "tune").write_text(text)
    with pytest.raises(UserError, match=f"tune: {message}"):
        melodies.load(tmp_path / "tune")


def test_fractions_of_a_millisecond_do_not_change_the_tempo(tmp_path):
    (tmp_path / "tune").write_text("329.63,33.4\n" * 100)
    pitches, lengths = zip(*struct.iter_unpack("<HH", melodies.load(tmp_path / "tune")), strict=True)
    assert (set(pitches), sum(lengths)) == ({2637}, 3340)


def test_damage_gives_a_tune_or_one_line(tmp_path):
    dice = random.Random(1)
    for _ in range(600):
        text = dice.choice(list(FORMS.values()))
        at = dice.randrange(len(text))
        text = text[:at] + dice.choice(["", *"{}:,;#\n 0.é", "9" * 50]) + text[at + dice.choice([0, 1, 9]) :]
        try:
            notes = notes_in(text)
        except UserError as error:
            assert str(error).startswith("line ") and "\n" not in str(error)
        else:
            assert all(0 <= hertz <= 5000 and 1 <= ms <= 16000 for hertz, ms in notes)


def test_the_command_writes_a_wav_file_of_the_tunes_length(tmp_path, capsys):
    (tmp_path / "tune.txt").write_text(FORMS["rtttl"])
    assert cli.main(["melody", str(tmp_path / "tune.txt"), "--out", str(tmp_path / "tune.wav")]) == 0
    assert "tune.txt: read as RTTTL: E4 C#5 A4 (4 notes and rests, 1.2 s)\n" in capsys.readouterr().out
    with wave.open(str(tmp_path / "tune.wav")) as file:
        assert file.getnframes() / file.getframerate() == 1.25


LOW, HIGH = "Low:d=4,o=4,b=120:a,p", "High:d=4,o=5,b=120:a,p"
SEVERAL = {
    "lines": f"{LOW}\n{HIGH}\n",
    "a page": f"# Songs\n\n`{LOW}`\n\nAnd this:\n\n{HIGH}\n\nHave fun",
    "Python": f"SONGS = [\n  '{LOW}',\n  '{HIGH}',\n]",
    "JSON": json.dumps({"a": LOW, "b": HIGH}),
    "a header": f'const char a[] = "{LOW}";\nconst char *b = "{HIGH}";',
    "lists": """int low[] = {NOTE_A4, 0}, lowDurations[] = {500, 90};
        int high[] = {NOTE_A5, 0}, highDurations[] = {500, 500};""",
    "functions": "void low() { tone(8, 440, 90); } void high() { tone(8, 880, 500); delay(1000); }",
    "buttons": """int ms; void low() { tone(8, 440, ms); } void high() { tone(8, 880, ms); delay(2 * ms); }
        void setup() { tone(8, 99, 99); delay(99); }
        void loop() { if (a()) { ms = 90; low(); } else if (b()) { ms = 500; high(); delay(7); } }""",
}


@pytest.mark.parametrize("form", SEVERAL)
def test_one_of_several_tunes_is_chosen_by_name_or_number(form, tmp_path, capsys):
    for wanted in "HIGH", "2":
        assert reading.read(SEVERAL[form], wanted=wanted).notes == [(880, 500), (0, 500)]
    for wanted in None, "middle":
        with pytest.raises(UserError, match=r"(?i)it holds 2 tunes: .*--tune.*: 1 low, 2 high$"):
            reading.read(SEVERAL[form], wanted=wanted)
    (tmp_path / "songs").write_text(SEVERAL[form])
    own.add_options(parser := argparse.ArgumentParser())
    own.files(parser.parse_args(["--melody", str(tmp_path / "songs"), "--tune", "high"]))
    assert "high" in capsys.readouterr().out.lower().partition("read as")[2]


def test_ring_tones_on_one_line_lose_no_note_in_silence():
    with pytest.raises(UserError, match="'high' is not an RTTTL note"):
        reading.read(f"{LOW} {HIGH}", wanted="1")


def test_a_sketch_that_uses_one_of_its_ring_tones_needs_no_choice():
    sketch = SEVERAL["a header"] + "\nvoid setup() { play(b); }"
    assert reading.read(sketch).notes == [(880, 500), (0, 500)]
    assert reading.read(sketch, wanted="low").notes == [(440, 500), (0, 500)]


def test_rtttl_has_double_dots_and_very_short_notes():
    assert notes_in("a:d=4,o=4,b=400:a..,32a") == [(440, 262.5), (440, 18.75)]


def test_a_flash_says_in_one_line_what_it_understood_in_the_encoding_that_is_given(tmp_path, capsys):
    (tmp_path / "tune.csv").write_text(FORMS["other headings"].replace("pitch", "音高"), "shift-jis")
    own.add_options(parser := argparse.ArgumentParser())
    assert own.files(parser.parse_args(["--melody", str(tmp_path / "tune.csv"), "--encoding", "shift-jis"]))
    (line,) = capsys.readouterr().out.splitlines()
    assert line.endswith("read as the columns 音高 and length: E4 C#5 A4 (4 notes and rests, 1.2 s)")
