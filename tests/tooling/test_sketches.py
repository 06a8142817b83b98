"""What Arduino sketches play, found by following their code."""

import random

import pytest

from marblestick.errors import UserError
from marblestick.tunes import melodies, reading

LISTS = "const int melody[] = {500, 0, 400, 400};\nconst int kinds[] PROGMEM = {4, 8, 8, 2};\n"
TUNE = [(500, 200), (0, 100), (400, 100), (400, 400)]
PLAY = "tone(8, melody[i], 800 / kinds[i]); delay(800 / kinds[i]);"
ALL = f"for (int i = 0; i < sizeof(melody) / sizeof(int); i++) {{ {PLAY} }}"

SKETCHES = {
    "in setup": f"void setup() {{ {ALL} }} void loop() {{}}",
    "in loop, with a counter": f"long rounds; void loop() {{ {ALL} rounds++; }}",
    "once, and then a stop": f"void loop() {{ {ALL} while (true); }}",
    "a note in each pass": f"void loop() {{ static byte i = 0; {PLAY} i = (i + 1) % 4; }}",
    "at a button": f"bool on; void loop() {{ if (!digitalRead(2)) on = true; if (on) {{ {ALL} }} }}",
    "at an interrupt": "int on; void press() { on = 1; } void setup() { attachInterrupt(2, press, LOW); }"
    f"void loop() {{ if (on == 1) {{ {ALL} on = 0; }} }}",
    "the Tone library": """Tone voice; void loop() {
        for (int i = 0; i < 4; i++) { voice.play(melody[i]); delay(800 / kinds[i]); voice.stop(); } }""",
    "past the end": f"void setup() {{ for (int i = 0; i < sizeof(melody); i++) {{ {PLAY} }} }}",
    "a part of a sketch": f"void win() {{ {ALL} }}",
    "calls and scope": """int ms = 1;
        void beep(int hz, int ms = 100) { if (hz) tone(8, hz); delay(ms); noTone(8); }
        void setup() { int ms = 200; { int ms = 3; }
            beep(500, ms); beep(0); beep(400); beep(400, ms * 2); }""",
    "global values from functions": """int whole(); int mode() { if (digitalRead(2)) return 1; return 2; }
        int chosen = mode(), ms = whole();
        void setup() { for (int i = 0; i < 4; i++) { tone(8, melody[i]); delay(ms / kinds[i]); } }
        int whole() { return 800; }""",
    "pointers": """void play(const int *p, const int lengths[], int count) {
            while (count--) { ledcWriteTone(0, *p++); delay(800 / pgm_read_word(&lengths[3 - count])); } }
        void setup() { play(melody, kinds, 4); ledcWrite(0, 0); }""",
    "structs and a switch": """struct Note { int length; char name; };
        #define f 400
        Note song[] = {{2, 'b'}, {1, ' '}, {1, 'f'}, {4, 'f'}};
        int hertz(char name) {
            switch (name) { case 'b': return 500; case 'f': return f; default: return 0; } }
        void setup() {
            for (auto &note : song) { tone(8, hertz(note.name)); delay(note.length * 100.0f); } }""",
    "copies of structs": """struct Note { int hz, ms; } song[] = {{500, 100}, {0, 50}, {400, 50}, {400, 200}};
        Note now; int i;
        void setup() { for (Note copy : song) copy.ms = 1; }
        void loop() { now = song[i]; now.ms *= 2; tone(8, now.hz); delay(now.ms); i = (i + 1) % 4; }""",
    "a table that setup fills": """struct Note { int hz, ms; } song[4];
        void setup() { for (int i = 0; i < 3; i++) { song[i].hz = melody[i]; song[i].ms = kinds[i]; }
            song[3] = {400, 2};
            for (Note &note : song) note.ms = 800 / note.ms; }
        void loop() { for (Note note : song) { tone(8, note.hz); delay(note.ms); } }""",
    "a list that a loop changes": """int ms[] = {100, 50, 50, 200};
        void setup() { for (int &each : ms) each *= 2;
            for (int i = 0; i < 4; i++) { tone(8, melody[i]); delay(ms[i]); } }""",
    "M5's speaker": """void setup() { for (int i = 0; i < 4; ++i) {
        M5.Speaker.tone(melody[i], 800 / kinds[i]); while (M5.Speaker.isPlaying()) { delay(1); } } }""",
    "by the clock": """void setup() { for (int i = 0; i < 4; i++) {
        long start = millis(); while (millis() - start < 800 / kinds[i]) toneAC(melody[i]); } }""",
    "a wave made by hand": """void buzz(long hz, long ms) {
            if (!hz) return delay(ms); long half = 500000 / hz;
            for (long t = 0; t < ms * 1000; t += 2 * half) {
                digitalWrite(3, HIGH); delayMicroseconds(half);
                digitalWrite(3, LOW); delayMicroseconds(half); } }
        void loop() { for (int i = 0; i < 4; i++) buzz(melody[i], 800 / kinds[i]); }""",
    "a wave in a while loop": """void loop() { for (int i = 0; i < 4; i++) {
        long t = 0, us = 800000 / kinds[i]; if (!melody[i]) { delay(us / 1000); continue; }
        while (t < us) { digitalWrite(3, HIGH); delayMicroseconds(500000 / melody[i]);
            digitalWrite(3, LOW); delayMicroseconds(500000 / melody[i]); t += 1000000 / melody[i]; } } }""",
}


