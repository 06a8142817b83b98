"""The way into a class: links, codes and names as people type them, in each language."""

from urllib.parse import quote

from marble.lab import code
from marble.lab.experiment import NAMED_GROUPS
from support import probe
from support.browser import LAPTOP

MARKS = ["bbbcg", "bbbdm"]

READ_LINKS = """async (queries) => {
  const module = new URL("link.js", document.querySelector("script[type=module]").src);
  const found = [];
  for (const [index, query] of queries.entries()) {
    history.replaceState(null, "", location.pathname + query);
    const { link } = await import(`${module}?${index}-${queries.length}`);
    found.push(link.isForClass && link.codes);
  }
  return found;
}"""

# Safari sends the Enter that ends a composition after its end, with this key code.
COMPOSING_ENTER = """(marks) => document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true, ...marks }))"""


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in text)


def test_no_mistyped_link_opens_classic_and_a_code_can_be_typed_at_the_bare_address(device):
    open_tab = device(LAPTOP)
    tab = open_tab("?utm_source=chat&fbclid=x")
    page = tab.page
    tab.wait_for_game()
    assert probe.scene_name(tab) == "Classic"
    assert page.is_hidden("[data-page='install/']")  # This site has no such page.
    mistyped = ["?Code=JJLMV", "?cod=JJLMV", "?JJLMV", "#JJLMV", "?code%3DJJLMV", "?fbclid=x&amp;code=JJLMV"]
    mistyped += ["?code=JJLMV.", "?code=JJLMV。", "?JJLMV.", "?code=JJLMV&trial-run."]
    assert page.evaluate(READ_LINKS, mistyped) == [["JJLMV"]] * len(mistyped)
    assert page.evaluate(READ_LINKS, ["?seats=30", "?Language=en", "?play=lab"]) == [[], False, False]

    page.click("#ask-code", force=True)
    tab.submit("#code", "JJL")
    assert "five or nine letters" in tab.text("#code-problem")
    tab.submit("#code", "JJLMO")
    assert "One letter" in tab.text("#code-problem")
    tab.submit("#code", full_width("jjl-mv"))
    page.wait_for_url("**/?*code=JJLMV")

    tab = open_tab("?seats=30&Language=zh-Hant。")
    page = tab.page
    page.wait_for_selector("#just-play")
    assert page.get_attribute("html", "lang") == "zh-Hant"
    page.select_option("#language", "en")
    tab.wait_until("document.documentElement.lang == 'en'")
    page.reload()
    tab.submit("#code", f"JJLMV-{MARKS[0][:-1]}x")
    assert "after the dash" in tab.text("#code-problem")
    tab.submit("#code", f"JJL MV-{MARKS[0].upper()}")
    page.wait_for_url(f"**/?language=en&seats=30&code=JJLMV&mark={MARKS[0]}")

    page.goto(page.url.partition("?")[0] + "?cod=JJLMX")
    assert "One letter" in page.wait_for_selector("#code-problem:not(:empty)").inner_text()


def test_a_seat_is_one_student_however_it_is_typed_and_a_bad_name_gets_a_message(device):
    tab = device(LAPTOP)("?JJLMV")
    page = tab.page
    page.wait_for_selector("#join")
    assert page.evaluate("[...document.querySelectorAll('[data-page]')].every((link) => link.hidden)")
    refused = {
        "  ": "Type your seat",
        "\u200b": "Type your seat",
        "x" * 59: "That is too long. Type at most 40",
    }
    for typed, message in refused.items():
        tab.submit("#name", typed)
        assert tab.text("#name-note").startswith(message)
    assert [
        page.evaluate(COMPOSING_ENTER, marks) for marks in ({"isComposing": True}, {"keyCode": 229}, {})
    ] == [
        False,
        False,
        True,
    ]
    page.keyboard.press("Escape")
    tab.join("03")
    tab.set_off()
    page.reload()
    tab.join(full_width("3"))
    tab.set_off()
    first, second = tab.hand_in()
    assert (first.participant, first.run) == (second.participant, second.run) and first.participant == "3"


def test_a_student_who_comes_back_is_the_same_one_or_is_asked_and_two_classes_stay_apart(device):
    tab = device(LAPTOP)(f"?JJLMV-{MARKS[0]}")
    page, home = tab.page, tab.page.url.partition("?")[0]

    def attempts_of(query, name, answer=None):
        page.goto(home + query)
        tab.submit("#name", name)
        if answer:
            assert "before?" in tab.text("#name-note")
            page.click(f"#answers >> text={answer}", force=True)
        tab.wait_for_game()
        return [(trial.participant, trial.class_mark) for trial in tab.hand_in()]

    first, other = (f"?code=JJLMV&mark={mark}" for mark in MARKS)
    tab.join("7 王小明")
    tab.set_off()
    assert attempts_of(first, "7") == attempts_of(first, "7王小明") == [("7 王小明", MARKS[0])]
    assert (
        attempts_of(first, "王小明", "Yes") == attempts_of("?JJLMV", "7", "Yes") == [("7 王小明", MARKS[0])]
    )
    assert attempts_of(first, "7 Bo", "No") == attempts_of(other, "7") == []
    tab.set_off()
    assert attempts_of(other, "7 B", "No") == []


def test_one_link_deals_seats_into_named_groups_and_the_page_and_the_game_share_a_language(device):
    experiment = code.make(5, size=code.SIZES[0], design=NAMED_GROUPS, trials=2)
    names = {"A": "<i>音樂", "B": "安靜"}
    in_taiwan = "Object.defineProperty(navigator, 'languages', { value: ['zh-TW', 'en'] });"
    tab = device(LAPTOP, in_taiwan)(f"?code={experiment.code}&a={quote(names['A'])}&b={names['B']}&seats=30")
    page = tab.page
    tab.submit("#name", "龔曉鶯")
    assert tab.text("#name-note").startswith("請輸入座號")
    page.fill("#name", "31 龔曉鶯")
    page.dblclick("#join .primary", force=True)
    assert "1 到 30" in tab.text("#name-note")
    page.click("#answers button", force=True)
    tab.wait_for_game()
    mine = experiment.for_participant("31")
    assert (tab.text("#student-name"), tab.text("#group-name")) == ("31 龔曉鶯", names[mine.group])
    assert probe.save(tab, "language") == "zh-Hant"
    tab.exec("from marble.text import glyphs, tr")
    assert tab.eval("tr('Settings')") == "設定"
    assert all(tab.eval(f"glyphs.find({ord(character)}) is not None") for character in "龔曉鶯")

    traditional = tab.screen()
    page.select_option("#language", "zh-Hans", force=True)
    tab.wait_until("""async () => (await gameStick()).eval("tr('Settings')") == '设置'""")
    tab.run(100)
    assert tab.text("#hand-in") == "提交" and tab.screen() != traditional
    probe.change(tab, language="en")  # as the stick's Settings does
    tab.run(100)
    tab.wait_until("document.documentElement.lang == 'en'")
    assert tab.text("#hand-in") == "Hand in"
    assert tab.text("#group") == f"Your group: {names[mine.group]}"

    for _ in range(2):
        assert "due" not in page.get_attribute("#hand-in", "class")
        tab.click("A")
        tab.roll_to_goal("keys")
    assert tab.text("#notice").startswith("That was your last trial")
    assert [(trial.maze, trial.finished) for trial in tab.hand_in()] == [(mine.code, 1)] * 2
