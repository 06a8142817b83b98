import io
import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest
import segno

from marble.lab import code, marks
from marblestick.cli import main
from marblestick.report import duration
from marblestick.report.lesson import Lesson
from support.reporting import words


@pytest.fixture
def new(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def new(*options, status=0):
        assert main(["lab", "new", *options]) == status
        return capsys.readouterr()

    return new


@pytest.mark.parametrize(
    ("options", "description"),
    [
        ((), "39x39 depth-first"),
        (("--size", "21", "--fog"), "21x21 depth-first, fog"),
        (("--size", "21x21", "--algorithm", "Prim"), "21x21 Prim"),
        (("--algorithm", "depth-first", "--site", "example.org"), "39x39 depth-first"),
    ],
)
def test_quiet_prints_the_code_alone(new, tmp_path, options, description):
    printed = new("--quiet", *options).out
    assert printed == code.parse(printed).code + "\n"
    assert code.parse(printed).describe() == description
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("design", "trials"), [("learning", 6), ("transfer", 6), ("insight", 8)])
def test_the_default_is_six_trials_where_the_design_allows_it(new, design, trials):
    assert code.parse(new("--quiet", "--design", design).out).trials == trials


@pytest.mark.parametrize(("design", "sharing"), [("learning", 1), ("transfer", 5), ("insight", 1)])
def test_nine_simulated_students_in_ten_finish_in_the_time_shown(design, sharing):
    chance, made = random.Random(1), Lesson(code.make(1, design=design).code)
    usual = duration.usual_seconds(made.experiment)

    def student():
        pace = chance.lognormvariate(0, 0.35)
        return sum(15 + seconds * pace * chance.lognormvariate(0, 0.2) for seconds in usual)

    times = sorted(sum(student() for _ in range(sharing)) for _ in range(3000))
    assert duration.seconds(made.experiment, sharing) == pytest.approx(times[2700], rel=0.03)
    assert made.minutes(sharing) * 60 >= duration.seconds(made.experiment, sharing)


def test_classes_in_one_maze_have_their_own_marks_and_while_they_last_their_own_codes(new):
    codes, found = [new("--quiet", "--design", "fog").out.strip()], set()
    for count in range(2, 9):
        printed = new("--site", "example.org", "--same-maze", *codes).out
        class_code, mark = re.search(r"code=(\w+)&mark=(\w+)", printed).groups()
        assert (class_code in codes) == ("pull --clear" in printed) == (count == 8)
        codes.append(class_code)
        found.add(marks.read(mark))
    assert len(found) >= 6
    assert len({code.parse(each).maze_key for each in codes}) == 1


def test_codes_differ(new):
    assert len({new("--quiet").out for _ in range(10)}) > 4


@pytest.mark.parametrize(
    ("site", "start"),
    [
        ("https://example.org/maze/", "https://example.org/maze/?code="),
        ("example.org/year 7/", "https://example.org/year%207/?code="),
        ("http://localhost:8000/?x=1&code=HJLMH", "http://localhost:8000/?x=1&code="),
    ],
)
def test_a_site_adds_the_link_and_its_qr_code(new, tmp_path, site, start):
    printed = new("--site", site).out
    class_code = printed.split()[2]
    (link,) = re.findall(rf" ({re.escape(start)}{class_code}&mark=\w{{5}})\n", printed)
    expected = io.BytesIO()
    segno.make_qr(link, error="m").save(expected, kind="png", scale=24)
    assert (tmp_path / f"{class_code}.png").read_bytes() == expected.getvalue()


@pytest.mark.parametrize("start", ["?", "#", "?HJLMH#"])
def test_the_link_of_an_old_class_gives_only_the_site_and_its_language(new, start):
    old = "code=HJLMH&a=music&b=quiet&Seats=30&form=https://old.example/RESULTS&trial-run=1&language=zh-Hant"
    printed = new("--site", f"example.org/maze/{start}{old}").out
    assert re.search(
        rf" https://example.org/maze/\?language=zh-Hant&code={printed.split()[2]}&mark=\w{{5}}\n", printed
    )