@pytest.mark.parametrize("form", SKETCHES)
def test_every_way_to_play_gives_the_same_tune(form):
    assert reading.read(LISTS + SKETCHES[form]) == ("what the sketch plays", TUNE)


def test_dividers_last_as_the_sketch_works_them_out():
    sketch = """int tempo = 110, song[] = {440, 4, 880, -8}, whole = 60000 * 4 / tempo;
        void setup() { for (int i = 0; i < 4; i += 2) {
            int by = song[i + 1], ms = whole / abs(by);
            if (by < 0) ms *= 1.5;
            tone(8, song[i], ms * 0.9); delay(ms); noTone(8); } }"""
    assert reading.read(sketch).notes == [(440, 490), (0, 55), (880, 367), (0, 41)]


def test_a_table_is_read_where_the_player_cannot_be_followed():
    sketch = """int song[][2] = {{440, 200}, {880, 100}}, i; long due;
        void loop() { if (millis() > due) { tone(8, song[i][0]); due += song[i++][1]; } }"""
    assert reading.read(sketch) == ("a table of notes", [(440, 200), (880, 100)])


def test_only_headers_in_the_sketchs_folder_are_read(tmp_path):
    (folder := tmp_path / "song").mkdir()
    (tmp_path / "outside.h").write_text("#define MS 900")
    (folder / "pitches.h").write_text("#pragma once\n#define MS 100\n#define NOTE_A4 432")
    (folder / "song.ino").write_text(
        '#include "pitches.h"\n#include "../outside.h"\nint t[][2] = {{NOTE_A4, MS}};'
    )
    assert melodies.read(folder / "song.ino").notes == [(432, 100)]


DOUBLING = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))


@pytest.mark.parametrize(
    ("sketch", "message"),
    [
        ("void loop() {\ntone(8, analogRead(0)); delay(9); }", "line 2: tone.. depends on analogRead"),
        (
            "void loop() { if (a()) tone(8, 440, 90);\nif (b()) tone(8, 880, 90); }",
            "line 2 starts a second tune",
        ),
        ("void loop() { if (a()) tone(8, 440, 90); else tone(8, 880, 90); }", "what is played depends on a"),
        (
            "int a[] = {440, 880}, b[] = {90}; void setup() { tone(8, a[1], b[1]); }",
            "item 1 of b, which has only 1",
        ),
        ("void setup() { tone(8, 440); nap(90); tone(8, 880); delay(90); }", "no delay.. tells how long"),
        (
            "struct P { void go() { tone(8, 440, 90); } } p; void setup() { p.go(); }",
            "go.. belongs to a class",
        ),
        ("int wait() { while (true) {} } int key = wait();", "a function that .* never returns"),
        ("void setup() { tone(8, 440); setup(); }", "nested too deeply"),
        ("void setup() { tone(8, 440); for (int i = 0; i < 9;) {} }", "too many steps"),
        (DOUBLING + "int t[] = {M60};", "grow too large"),
        (
            "#define A(x) x##x\n#define B(x) A(x)\nint t[] = {" + "B(" * 60 + "1" + ")" * 60 + "};",
            "grow too large",
        ),
        ("#if 1 << 99999999999\n#endif", "line 1: this #if cannot be decided"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_cannot_be_followed_is_refused_with_its_cause(sketch, message, monkeypatch):
    monkeypatch.setattr("marblestick.c_code.expressions.MOST_STEPS", 5000)
    monkeypatch.setattr("marblestick.c_code.preprocessing._MOST_EXPANDED", 5000)
    with pytest.raises(UserError, match=message):
        reading.read(sketch)


def test_damage_gives_a_tune_or_one_line(monkeypatch):
    monkeypatch.setattr("marblestick.c_code.expressions.MOST_STEPS", 3000)
    dice = random.Random(1)
    for _ in range(300):
        text = LISTS + dice.choice(list(SKETCHES.values()))
        at = dice.randrange(len(text))
        text = (
            text[:at]
            + dice.choice(["", *"{}()[];,#*&-\"'\n 0.é", "9" * 50])
            + text[at + dice.choice([0, 1, 9]) :]
        )
        try:
            notes = reading.read(text).notes
        except UserError as error:
            assert "\n" not in str(error)
        else:
            assert all(0 <= hertz <= 5000 and 1 <= ms <= 16000 for hertz, ms in notes)
