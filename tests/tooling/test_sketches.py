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


CHANGING = "int notes[] = {440, 880}, durations[] = {200, 100}, other[] = {300, 600}, pause = 0;\n"
PLAYERS = {
    "followed": "for (int i = 0; i < 2; i++) { tone(8, notes[i]); delay(durations[i] + pause); }",
    "a library": "buzzer.playMelody(notes, durations, 2);",
    "by the clock": "for (int i = 0; i < micros(); i++) tone(8, notes[i], durations[i]);",
}
HELPERS = """void flip(int *list) { std::reverse(list, list + 2); }
    void show(int *notes) { int first = notes[0]; first++; notes++; Serial.println(*notes); }"""


def with_line_3(code, player):
    return f"{CHANGING}void setup() {{\n{code}\n{PLAYERS[player]} }}\n{HELPERS}"


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(
    "change",
    [
        "memcpy(notes, other, sizeof(other));",
        "memset(&durations[1], 1, 1);",
        "memmove((void *)(notes + 1), notes, 4);",
        "std::sort(std::begin(notes), std::end(notes));",
        "std::swap(notes[0], notes[1]);",
        "bitSet(notes[0], 1);",
        "transpose(notes, 2);",
        "int *first = notes; shuffle(first);",
        "int *first; first = &notes[0]; shuffle(first);",
        "flip(notes);",
        "random(2) ? flip(notes) : show(notes);",
        "notes[random(2)] = 300;",
        "durations[random(2)]++;",
        "if (random(2)) notes[0] = 300;",
        "if (random(2)) flip(notes);",
        "if (random(2)) for (int &each : notes) each *= 2;",
    ],
)
def test_a_list_that_may_have_been_changed_is_refused(change, player):
    with pytest.raises(UserError, match=r"^line [14]: .* depends on (what .*line [35]|random|micros)"):
        reading.read(with_line_3(change, player))


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(
    "code",
    [
        "pinMode(pause, OUTPUT); Serial.write((byte *)notes, sizeof(notes)); lcd.setCursor(pause, notes[0]);",
        "memcpy(other, notes, sizeof(notes)); std::sort(other, other + 2);",
        "int hz = notes[random(2)]; hz *= 2; lamp(hz, notes[random(2)] / 2, sizeof(notes));",
        "int *at = notes; at++; at = other; show(notes); if (random(2)) show(durations);",
        'char line[9]; sprintf(line, "%d", notes[0]); bitWrite(other[0], pause, notes[1]);',
        "CRGB leds[8]; FastLED.addLeds(leds, 8); for (auto &led : leds) led = 0;",
    ],
)
def test_calls_that_leave_the_lists_alone_leave_the_tune_alone(code, player):
    assert reading.read(with_line_3(code, player)).notes == [(440, 200), (880, 100)]