@pytest.mark.parametrize(
    "site", ["", "./site", "/home/site", "C:\\site", "file:///site", "http://[", "my site"]
)
def test_a_folder_is_not_a_site(new, site):
    printed = new("--site", site, status=1)
    assert (printed.out, "is not a web address" in printed.err) == ("", True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--site", "http://example.org/"), "does not run at an http:// address"),
        (("--site", "HTTP://192.168.1.5:8000"), "does not run at an http:// address"),
        (("--trials", "41"), "2 to 40 trials"),
        (("--design", "insight", "--trials", "5"), "8 to 40 trials"),
        (("--design", "insight", "--size", "21"), "has a maze of its own"),
        (("--design", "fog", "--fog"), "leave out --fog"),
        (("--design", "transfer", "--groups", "a", "b"), "--groups names the conditions"),
        (("--same-maze", "HJLMH", "--trials", "6"), "leave out --trials"),
        (("--same-maze", "HJLMH", "JJLMV"), "these differ"),
        (("--same-maze", "HJLMO"), "has a wrong letter"),
        (("--groups", "same", "same"), "two different names"),
        (("--class-size", "-1"), "up to 999 seats"),
        (("--site", "example.org", "--form", "https://example.org/form"), "with RESULTS typed"),
    ],
)
def test_what_cannot_work_is_refused_and_writes_nothing(new, tmp_path, options, message):
    printed = new("--worksheet", *options, status=1)
    assert (printed.out, message in printed.err, list(tmp_path.iterdir())) == ("", True, [])


def test_two_groups_get_one_link_and_a_link_each(new):
    form = "https://example.org/form?a=1&entry=RESULTS"
    options = "--groups", "音樂 & 歌", "silence", "--trials", "5", "--class-size", "30", "--form", form
    links = re.findall(r"https://\S+", new("--site", "example.org", *options).out)
    fields = [parse_qs(urlsplit(link).query) for link in links]
    experiments = [code.parse(*each.pop("code")) for each in fields]
    assert len({each.pop("mark")[0] for each in fields}) == 1
    assert fields == [{"a": ["音樂 & 歌"], "b": ["silence"], "seats": ["30"], "form": [form]}] * 3
    assert [(each.design, each.trials, each.group) for each in experiments] == [
        ("groups", 5, group) for group in ("", "A", "B")
    ]
    assert len({each.class_code for each in experiments}) == 1


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
@pytest.mark.parametrize("design", ["learning", "fog", "groups", "transfer", "insight"])
def test_only_the_key_shows_the_maze(new, tmp_path, design, language):
    class_code = new("--quiet", "--worksheet", "--design", design, "--language", language).out.strip()
    sheet, key = (
        (tmp_path / f"{class_code}-{name}.html").read_text("utf-8") for name in ("worksheet", "key")
    )
    assert (sheet.count("<svg"), sheet.count('<svg class="graph"')) == (1, 1)
    assert key.count('<figure class="maze">') == (2 if design == "transfer" else 1)
    assert sheet.count("<li>") == key.count("<li>") == 4
    assert all(code.spaced(class_code) in page and f'lang="{language}"' in page for page in (sheet, key))


def test_the_key_says_which_seats_are_in_each_group_and_names_stay_text(new, tmp_path):
    class_code = new("--quiet", "--worksheet", "--groups", "<i>", "{b}", "--class-size", "7").out.strip()
    key = (tmp_path / f"{class_code}-key.html").read_text("utf-8")
    for own, name in zip(code.parse(class_code).groups(), ("<i>", "{b}"), strict=True):
        seats = [str(n) for n in range(1, 8) if code.parse(class_code).for_participant(n).code == own.code]
        assert f"{name} · {code.spaced(own.code)} · Seats: {', '.join(seats)} " in words(key)
    assert "<i>" not in key
