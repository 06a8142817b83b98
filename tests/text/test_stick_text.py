"""Texts in the firmware, in real MicroPython."""

# ruff: noqa: RUF001

import random

import pytest

from marble.text import language_path
from marblestick.sim import Simulator
from marblestick.text import catalogue, glyphs, marks
from support import screens

SET_UP = """
import micropython
from marble.display.surface import Surface
from marble.display.text import BAR, BODY, SMALL, wrap
from marble.text import glyphs, languages, tr, tr_in, tr_n
from marble import text
surface = Surface(240, 40)
"""


@pytest.fixture(scope="module")
def sim(stage):
    broken = {language_path("xx"): stage[language_path("zh-Hant")][:-100], language_path("yy"): b"nonsense"}
    with Simulator(screens.watched(stage) | broken) as simulator:
        simulator.exec(SET_UP)
        yield simulator


@pytest.mark.parametrize("tag", catalogue.tags())
def test_every_text_has_all_its_glyphs(sim, tag):
    parts = marks.on_the_stick()
    wanted = [one for texts in parts.values() for one in texts]
    shown = [form for forms in catalogue.translations(tag, wanted).values() for form in forms]
    shown += [one.english + one.plural for one in wanted] + [name for _, name in sim.eval("languages.NAMES")]
    codes = sorted({ord(character) for words in shown for character in words if not character.isascii()})
    sim.exec(f"import {', '.join(parts)}; languages.choose({tag!r})")
    assert sim.eval(f"[chr(code) for code in {codes} if not glyphs.find(code)]") == []


def test_only_the_chosen_language_stays_loaded_and_a_broken_one_gives_english(sim):
    sim.exec(f"import {', '.join(marks.on_the_stick())}")
    for tag, name in (
        ("zh-Hant", "果園"),
        ("zh-Hans", "果园"),
        *((tag, "Orchard") for tag in ("xx", "yy", "no")),
    ):
        sim.exec(f"languages.choose({tag!r})")
        assert sim.eval("tr_in('level', 'Orchard')") == name
    assert sim.eval("glyphs.find(ord('果'))") is None


def test_a_mode_s_texts_are_loaded_only_once_it_is_imported(start):
    sim = start(boot=False)
    sim.exec(SET_UP + "languages.choose('zh-Hant')")
    assert sim.eval("tr('{seconds} s'), tr_in('level', 'Orchard')") == ["{seconds} 秒", "Orchard"]
    sim.exec("import marble.journey")
    assert sim.eval("SMALL.width(tr_in('level', 'Orchard'))") == 32
    sim.exec("import marble.lab")
    assert sim.eval("[tr(words) == words for words in ('Practice maze', 'Give up')]") == [False, True]
    sim.exec("import marble.lab.screens.maze")
    assert sim.eval("tr('Give up')") == "放棄"


def test_translating_and_drawing_allocate_nothing(sim):
    sim.exec("""
import marble.journey
languages.choose("zh-Hant")
def play():
    micropython.heap_lock()
    tr_n("one", "many", 300)
    end = SMALL.draw(surface, tr_in("level", "Orchard"), 0, 1, 0xFFFF)
    BAR.width(tr("{seconds} s"))
    micropython.heap_unlock()
    return end
""")
    assert sim.eval("play()") == 32


def test_plurals_follow_the_language_s_table(sim):
    sim.exec("text.plurals['day'] = 'ab'")
    sim.exec("text.forms[:] = bytes(48 + (count % 10 == 1 and count != 111) for count in range(200))")
    assert sim.eval("[tr_n('day', 'days', count) for count in (1, 2, 1001, 1011)]") == list("baba")
    assert sim.eval("[tr_n('cat', 'cats', count) for count in (1, 2)]") == ["cat", "cats"]


def test_a_user_s_name_shows_in_english_too(sim):
    name = "尺子迷宫 Zoë"
    tables = glyphs.tables(name + "\U0001f600", "en")
    sim.exec(f"languages.choose('en'); glyphs.add({tables!r}); surface.shapes.fill(0)")
    assert sim.eval("[font.width('尺子迷宫') for font in (BAR, SMALL, BODY)]") == [56, 64, 64]
    assert sim.eval("SMALL.width('ë\U0001f600')") == sim.eval("SMALL.width('e?')")
    assert sim.eval(f"SMALL.clip({name!r}, 50)") == "尺子…"
    sim.exec("SMALL.draw(surface, '子', 0, 1, 0xFFFF)")
    pixels = sim.eval("surface.pixels")
    inked = [sum(map(bool, pixels[480 * row : 480 * row + 32 : 2])) for row in range(16)]
    assert max(inked[7:10]) >= 14 and max(inked[11:13]) <= 3  # its long stroke, then only its stem


def test_lines_keep_everything_fit_and_follow_the_rules_of_punctuation(sim):
    sim.exec(f"languages.choose('en'); glyphs.add({glyphs.tables('迷宮「」，。', 'zh-Hant')!r})")
    draw = random.Random(1)
    parts = ["迷", "宮", "迷宮，", "「迷宮」。", " 12.5 ", " maze, ", "宮A宮"]
    for _ in range(60):
        words, width = "".join(draw.choices(parts, k=12)), draw.randrange(64, 224)
        lines = sim.eval(f"[(line, SMALL.width(line)) for line in wrap({words!r}, {width})]")
        assert "".join(line for line, _ in lines).replace(" ", "") == words.replace(" ", "")
        for line, line_width in lines:
            assert line_width <= width and line[0] not in "，。」,. " and line[-1] not in "「 "
            assert ("ma" in line) == ("maze," in line)
    assert sim.eval("wrap('迷宮迷宮。迷', 64)") == ["迷宮迷", "宮。迷"]
    assert sim.eval("wrap('a ' + '0' * 12, 40)") == ["a", "00000", "00000", "00"]


def test_the_check_of_screens_notices_each_kind_of_misfit(sim):
    sim.exec("""
languages.choose("zh-Hans")
__import__("text_watch").problems.clear()
surface.shapes.fill(0)
places = ("Fits", 0, 0), ("Over", 20, 0), ("Edge", 220, 0), ("Low", 0, 30), ("鬱", 60, 2)
for words, x, y in places + (("{seconds} s", 99, 0),):
    SMALL.draw(surface, words, x, y, 0xFFFF)
SMALL.clip("Too long", 30)
BAR.draw(surface, "秒", 150, 20, 0xFFFF)
""")
    assert screens.misfits(sim) == {
        "Over": "touches something else",
        "Edge": "runs off the edge",
        "Low": "runs off the edge",
        "鬱": "lacks a glyph",
        "{seconds} s": "is not in the chosen language",
        "Too long": "is cut short",
        "秒": "is too small",
    }
