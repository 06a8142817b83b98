"""The lesson guide, in the manual and on the site."""

import re
from statistics import median

import pytest

from marble.lab import code
from marblestick.report.lesson import Lesson
from marblestick.web import guide
from support.browser import PHONE

TEXTS = guide.texts()


def minutes(designs, size, trials=None, sharing=1):
    """Return the page's times for some mazes, among which are the shortest and the longest."""
    made = [
        code.make(number, size, design=each, trials=trials)
        for each in designs
        for number in range(0, code.MAZES, 24)
    ]
    return [Lesson(each.code).minutes(sharing) for each in made]


def test_its_times_are_those_of_the_teachers_page_and_fit_its_plan():
    rows = ["learning"], ["groups", "fog"], ["transfer"]
    times = [minutes(designs, size) for designs in rows for size in (39, 21)]
    table = [end(each) for each in times for end in (min, max)] + [max(minutes(["insight"], 39))]
    shared = [median(minutes(["learning"], 21, trials, sharing=5)) for trials in (4, 6)]
    assert list(TEXTS) == ["en", "zh-Hans", "zh-Hant"]
    for text in TEXTS.values():
        lesson, *stated = map(int, re.findall(r"(\d+)(?= (?:(?:to|到) \d+ )?(?:minutes|分[鐘钟]))", text))
        assert stated[:-2] == table and stated[-2:] == pytest.approx(shared, rel=0.1)
        steps = [(int(start), int(end)) for start, end in re.findall(r"\| (\d+)\u2013(\d+) \|", text)]
        assert max(end - start for start, end in steps) >= max(table) and steps[-1][1] == lesson


def test_the_simplified_guide_is_for_the_mainland():
    assert "微信" in TEXTS["zh-Hans"] and "中国大陆" in TEXTS["zh-Hans"] and "LINE" not in TEXTS["zh-Hans"]


def test_the_page_has_every_heading_and_no_link_that_the_site_lacks():
    for text in TEXTS.values():
        html = guide.render(text)
        assert len(re.findall("<h[123]>", html)) == len(re.findall("^#", text, re.MULTILINE)) == 13
        assert re.findall('href="(.*?)"', html) == ["{site}/teacher/"] and "**" not in html


def test_a_phone_shows_one_language_at_its_own_width(device):
    tab = device(PHONE)("guide/?language=zh-Hans")
    tab.wait_until("document.querySelector('.shown')")
    assert "微信" in tab.text("main") and "Insight" not in tab.text("main")
    tab.page.select_option("#language", "en")
    tab.wait_until("document.querySelector('.shown').lang == 'en'")
    assert "Read the answer" in tab.text("main") and "微信" not in tab.text("main")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
