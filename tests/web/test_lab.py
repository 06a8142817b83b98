"""A link with a class code, on a phone and on a shared laptop."""

import csv
import io
import json
from urllib.parse import parse_qs, quote, urlsplit

from marble.lab import code
from marble.lab.experiment import NAMED_GROUPS
from marblestick import cli
from support import probe
from support.browser import LAPTOP, PHONE, QR_READER, trials_in

CODE = "JJLMV"
LINK = f"?code={CODE.lower()}"
AWKWARD_NAME = "=李\"'\\<b>🙂"

FORM = "https://forms.example/f?name=x&entry.1=RESULTS"

# As inside a chat app: the page may share, but it is refused the clipboard.
CHAT_APP = """
navigator.share = async ({ text }) => { window.shared = text; };
navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
"""

READ_QR = """() => {
  const pen = new OffscreenCanvas(400, 400).getContext("2d");
  pen.drawImage(document.getElementById("qr"), 0, 0, 400, 400);
  return jsQR(pen.getImageData(0, 0, 400, 400).data, 400, 400).data;
}"""

# Six long trials, with routes that are as hard to pack as any.
WANDERINGS = """
import random
from marble.lab import pages, routes
from marble.lab.trial import Trial
def wander(number):
    cells = [5000]
    for _ in range(400):
        cells.append(cells[-1] + random.choice([2, -2, 78, -78]))
    measures = (95000, 9, 401, 40, 1, "tilt", "", 0, "")
    return Trial("run-0123456789ab", "7", "JJLMV", number, *measures, routes.of_cells(cells))
wanderings = [wander(number) for number in range(1, 7)]
pages.trials = lambda files: wanderings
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

# A full page's rows move to another file, for which the browser's real quota has no room at first.
MOVE_ROWS = """async () => {
  const { Store } = await import(new URL("store.js", document.querySelector("script[src]").src));
  const store = new Store({ code: "other", name: "Ann" });
  store.write({ open: "rows" });
  let filler = "";
  for (let size = 1 << 23; size; size >>= 1) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
  const whenFull = [store.write({ open: "", filed: "rows" }), store.read()];
  localStorage.removeItem("filler");
  return [whenFull, [store.write({}), store.read()]];
}"""


def test_a_trial_by_tilt_is_handed_in_every_way_and_reported(device, tmp_path, capsys):
    tab = device(PHONE, CHAT_APP)(f"{LINK}&form={quote(FORM)}")
    page = tab.page
    tab.join(f" {AWKWARD_NAME} ")
    assert probe.scene_name(tab) == "Briefing"
    assert tab.text("#student-name") == AWKWARD_NAME
    assert tab.hand_in() == []
    tab.turn_phone(90)
    page.touchscreen.tap(*tab.place_of_hint("A"))
    tab.run(300)
    tab.roll_to_goal("tilt")
    assert probe.scene_name(tab) == "Result"

    page.tap("#hand-in", force=True)
    assert tab.text("#results-summary") == "1 finished trial"
    line = page.input_value("#line")
    (trial,) = trials_in(line)
    assert (trial.participant, trial.maze, trial.input) == (AWKWARD_NAME, CODE, "tilt")
    page.evaluate(f"() => {{ {QR_READER.read('dist/jsQR.js').decode()} }}")
    assert line == f"{AWKWARD_NAME[1:]} {page.evaluate(READ_QR)}"  # A form would take = for a formula.
    page.tap("#share", force=True)
    assert tab.wait_until("window.shared") == line
    page.tap("#copy", force=True)
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()") == line
    assert tab.text("#form-note").endswith(" forms.example.")
    assert parse_qs(urlsplit(page.get_attribute("#open-form", "href")).query) == {
        "name": ["x"],
        "entry.1": [line],
    }

    with page.expect_download() as download:
        page.tap("#download", force=True)
    assert f"trials-{CODE}-李-b.csv" in tab.text("#results-note")
    download.value.save_as(tmp_path / "trials.csv")
    text = (tmp_path / "trials.csv").read_bytes().decode()
    assert text.startswith("\ufeffrun,participant,")
    (row,) = csv.DictReader(io.StringIO(text[1:]))
    assert row["participant"] == f"'{AWKWARD_NAME}"

    (tmp_path / "chat.txt").write_text(f"Here is mine: {line}\n", encoding="utf-8")
    seconds = (trial.time_ms + 5) // 10 / 100
    for name in "trials.csv", "chat.txt":
        assert cli.main(["report", str(tmp_path / name), "--json"]) == 0
        assert json.loads(capsys.readouterr().out) == [
            {"maze": CODE, "trial": 1, "n": 1, "median_seconds": seconds, "median_errors": trial.errors}
        ]


def test_the_picture_fills_a_phone_and_the_ball_rolls_downhill_however_it_is_turned(device):
    tab = device(PHONE, ASKS_PERMISSION)(LINK)
    page = tab.page
    tab.join("7")
    tab.tilt_phone(15, 0)
    page.wait_for_selector("text=Tilt was not allowed")
    assert tab.pull() == (0, 0)
    page.tap("#use-tilt", force=True)
    page.wait_for_selector("text=Tilt was not allowed", state="detached")
    tab.let_notices_pass()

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
    picture = page.locator("#screen").bounding_box()  # Its bottom edge, with "A start", is now on the right.
    page.touchscreen.tap(picture["x"] + 0.94 * picture["width"], picture["y"] + 0.68 * picture["height"])
    tab.run(600, 50)
    assert probe.scene_name(tab) == "TrialScreen"
    for x, y in (200, 150), (150, 200), (250, 200):
        tab.touch((200, 200), (x, y))
        tab.run(300)
        tab.touch()
        tab.tilt_phone(10, x // 25)  # The phone is not held quite flat while the finger pauses.
        tab.run(600, 50)
        assert tab.pull() == (0, 0)
    assert [trial.input for trial in tab.hand_in()] == ["touch"]
    tab.run(100)
    assert tab.pull() != (0, 0)

    page.tap("#use-tilt", force=True)
    page.reload()
    tab.join("7")
    tab.tilt_phone(20, 0)
    assert (tab.text("#tilt-state"), tab.pull()) == ("Tilt off", (0, 0))
    assert page.evaluate("answers.length") == 2  # Nothing has asked for the sensor.


def test_in_lab_the_picture_fills_a_laptop_or_a_tablet_upright(device):
    for kind, windows in {LAPTOP: [(1366, 650), (1024, 700)], PHONE: [(820, 1106), (1180, 746)]}.items():
        tab = device(kind)(f"{LINK}&trial-run")
        tab.wait_for_game()
        if kind == PHONE:
            tab.let_notices_pass()
        for width, height in windows:
            tab.page.set_viewport_size({"width": width, "height": height})
            picture = tab.page.locator("#screen").bounding_box()
            assert picture["width"] > picture["height"]
            assert max(picture["width"] / width, picture["height"] / height) > 0.95
        assert tab.page.is_hidden(".back")

    tab.set_off()  # A teacher's trial run is never counted.
    tab.set_hidden(True)
    assert not tab.eval("game.playing.lab.hands_in")
    assert tab.page.is_hidden("#hand-in") and tab.page.evaluate("localStorage.length") == 0


def test_students_share_a_laptop_and_every_attempt_is_kept_with_its_real_time(device):
    open_tab = device(LAPTOP)
    first = open_tab(f"{LINK}&form=javascript:RESULTS")
    first.join("Ann")
    first.click("A")
    first.roll_to_goal("keys")
    first.set_off()
    before_ms = probe.time_ms(first)
    first.run(1500, 150)
    first.run(2000, 2000)
    stalled_ms = probe.time_ms(first)
    assert abs(stalled_ms - before_ms - 3500) <= 30
    first.page.click("#hand-in", force=True)
    first.run(5000, 100)
    first.page.keyboard.press("Escape")
    first.run(100)
    assert 0 < probe.time_ms(first) - stalled_ms <= 110

    first.page.click("#student", force=True)
    first.page.click("#switch-student", force=True)
    first.page.wait_for_selector("#earlier button")
    first.join("Bob")
    first.set_off()
    (bob,) = first.hand_in()
    assert first.page.get_attribute("#open-form", "href") is None

    second = open_tab(LINK)
    second.join("ann")
    ann = second.hand_in()
    assert [(trial.participant, trial.trial, trial.finished, trial.input) for trial in [*ann, bob]] == [
        ("Ann", 1, 1, "keys"),
        ("Ann", 2, 0, "keys"),
        ("Bob", 1, 0, "keys"),
    ]
    assert ann[0].run == ann[1].run != bob.run and ann[1].time_ms > stalled_ms
    assert first.page.is_hidden("#halted")

    first.set_off()
    second.page.reload()
    second.page.click("#earlier >> text=Bob", force=True)
    second.wait_for_game()
    first.page.wait_for_selector("text=playing in another tab")
    first.page.keyboard.press("Escape")
    stopped_us = first.eval("stick.clock.now_us")
    first.run(1000)
    assert first.eval("stick.clock.now_us") == stopped_us
    earlier, cut = second.hand_in()
    assert earlier == bob and cut.interrupted and (cut.run, cut.trial) == (bob.run, 1)
    assert second.page.evaluate(MOVE_ROWS) == [
        [False, {"open": "rows"}],
        [True, {"open": "", "filed": "rows"}],
    ]


def test_a_trial_that_never_set_off_leaves_no_row_for_a_second_tab(device):
    open_tab = device(LAPTOP)
    first = open_tab(LINK)
    first.join("7")
    first.click("A")
    first.run(1500, 50)
    assert probe.scene_name(first) == "TrialScreen"
    first.set_hidden(True)
    second = open_tab(LINK)
    second.join("7")
    assert second.hand_in() == []


def test_a_small_phone_shows_the_group_what_is_no_experiment_and_the_whole_qr_code(device):
    names = {"A": "Listen to music", "B": "Listen to nothing"}
    experiment = code.make(5, design=NAMED_GROUPS)
    tab = device(PHONE)(f"?code={experiment.code}&a={names['A']}&b={names['B']}&form={quote(FORM)}")
    page = tab.page
    tab.resize(320, 454)
    tab.join("7")
    page.wait_for_selector("#notice >> text=like a tray")
    assert tab.text("#group-name") == names[experiment.for_participant("7").group]
    assert tab.layout_faults() == [] and page.locator("[rel=manifest]").count() == 0
    assert not any(map(page.is_visible, ["#modes", "#show-modes", "#menu", "#teacher", "#not-lab"]))

    probe.jump_to(tab, "classic")
    assert "not the experiment" in tab.text("#messages") and tab.layout_faults() == []
    tab.tap("#back-to-lab")
    tab.tilt_phone(30, 0)
    tab.run(200)
    assert page.is_hidden("#not-lab")
    tab.click("A")
    assert probe.scene_name(tab) == "SpiritLevel"
    tab.tap("#hand-in")
    assert page.is_hidden("#stop") and tab.text("#results-summary") == "No trials yet"
    tab.tap("#results button.last")

    tab.exec(WANDERINGS)
    tab.tap("#hand-in")
    line = page.input_value("#line")
    trials = trials_in(line)
    assert len(trials) == 6 and trials[0].route and trials[-1].route and len(line) > 700
    assert tab.scan_qr_code() == line.split()[-1]
    left, top, right, bottom = tab.box("#qr")
    assert right - left >= 270 and top >= 0 and bottom <= 454


def test_with_full_storage_a_student_is_told_to_hand_in_before_switching(device):
    tab = device(LAPTOP, FULL_STORAGE)(LINK)
    page = tab.page
    tab.join("12")
    assert tab.text("#notice").startswith("This browser is not saving")
    tab.set_off()
    assert page.is_visible("#not-saved")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    page.click("#student", force=True)
    assert page.is_hidden("#switch") and tab.text("#unsaved h2") == "Hand in first"
    page.click("#unsaved .primary", force=True)
    (trial,) = trials_in(page.input_value("#line"))
    assert trial.participant == "12" and trial.time_ms
