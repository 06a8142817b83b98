"""The wording of the two Chinese catalogues, lesson guides and READMEs."""

# ruff: noqa: RUF001

import re
from pathlib import Path

import pytest

from marblestick.text import catalogue
from marblestick.text.marks import Text

ROOT = Path(__file__).parents[2]
TAGS = "zh-Hant", "zh-Hans"
HAN = "[\u4e00-\u9fff]"

# Each of these is easy to get wrong word for word.
EXACT = {
    Text("short path"): ("短路徑", "短路径"),
    Text("had a trial with no error"): ("至少有一次完全沒走錯的人數", "至少有一次完全没走错的人数"),
    Text("Transfer"): ("學習遷移", "学习迁移"),
    Text("Does it matter how much of the maze we see?"): (
        "視野大小會影響走迷宮嗎？",
        "视野大小会影响走迷宫吗？",
    ),
    Text("Did we learn a list of turns, or a map?"): (
        "我們是記住了轉彎順序，還是形成了認知地圖？",
        "我们是记住了转弯顺序，还是形成了认知地图？",
    ),
    Text("Your group:"): ("你的組別：", "你的组别："),
    Text("That was your last trial. Now hand in your results."): (
        "所有嘗試都做完了，請繳交你的結果。",
        "所有尝试都做完了，请提交你的结果。",
    ),
    Text("How fast do we learn a maze?"): ("我們多快能學會走迷宮？", "我们多快能学会走迷宫？"),
    Text("Roll the ball to the star"): ("把彈珠滾到星星處", "把弹珠滚到星星处"),
    Text("Errors"): ("走錯次數", "走错次数"),
    Text("Molehills", "level"): ("地鼠丘", "地鼠丘"),
    Text("Seat number"): ("座號", "学号"),
    Text("Participant {number}"): ("參與者 {number}", "参与者 {number}"),
}

# A pattern that must match nothing, and why.
BANNED = {
    "短路(?![徑径線线])": "a short circuit: write 短路徑",
    "[迴回]路": "an electric circuit: write 繞圈的路",
    "[近遠远]路障": "近路 is a short cut: write 近處路障",
    "(?<!學習)遷移|(?<!学习)迁移": "migration: write 學習遷移",
    "有[關关]卡[無无]法": "有關 is read as 'about'",
    "[學学]到了地[圖图]|心中有地[圖图]": "word for word: write 形成了認知地圖",
    "[滾滚]到星星(?![處处])": "no place word: write 滾到星星處",
    "[」”][組组]": "a group's name may end in 組 already",
    "錯誤次數|错误次数": "a second term for 走錯次數",
    "嘗試錯誤|尝试错误": "a second term for 試誤學習",
    "座位": "a chair: write 座號 or 学号",
    "被[試试]|受[試试]者": "jargon: write 參與者",
    "更新的|的更新": "an update: write 較新 for 'newer'",
    "[鼴鼹]": "too dense for the stick",
    f"{HAN}[,.;:?!](?!\\w)|[,;?!]{HAN}|{HAN}\\(|\\.\\.\\.": "Chinese takes full-width punctuation",
}

# Taiwan's word and the mainland's, each with the way that it would be written in the other's text.
REGIONAL = {
    "zh-Hant": "[“”]|設備|屏幕|文件|程序|軟件|網絡|鏈接|菜單|設置|數據|打印|粘貼|鼠標|二維碼|芯片|固件|"
    "傳感器|攝像頭|服務器|默認|信息|概率|學號|死胡同",
    "zh-Hans": "[「」]|装置|萤幕|档案|程式|软体|网路|连结|选单|资料|列印|滑鼠|QR 码|晶片|韧体|"
    "感测器|伺服器|预设|讯息|机率|座号|缴交|检定|信赖区间",
}


def guide(tag):
    return (ROOT / f"docs/lab-lesson.{tag}.md").read_text("utf-8")


def lines_with(pattern, tag):
    lines = [form for forms in catalogue.translations(tag).values() for form in forms]
    lines += guide(tag).splitlines() + (ROOT / f"README.{tag}.md").read_text("utf-8").splitlines()
    return [line for line in lines if re.search(pattern, line)]


@pytest.mark.parametrize("tag", TAGS)
def test_the_texts_that_are_easy_to_get_wrong(tag):
    wanted = {text: (both[TAGS.index(tag)],) for text, both in EXACT.items()}
    assert catalogue.translations(tag, EXACT) == wanted


@pytest.mark.parametrize("tag", TAGS)
def test_misleading_words_and_second_terms_stay_out(tag):
    assert {why: found for pattern, why in BANNED.items() if (found := lines_with(pattern, tag))} == {}


@pytest.mark.parametrize("tag", TAGS)
def test_each_chinese_keeps_to_its_own_words(tag):
    assert lines_with(REGIONAL[tag], tag) == []


@pytest.mark.parametrize("tag", TAGS)
def test_newer_is_never_read_as_update(tag):
    newer = [
        forms[0]
        for text, forms in catalogue.translations(tag).items()
        if re.search(r"newer|later Marblestick", text.english)
    ]
    assert newer
    assert [words for words in newer if not re.search("[較较]新", words)] == []


@pytest.mark.parametrize("tag", TAGS)
def test_no_text_is_a_copy_of_its_english(tag):
    copied = [
        text.english
        for text, forms in catalogue.translations(tag).items()
        if re.search("[a-z]{2}", re.sub(r"\{.*?\}", "", text.english)) and not re.search(HAN, forms[0])
    ]
    assert copied == ["Roboto"]


@pytest.mark.parametrize("tag", TAGS)
def test_the_guide_names_each_button_as_the_pages_do(tag):
    bold = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs/lab-lesson.md").read_text("utf-8"))
    buttons = catalogue.translations(tag, map(Text, bold)).values()
    assert buttons
    assert [label for (label,) in buttons if f"**{label}**" not in guide(tag)] == []
