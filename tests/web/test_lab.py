"""A link with a class code, on a phone and on a shared laptop."""

import csv
import io
import json

from marblestick import cli
from support import playing
from support.browser import LAPTOP, PHONE

CODE = "JJLMV"
LINK = f"?code={CODE.lower()}"
AWKWARD_NAME = "=李\"'\\<b>🙂"

SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => { window.shared = [file.name, await file.text()]; };
"""

# As on iOS: no readings until the user has agreed, and the question can be put only within a tap.
ASKS_PERMISSION = """
window.answers = ["denied", "granted"];
let allowed = false;
addEventListener("deviceorientation", (event) => {
  window.sensed = event;
  if (!allowed) event.stopImmediatePropagation();
});
DeviceOrientationEvent.requestPermission = async () => {
  if (!["click", "submit"].includes(window.event?.type)) throw new DOMException("", "NotAllowedError");
  const answer = answers.shift();
  allowed = answer === "granted";
  return answer;
};
"""

FULL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); };"


def hand_in(tab):
    tab.page.click("#hand-in", force=True)
    rows = list(csv.DictReader(io.StringIO(tab.page.input_value("#csv"))))
    tab.page.keyboard.press("Escape")
    return rows


def set_off(tab):
    """Begin a trial, and leave the start cell."""
    tab.click("A")
    for key in ("Right", "Up", "Down"):
        tab.hold(f"Arrow{key}", 500)
    assert tab.eval("game.scene.run.time_ms")


def test_a_trial_by_tilt_is_shared_copied_downloaded_and_reported(device, tmp_path, capsys):
    tab = device(PHONE, SHARE_SHEET)(LINK)
    page = tab.page
    tab.join(f" {AWKWARD_NAME} ")
    assert playing.scene_name(tab) == "Briefing"
    assert tab.text("#student-name") == AWKWARD_NAME
    page.tap("#button-a", force=True)
    tab.run(300)
    tab.roll_to_goal("tilt")
    assert playing.scene_name(tab) == "Result"
    seconds = (tab.eval("steered.time_ms") + 5) // 10 / 100

    page.tap("#hand-in", force=True)
    assert tab.text("#results-summary") == "1 finished trial"
    with page.expect_download() as download:
        page.tap("#download", force=True)
    download.value.save_as(tmp_path / "trials.csv")
    text = (tmp_path / "trials.csv").read_bytes().decode()
    assert text.startswith("\ufeffrun,participant,")
    (row,) = csv.DictReader(io.StringIO(text[1:]))
    assert (row["participant"], row["maze"], row["input"]) == (f"'{AWKWARD_NAME}", CODE, "tilt")

    page.tap("#share", force=True)
    assert tab.wait_until("window.shared") == [
        f"trials-{CODE}-李-b.csv",
        text[1:],
    ]
    page.tap("#copy", force=True)
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == text[1:].splitlines()

    assert cli.main(["report", str(tmp_path / "trials.csv"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {"maze": CODE, "trial": 1, "n": 1, "median_seconds": seconds, "median_errors": int(row["errors"])}
    ]


def test_the_picture_fills_a_phone_and_the_ball_rolls_downhill_however_it_is_turned(device):
    tab = device(PHONE, ASKS_PERMISSION)(LINK)
    page = tab.page
    tab.join("7")
    tab.tilt_phone(15, 0)
    page.wait_for_selector("text=Tilt was not allowed")
    assert tab.pull() == (0, 0)
    page.tap("#use-tilt", force=True)

    # The picture's right is the phone's bottom end or its top end: in portrait, as in the last landscape.
    for angle, sign in (0, 1), (90, 1), (270, -1), (0, -1):
        tab.turn_phone(angle)
        tab.tilt_phone(20, 0)
        assert tab.pull() == (sign, 0)
        tab.tilt_phone(0, 20)
        assert tab.pull() == (0, -sign)

        picture, a, b = (page.locator(part).bounding_box() for part in ("#screen", "#button-a", "#button-b"))
        assert picture["width"] * picture["height"] > 0.8 * 360 * 740
        along, across = ("x", "y") if angle else ("y", "x")
        assert (a[along] > picture[along]) == (angle != 0 or sign > 0)  # A is beyond the picture's right end
        for button in a, b:
            assert min(button["width"], button["height"]) >= 44
            assert 0 <= button[along] <= 740 - 44 and 0 <= button[across] <= 360 - 44

        tab.touch((200, 200), (230, 200), (250, 200))  # a finger overrides the sensor
        assert tab.pull() == ((1, 0) if angle else (0, -sign))
        tab.touch()

    tab.tilt_phone(0, 0)
    page.tap("#button-a", force=True)
    tab.run(300)
    for x, y in (200, 150), (150, 200), (250, 200):
        tab.touch((200, 200), (x, y))
        tab.run(600)
        tab.touch()
    tab.tilt_phone(0, 10)  # the last word is the sensor's, but the finger did the work
    tab.run(200)
    tab.exec("game.playing.on_dim()")
    tab.run(500)
    assert [row["input"] for row in hand_in(tab)] == ["touch"]


def test_students_share_a_laptop_and_no_trial_number_is_used_twice(device):
    open_tab = device(LAPTOP)
    first = open_tab(LINK)
    first.join("Ann")
    first.click("A")
    first.roll_to_goal("keys")
    set_off(first)
    first.page.click("#hand-in", force=True)
    paused_ms = first.eval("game.scene.run.time_ms")
    first.run(5000)
    assert first.eval("game.scene.run.time_ms") == paused_ms
    first.page.keyboard.press("Escape")

    first.page.click("#student", force=True)
    first.page.click("#switch-student", force=True)
    first.page.wait_for_selector("#earlier button")
    first.join("Bob")
    set_off(first)
    first.exec("game.playing.on_dim()")
    first.run(500)
    (bob,) = hand_in(first)

    second = open_tab(LINK)
    second.join("ann")
    ann = hand_in(second)
    assert [(row["participant"], row["trial"], row["finished"], row["input"]) for row in [*ann, bob]] == [
        ("Ann", "1", "1", "keys"),
        ("Ann", "2", "0", "keys"),
        ("Bob", "1", "0", "keys"),
    ]
    assert ann[0]["run"] == ann[1]["run"] != bob["run"]
    assert first.page.is_hidden("#halted")

    set_off(first)
    second.page.reload()
    second.page.click("#earlier >> text=Bob", force=True)
    second.wait_for_game()
    first.page.wait_for_selector("text=playing in another tab")
    first.page.keyboard.press("Escape")
    stopped_us = first.eval("stick.clock.now_us")
    first.run(1000)
    assert first.eval("stick.clock.now_us") == stopped_us
    assert hand_in(second) == [bob]


def test_a_bad_code_can_be_typed_again_and_full_storage_is_owned_up_to(device):
    tab = device(LAPTOP, FULL_STORAGE)("?code=JJLMX")
    assert tab.page.wait_for_selector("#code-problem").inner_text().startswith("JJLMX has a wrong letter.")
    tab.page.fill("#bad-code input", CODE)
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_selector("#join")
    tab.page.keyboard.press("Escape")
    tab.page.fill("#name", "  ")
    tab.page.keyboard.press("Enter")
    tab.join("12")
    assert tab.text("#notice").startswith("This browser is not saving")
    set_off(tab)
    tab.exec("game.playing.on_dim()")
    tab.run(500)
    assert [row["participant"] for row in hand_in(tab)] == ["12"]
