"""The catalogue, and how the host finds and uses its texts."""

# ruff: noqa: RUF001

import argparse
import json
import re
import subprocess
import sys

import pytest

from marblestick import text
from marblestick.text import catalogue, choice, glyphs, marks, pages
from marblestick.text.marks import Text

TRANSLATED = catalogue.tags()[1:]
RUSSIAN = {
    Text("English", "this language"): ("Русский",),
    Text("{count} day", plural="{count} days"): ("{count} день", "{count} дня", "{count} дней"),
    Text("Yes"): ("Да",),
}


@pytest.fixture(scope="module")
def marked():
    return marks.everywhere()


@pytest.fixture
def with_russian(tmp_path, monkeypatch):
    (tmp_path / "ru.po").write_bytes(catalogue.po_file("ru", dict.fromkeys(RUSSIAN, ""), RUSSIAN))
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)


def fields(words):
    return set(re.findall(r"\{[^{}]*\}", words)), sorted(re.findall(r"</?\w+[^<>]*>", words))


@pytest.mark.parametrize("tag", TRANSLATED)
def test_every_text_is_translated_with_the_same_fields_and_markup(marked, tag):
    known = catalogue.translations(tag, marked)
    assert [one.english for one in marked if one not in known] == []
    for one, forms in known.items():
        assert all(fields(form) == fields(one.plural or one.english) for form in forms), one


def test_every_field_has_a_name(marked):
    assert [one for one in marked if re.search(r"\{[\d:!}]", one.english + one.plural)] == []


@pytest.mark.parametrize(("tag", "encoding"), [("zh-Hant", "cp950"), ("zh-Hans", "gb2312")])
def test_each_chinese_keeps_to_its_own_characters(marked, tag, encoding):
    written = "".join(form for forms in catalogue.translations(tag, marked).values() for form in forms)
    assert {
        one for one in re.findall("[\u4e00-\u9fff]", written) if not one.encode(encoding, "ignore")
    } == set()


def test_marks_are_found_in_each_kind_of_source(tmp_path):
    (tmp_path / "a.py").write_text(
        "# Translators: a verb.\n"
        "tr_in('menu', 'Play')\n"
        "x = f'<b>{tr(\"In a string\")}</b>' + tr(variable) + tr_n('One', 'Many', 2) + str('No')\n"
    )
    (tmp_path / "a.js").write_text(
        'tr(\n  "Say \\"{a}\\"",\n  { a: later(\'It"s\') }); attr("No"); tr(`${no}`);'
    )
    (tmp_path / "a.html").write_text(
        "<p data-tr>Press\n  <kbd class=key>A</kbd> &amp; go<br/></p>"
        '<b data-tr>Q &amp; A</b><img alt="Ball"><p>No</p>'
    )
    plain = [
        "In a string",
        'Say "{a}"',
        'It"s',
        'Press <kbd class="key">A</kbd> &amp; go<br>',
        "Q & A",
        "Ball",
    ]
    assert marks.find([tmp_path]) == {
        Text("Play", "menu"): "a verb.",
        Text("One", plural="Many"): "",
        **{Text(english): "" for english in plain},
    }


def test_a_fourth_language_is_one_more_file(with_russian, tmp_path):
    assert choice.names() == {"en": "English", "ru": "Русский"}
    assert choice.match(["ru_RU.UTF-8"]) == "ru"
    with text.speaking("ru"):
        days = [text.tr_n("{count} day", "{count} days", n).format(count=n) for n in (1, 3, 11)]
        assert (days, text.current()) == (["1 день", "3 дня", "11 дней"], "ru")
    assert text.tr("Yes") == "Yes"
    assert glyphs.tables("Да", "ru")[0][0] == tuple(map(ord, "Да"))

    (tmp_path / "page.js").write_text('tr("Yes")')
    made = pages.files("game", [tmp_path / "page.js"])
    assert json.loads(made["texts-game-ru.json"])["texts"] == {"Yes": "Да"}


def test_a_compiled_catalogue_needs_no_babel():
    program = (
        "import sys; sys.modules['babel'] = None; from marblestick.text import speaking, tr_in\n"
        "with speaking('zh-Hant', sys.stdin.buffer.read()):\n"
        "    assert tr_in('level', 'Orchard') == '\\u679c\\u5712'"
    )
    subprocess.run([sys.executable, "-c", program], input=catalogue.compiled("zh-Hant"), check=True)


@pytest.mark.parametrize(
    ("settings", "tag"),
    [
        ({"LANG": "zh_TW.UTF-8"}, "zh-Hant"),
        ({"LANG": "zh_HK.Big5"}, "zh-Hant"),
        ({"LANG": "zh_SG"}, "zh-Hans"),
        ({"LANG": "zh_TW.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "eo:zh_CN:en"}, "zh-Hans"),
        ({"LANG": "en_US.UTF-8@euro", "LANGUAGE": "en:zh_CN"}, "en"),
        ({}, "en"),
    ],
)
def test_the_computer_s_language(monkeypatch, settings, tag):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, settings.get(name, ""))
    assert choice.computer_language() == tag


def test_a_mac_s_own_list_comes_before_the_terminal_s(monkeypatch, tmp_path):
    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    preferences.write_bytes(choice.plistlib.dumps({"AppleLanguages": ["zh-Hant-TW", "en-TW"]}))
    monkeypatch.setattr(choice.Path, "home", lambda: tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert choice.computer_language() == "zh-Hant"


def test_the_option_takes_any_usual_spelling_and_names_the_choices(capsys):
    parser = argparse.ArgumentParser()
    choice.add_option(parser)
    for typed, tag in ("zh-hant", "zh-Hant"), ("zh_TW", "zh-Hant"), ("ZH", "zh-Hans"), ("en", "en"):
        assert parser.parse_args(["--language", typed]).language == tag
    with pytest.raises(SystemExit):
        parser.parse_args(["--language", "Chinese!"])
    assert "choose from en, zh-Hans, zh-Hant" in capsys.readouterr().err


def test_full_width_typing_is_understood():
    assert text.plain("ＫＨ－１２　王小明，３。５") == "KH-12 王小明,3.5"