SONG = "struct Note { int hz, ms; }; std::vector<Note> song = {{440, 200}, {880, 100}}; int ms = 100;\n"
EACH_NOTE = "for (Note note : song) { tone(8, note.hz); delay(note.ms); }"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("song.push_back({300, 50});" + EACH_NOTE, "what is played depends on what push_back.. may"),
        ("song.pop_back(); play(song);", "song depends on what pop_back.. may"),
        ("tone(8, 99, 99); song.pop_back(); play(song);", "song depends on what pop_back.. may"),
        ("song.at(0).hz = 300; play(song);", "song depends on what line 2 changes"),
        ("std::reverse(song.begin(), song.end());" + EACH_NOTE, "what reverse.. may"),
        ("song.clear(); int i = 0; while (i++ < song.size()) tone(8, 440, 90);", "what clear.. may"),
        (
            "std::vector<int> high; for (Note note : song) high.push_back(2 * note.hz);"
            "for (int i = 0; i < high.size(); i++) tone(8, high[i], 90);",
            "what push_back.. may",
        ),
        ('sscanf(text, "%d", &ms); tone(8, 440, ms);', "tone.. depends on what sscanf.. may"),
        ("EEPROM.get(0, ms); tone(8, 440, ms);", "what get.. may"),
        ('String keys = "AB"; keys.toLowerCase(); tone(8, 4 * keys[0], 90);', "what toLowerCase.. may"),
        ("while (true) { tone(8, song[0].hz, 90); turn(song); }", "what turn.. may"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_call_that_may_change_the_notes(code, message):
    with pytest.raises(UserError, match=f"^line [12]: .*{message}"):
        reading.read(f"{SONG}void setup() {{ {code} }}")


@pytest.mark.parametrize(
    "code",
    [
        "for (int i = 0; i < song.size(); i++) { tone(8, song.at(i).hz); delay(song.at(i).ms); }",
        "for (auto at = song.begin(); at != song.end(); ++at) { tone(8, at->hz); delay(at->ms); }",
        "for (Note copy : song) { copy.ms *= 2; store(&copy); } play(song);",
        "const int hz[] = {440, 880}; send(hz); tone(8, hz[0], 200); tone(8, hz[1], 100);",
        "int hz[2]; memset(hz, 0, 8); hz[0] = 440; hz[1] = 880; tone(8, hz[0], 200); tone(8, hz[1], 100);",
        "for (int i = 0; i < 2; i++) { Note now; memcpy_P(&now, &song[i], sizeof now);"
        "tone(8, now.hz, now.ms); }",
        "auto copy = song; copy[0].hz = 300;" + EACH_NOTE,
        "std::vector<Note> kept = song; song[1].ms = 50; song = kept;" + EACH_NOTE,
        "struct Pair { int hz[2]; }; Pair one = {{440, 880}}, other = one; other.hz[0] = 300;"
        "tone(8, one.hz[0], 200); tone(8, other.hz[1], 100);",
        "float x; M5.Imu.getAccel(&x); if (x > 1) " + EACH_NOTE,
    ],
    ids=lambda value: value[:30],
)
def test_what_is_constant_copied_or_filled_again_is_known(code):
    assert reading.read(f"{SONG}void setup() {{ {code} }}").notes == [(440, 200), (880, 100)]


def test_what_a_method_changes_is_unknown():
    sketch = """int ms = 200; struct Pedal { void press() { ms = 100; } } pedal;
        void setup() { pedal.press(); tone(8, 440, ms); }"""
    with pytest.raises(UserError, match=r"^line 2: tone.. depends on what line 1 changes$"):
        reading.read(sketch)


def test_a_ring_tone_that_the_sketch_changes_is_refused():
    sketch = 'TYPE = "Mine:d=4,o=4,b=120:a";\nvoid setup() { CALL; }'
    for kind, call in ("char song[40]", 'strcat(song, ",b")'), ("String song", 'song.replace("a", "b")'):
        with pytest.raises(UserError, match=r"^line 1: song depends on what .* on line 2"):
            reading.read(sketch.replace("TYPE", kind).replace("CALL", call))
    assert reading.read(sketch.replace("TYPE", "char *song").replace("CALL", "load(song)")).notes == [
        (440, 500)
    ]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (r"'\x41'", 65),
        (r"'\x041'", 65),
        (r"'\xC8'", 200),
        (r"(char)'\xC8'", 200),
        (r"(int8_t)'\xC8'", -56),
        (r"'\101'", 65),
        (r"'\a' + '\b' + '\v' + '\f'", 38),
        (r"'\\'", 92),
        (r"'\''", 39),
        (r'"\x3c\x4"[1]', 4),
        (r'"\18\0123"[1]', 56),
        (r'"\\x41"[1]', 120),
        (r'sizeof("\x4" "1")', 3),
        (r'sizeof(R"(\x41)")', 5),
        (r'strlen("\x41\0b")', 1),
        (r'strlen("é\u00e9")', 4),
    ],
)
def test_letters_have_the_values_that_a_compiler_gives_them(expression, value):
    sketch = f"void setup() {{ tone(8, 500 + ({expression}), 90); }}"
    assert reading.read(sketch).notes == [(500 + value, 90)]


def test_a_ring_tone_may_have_escapes():
    assert reading.read(r'const char *song = "Mine:d=4,o=4,b=120:\x61,\160";').notes == [(440, 500), (0, 500)]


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
        (
            "std::vector<int> v = {" + "1," * 900 + "}; void f(std::vector<int> own) {}"
            "void setup() { tone(8, 440); for (int i = 0; i < 99; i++) f(v); }",
            "too many steps",
        ),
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
