"""The teacher's page in real browsers. Python takes seconds to start there, so the tests share one page."""

import base64
import io
import shutil
import zipfile

import pytest
import segno
from PIL import Image

from bench import chromium
from marble.lab import code, columns, pages
from marblestick import cli
from support import engines, reporting, web_serial
from support.browser import PHONE, trials_in
from support.fake_stick import FakeStick
from support.teaching import Teacher, lines_of, trials_of

MARKUP = "<img src=x onerror=a()>"
FORM = "https://forms.example/f?entry.1=RESULTS"
# Optimising all of Python that a short test touches takes V8 longer than the test takes.
OPTIMISE_LATER = "--js-flags=--wasm-tiering-budget=500000000"

# Every run gets the same mazes. A browser whose storage is full lets a write begin, and then aborts it.
WATCH = """
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...values) {
  const { transaction } = this;
  if (window.isFull && !transaction.isDoomed) queueMicrotask(() => transaction.abort());
  transaction.isDoomed = window.isFull;
  return put.apply(this, values);
};
const getRandomValues = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (some) => (some instanceof Uint16Array ? some.fill(5) : getRandomValues(some));
window.beeps = [];
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function () { beeps.push(this.frequency.value); start.call(this); };
navigator.storage.persist = async () => { window.isLasting = true; };
window.print = () => { window.printed = document.getElementById("paper").textContent; };
"""
COMPOSING_ENTER = """(selector) => document.querySelector(selector).dispatchEvent(
  new KeyboardEvent("keydown", { key: "Enter", isComposing: true, bubbles: true, cancelable: true }))"""
PASTE_PICTURE = """(bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
# An iPad sends no event when a button is tapped while a field has the focus.
TYPE_AND_TAP = """([fields, id]) => {
  for (const [name, value] of Object.entries(fields)) document.querySelector(`[name=${name}]`).value = value;
  window.printed = null;
  document.getElementById(id).click();
}"""
PLANT_OLD_CLASSES = """async ([old, chat]) => {
  for (let made = 1; made <= 11; made++) await plant(`old${made}`, { ...old, id: `old${made}`, made });
  const data = new TextEncoder().encode(chat);
  await plant("old1/a", { id: "a", name: "Text", language: "en", added: 1, data });
}"""
TEXT_OF = "(html) => new DOMParser().parseFromString(html, 'text/html').querySelector('section').textContent"


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """Return the file that Chromium's fake camera shows. It is read each time that the camera opens."""
    path = tmp_path_factory.mktemp("camera") / "film.y4m"
    hold_up(path, qr_code("nothing"))
    return path


@pytest.fixture(scope="module")
def classroom(running_chromium, film, host):
    """Open the page, and collect its errors and its requests outside the site."""
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    options = {"executable_path": chromium.program(), "args": [*chromium.FLAGS, *camera, OPTIMISE_LATER]}
    home, faults = f"{host}class/7b/", []
    with running_chromium.browser_type.launch(**options) as own:
        page = own.new_context(viewport={"width": 1024, "height": 600}).new_page()
        page.context.on("request", lambda asked: home in asked.url or faults.append(asked.url))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.add_init_script(WATCH)
        page.goto(f"{home}teacher/")
        yield Teacher(page), faults


@pytest.fixture
def teacher(classroom):
    """Open the form for a new class."""
    teacher, faults = classroom
    teacher.page.click("#open-library")
    teacher.page.click("#new-class")
    teacher.wait_for("#make")
    teacher.page.click("label:has([value=learning])")
    yield teacher
    assert not faults


def qr_code(text):
    picture = io.BytesIO()
    segno.make_qr(text).save(picture, kind="png")
    return Image.open(picture)


def hold_up(film, picture):
    """Show the camera a picture, small and aslant, in poor light."""
    frame = Image.new("L", (640, 480), 90)
    shown = (
        picture.convert("L").resize((330, 330), Image.Resampling.NEAREST).point(lambda grey: 50 + grey // 2)
    )
    frame.paste(shown.rotate(9, Image.Resampling.BILINEAR, expand=True, fillcolor=90), (120, 50))
    film.write_bytes(
        b"YUV4MPEG2 W640 H480 F5:1 Ip A1:1 C420jpeg\nFRAME\n" + frame.tobytes() + b"\x80" * 153600
    )


def scan(teacher, film, picture, headline):
    hold_up(film, picture)
    teacher.page.click("#start-camera")
    news = teacher.wait_for("#news", headline)
    teacher.page.click("#stop-camera")
    return news


def run_a_trial(phone):
    """Run a trial by tilt, tap Hand in, and return the line that is shown."""
    if phone.page.is_visible("#results"):
        phone.page.keyboard.press("Escape")
    phone.page.touchscreen.tap(*phone.place_of_hint("A"))
    phone.run(300)
    phone.roll_to_goal("tilt")
    phone.page.tap("#hand-in", force=True)
    return phone.page.input_value("#line")


def join(open_tab, link, name):
    phone = open_tab("?" + link.partition("?")[2])
    phone.join(name)
    phone.turn_phone(90)
    return phone


def test_a_whole_lesson_gives_the_figures_of_the_command(teacher, device, film, tmp_path):
    page = teacher.page
    page.click("label:has([value=groups])")
    page.select_option("[name=trials]", "2")
    page.select_option("[name=maze-kind]", "21 prim")
    for name, value in {"title": "7B", "seats": "\uff11\uff12", "a": "<b>music", "b": "安靜"}.items():
        page.fill(f"[name={name}]", value)
    teacher.wait_for("#settings", "21\u00d721 maze with short dead ends · 2 trials")
    assert page.is_visible("#figures svg") and "trial-run" in page.get_attribute("#tries a", "href")
    assert not page.evaluate(COMPOSING_ENTER, "[name=b]")
    class_code = teacher.make_class()
    assert not page.is_visible("#figures svg")
    page.click("#print-worksheet")
    assert "“<b>music”" in teacher.wait_until("window.printed") and not page.query_selector("#paper .maze")
    page.fill("[name=form]", FORM)
    page.click("#project")
    assert code.spaced(class_code) in teacher.wait_for("#projector", "Group B: 安靜")
    assert "forms.example" in page.input_value("#link")
    assert page.locator("#projector svg").count() == 1  # the QR code
    page.keyboard.press("Escape")

    phones, lines = [], []
    for name in ("1 王小明", f"2 {MARKUP}"):
        phones.append(join(device(PHONE), page.input_value("#link"), name))
        lines.append([run_a_trial(phones[-1]) for _ in range(2)])
    (_, first), (second_half_done, second) = lines
    assert {phone.text("#group-name") for phone in phones} == {"<b>music", "安靜"}
    assert phones[0].page.get_attribute("#open-form", "href").startswith(FORM.replace("RESULTS", "1%20"))

    teacher.turn_to("collect")
    page.context.grant_permissions(["camera"])
    shown = phones[0].page.evaluate("document.getElementById('qr').toDataURL()").partition(",")[2]
    scan(teacher, film, Image.open(io.BytesIO(base64.b64decode(shown))), "1 王小明")
    assert page.evaluate("beeps.splice(0)") == [1320]
    teacher.paste(f"10:31 Ann: {first}\n10:32 Bo: {second_half_done[:70]}\n{second_half_done[70:]}")
    assert teacher.wait_for("#news.good", MARKUP) == f"2 {MARKUP}"
    assert teacher.seats()[1] == f"begun 2 1/2 {MARKUP}"
    with phones[1].page.expect_download() as coming:
        phones[1].page.tap("#download", force=True)
    others = lines_of(class_code, [f"{seat} Student" for seat in range(3, 12)])
    export = reporting.as_xlsx([["Timestamp", "Results"], *(["2027/1/2", line] for line in others)])
    files = [
        shutil.copy(coming.value.path(), tmp_path / "2.csv"),
        reporting.save(tmp_path / "form.xlsx", export),
    ]
    page.set_input_files("#files", files)
    teacher.wait_for("#count", "11 of 12")
    assert teacher.seats()[:2] == ["complete 1 2/2 王小明", f"complete 2 2/2 {MARKUP}"]
    assert teacher.text("#missing") == "Missing: 12"

    teacher.turn_to("discuss")
    assert "王小明" not in teacher.report("11 students") and "王小明".encode() not in teacher.download(
        "#save-html"
    )
    page.click("#names")
    teacher.report(MARKUP)
    assert not page.frame_locator("#report").locator("img, details[open] .maze").count()
    files.append(reporting.save(tmp_path / "chat.txt", f"{first}\n{second}"))
    options = ["--groups", "<b>music", "安靜", "--class-size", "12", "--classes", "7B", "--language", "en"]
    for kind in ("html", "csv"):
        assert cli.main(["report", *map(str, files), *options, "--out", str(tmp_path / f"out.{kind}")]) == 0
        assert teacher.download(f"#save-{kind}") == (tmp_path / f"out.{kind}").read_bytes()
    expected = page.evaluate(TEXT_OF, (tmp_path / "out.html").read_text("utf-8"))
    page.evaluate("window.printed = null")
    page.click("#print-report")
    assert expected in teacher.report() and expected in teacher.wait_until("printed")
    workbook, rows = teacher.download("#save-xlsx"), (tmp_path / "out.csv").read_bytes()
    assert reporting.values(reporting.results_of(workbook)) == reporting.values(reporting.results_of(rows))

    teacher.turn_to("collect")
    assert "王小明" not in page.text_content("#paper")
    teacher.turn_to("discuss")
    page.select_option("#language", "zh-Hant")
    assert "王小明" not in teacher.report("信賴區間") and teacher.text("#names") == "顯示姓名"
    page.select_option("#language", "en")


def test_what_cannot_be_counted_gets_a_message(teacher, film):
    page = teacher.page
    page.fill("[name=seats]", "thirty")
    page.click("#make")
    teacher.wait_for("#details-problem", "as a number")
    page.fill("[name=seats]", "")
    class_code = teacher.make_class()
    teacher.turn_to("collect")
    page.context.clear_permissions()
    page.click("#start-camera")
    teacher.wait_for("#news.bad", "Allow the camera")
    page.context.grant_permissions(["camera"])
    scan(teacher, film, qr_code("https://example.org/menu"), "This QR code holds no results")
    other = code.make(1, trials=3).code
    (stranger,), (ann,) = lines_of(other, ["Bo"], seed=2), lines_of(class_code, ["Ann"])
    assert "Not counted" in scan(teacher, film, qr_code(stranger.split()[-1]), f"another class code, {other}")
    assert page.evaluate("beeps.splice(0)") == [220, 220]

    page.fill("#pasted", "hello\nMARBLE1")
    page.keyboard.press("Enter")
    teacher.wait_for("#news.bad", "line 2")
    assert page.input_value("#pasted").startswith("hello") and not teacher.seats()
    teacher.paste(ann[:-1])
    teacher.wait_for("#left-out", "code of Ann is damaged")
    page.fill("#pasted", ann)
    page.evaluate(COMPOSING_ENTER, "#pasted")
    teacher.paste(ann)
    teacher.wait_for("#news.good", "Ann")
    teacher.paste(ann.lower())
    teacher.wait_for("#news.same", "Already here: Ann")
    assert teacher.text("#left-out span") == f"Bo played another class code, {other}"
    page.click("#register summary")
    assert page.locator("#sources li").count() == 3
    page.click("#sources li:has-text('Bo') button")
    page.click("#sure-yes")
    page.wait_for_selector("#left-out", state="hidden")
    assert teacher.seats() == ["complete  6/6 Ann"]

    page.fill("#pasted", ann)
    page.click("#open-library")
    page.click("#new-class")
    teacher.make_class()
    teacher.turn_to("collect")
    assert not page.input_value("#pasted")


def test_folders_zips_pictures_and_drops_are_read(teacher, tmp_path):
    lines = lines_of(teacher.make_class(), ["1", "2", "3", "4", "5"], trials=1)
    reporting.save(tmp_path / ".hidden", "not results")
    reporting.save(tmp_path / "more" / "1.txt", lines[0])
    qr_code(lines[1].split()[-1]).resize((400, 400), Image.Resampling.NEAREST).save(tmp_path / "2.png")
    with zipfile.ZipFile(tmp_path / "3.zip", "w") as archive:
        archive.writestr("3.txt", lines[2])
    drop = {"x": 900, "y": 400, "data": {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}}
    for kind in ("dragEnter", "dragOver", "drop"):
        teacher.devtools.send("Input.dispatchDragEvent", drop | {"type": kind})
    assert sorted(teacher.wait_for("#news.good").split(", ")) == ["No. 1", "No. 2", "No. 3"]
    reporting.save(tmp_path / "4.txt", lines[3])
    reporting.save(tmp_path / "notes.txt", "not results")
    teacher.page.set_input_files("#folder", tmp_path)
    news = teacher.wait_for("#news.good", "notes.txt")
    assert news.splitlines() == ["No. 4", f"{tmp_path.name}/notes.txt: it holds no Lab trials"]
    screenshot = io.BytesIO()
    picture = qr_code(lines[4].split()[-1])
    picture.resize((4 * picture.width, 4 * picture.height)).save(screenshot, "png")
    teacher.page.evaluate(PASTE_PICTURE, list(screenshot.getvalue()))
    teacher.wait_for("#news.good", "No. 5")


def test_what_she_typed_is_used_and_the_projector_has_a_short_address(teacher, device):
    page, class_code = teacher.page, code.make(77, design="groups", size=21).code
    page.fill("[name=title]", "A class with a very long name, " * 2)
    page.fill("[name=seats]", "30")
    page.click("#have-code")
    page.fill("#known-code", class_code)
    page.keyboard.press("Enter")
    teacher.wait_for("#code", code.spaced(class_code))
    assert "very long" in teacher.text("#class-title") and "seats=30" in page.input_value("#link")
    page.evaluate(TYPE_AND_TAP, [{"a": "聽古典音樂", "form": "forms.example"}, "print-worksheet"])
    assert "聽古典音樂" in teacher.wait_until("printed") and "RESULTS" in teacher.text("#details-problem")

    page.set_viewport_size({"width": 1366, "height": 650})
    page.evaluate(TYPE_AND_TAP, [{"form": FORM + "&x=" * 60}, "project"])
    assert "Group A: 聽古典音樂" in teacher.wait_for("#projector", "seat number")
    qr, words, buttons = (
        page.locator(f"#projected > {it}").bounding_box()
        for it in (":first-child", "#projector-words", "form")
    )
    assert qr["x"] + qr["width"] <= buttons["x"] and words["y"] >= 0 and qr["y"] >= 0
    assert words["y"] + words["height"] <= buttons["y"] <= 650 - buttons["height"]
    typed = teacher.text("#projector-link b")
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 1024, "height": 600})
    assert len(typed) == 16
    phone = join(device(PHONE), typed.lower(), "1")
    (trial,) = trials_in(run_a_trial(phone))
    assert (code.parse(trial.maze).class_code, trial.class_mark) == (class_code, teacher.mark())


def test_two_classes_in_one_maze_stay_apart_and_are_compared_and_replayed(teacher):
    page = teacher.page
    assert page.input_value("[name=trials]") == "6"
    page.select_option("[name=maze-kind]", "21 prim")
    page.fill("[name=title]", "9A")
    first = lines_of(teacher.make_class(), ["1 Ann"], 1, teacher.mark())
    page.click("#same-maze")
    page.fill("#twin-title", "9B")
    page.keyboard.press("Enter")
    teacher.wait_for("#class-title", "9B")
    second_code = teacher.wait_for("#code").replace(" ", "")
    second = lines_of(second_code, ["1 Bo", "2 Cy", "2"], 2, teacher.mark())
    teacher.turn_to("collect")
    teacher.paste("\n".join(first + second))
    teacher.wait_for("#left-out", "1 Ann is in another of your classes, 9A")
    page.click("#left-out button:has-text('Move')")
    page.wait_for_selector("#left-out", state="hidden")
    teacher.wait_for("#remarks", "one student")
    page.click("#seats li:nth-child(2) button")
    page.click("#sure-yes")
    page.wait_for_selector("#remarks", state="hidden")
    assert teacher.seats() == ["complete 1 6/6 Bo", "complete 2 6/6 Cy"]

    teacher.turn_to("discuss")
    assert "9A" not in teacher.report("9B") and not page.query_selector("#routes svg")
    page.click("#compare")
    teacher.report("9A")
    page.click("#show-routes")
    teacher.wait_for("#route-figures", "Trial 1")
    page.keyboard.press("ArrowRight")
    teacher.wait_for("#route-figures", "Trial 2")
    assert "Bo" not in teacher.text("#route-student")
    page.select_option("#route-student", index=1)
    start = page.wait_for_selector("#ball").get_attribute("transform")
    teacher.wait_until(f"document.getElementById('ball').getAttribute('transform') != '{start}'")
    teacher.turn_to("collect")
    teacher.turn_to("discuss")
    assert not page.query_selector("#routes svg")


def test_a_class_outlives_full_storage_and_a_reload_and_takes_a_sticks_trials(teacher, tmp_path):
    page = teacher.page
    page.fill("[name=title]", "8A")
    class_code = teacher.make_class()
    teacher.turn_to("collect")
    page.evaluate("window.isFull = true")
    teacher.paste("Mum: secret\n" + lines_of(class_code, ["1 Ann"])[0])
    teacher.wait_for("#full", "Save 8A to a file")
    teacher.wait_for("#saved-state", "Not saved to a file")
    saved = reporting.save(tmp_path / "8A.json", teacher.download("#save-now"))
    teacher.wait_for("#saved-state", "Saved to a file")
    assert page.evaluate("isLasting") and b"secret" not in saved.read_bytes()
    page.evaluate("window.isFull = false")

    page.click("#open-library")
    page.click("#class-list li:has-text('8A') button:has-text('Delete')")
    page.click("#sure-yes")
    page.wait_for_selector("#class-list li:has-text('8A')", state="detached")
    page.set_input_files("#class-file", reporting.save(tmp_path / "cut.json", saved.read_bytes()[:-9]))
    teacher.wait_for("#library-problem", "damaged")
    page.set_input_files("#class-file", saved)
    teacher.wait_for("#seats", "Ann")
    assert not page.is_visible("#full") and "secret" not in teacher.stored()

    # Format 1 kept a chat whole.
    old = {"id": "old", "title": "Old", "code": "GHLRMLXMJ", "names": ["", ""], "seats": 0, "form": ""}
    chat = "Mum: secret\n" + lines_of(old["code"], ["3 Di"])[0]
    page.evaluate(PLANT_OLD_CLASSES, [old, chat])
    assert "secret" in teacher.stored()

    first, *rest = trials_of(class_code, ["2"], seed=2)["2"]
    files = {pages.path(pages.OPEN): pages.encode(class_code, 2, None, [pages.row(first)])}
    unsaved = pages.encode(class_code, 2, None, [pages.row(trial) for trial in [first, *rest]])
    files |= {
        "main.py": b"import marble.lab.logbook",
        "marble/__init__.py": b"",
        "marble/lab/__init__.py": b"",
        "marble/lab/logbook.py": f"def unsaved(): return {unsaved!r}".encode(),
    }
    with FakeStick.running(files) as stick, web_serial.plug(page, stick):
        stick.repl.simulator.exec("import marble.lab.logbook")
        page.reload()
        teacher.wait_for("#seats", "Ann")
        page.click("#from-stick")
        teacher.wait_for("#news.good", "The stick is full")
        assert stick.settle().files() == files
    assert teacher.seats() == ["complete 1 6/6 Ann", "complete 2 6/6 "]
    assert "Changed since" in teacher.text("#saved-state") and "secret" not in teacher.stored()
    page.click("#open-library")
    newest = page.locator("#class-list li").first.bounding_box()
    assert newest["y"] > page.locator("#library h2").bounding_box()["y"] > 0
    page.click("#class-list a[href^='#old1/']")
    teacher.turn_to("collect")
    assert teacher.seats() == ["complete 3 2/2 Di"]


def test_the_main_path_passes_in_other_browsers(engine_page, host, tmp_path):
    teacher = Teacher(engine_page)
    engine_page.goto(f"{host}class/7b/teacher/?language=en")
    teacher.wait_for("#make")
    engine_page.type("[name=seats]", "3")
    class_code = teacher.make_class()
    engine_page.click("#project")
    teacher.wait_for("#projector", code.spaced(class_code))
    engine_page.press(engines.ESCAPE)
    teacher.turn_to("collect")
    teacher.paste(lines_of(class_code, ["1 李"])[0])
    teacher.wait_for("#count", "1 of 3")
    rows = columns.csv_text(trials_of(class_code, [f"2 {MARKUP}"], seed=2)[f"2 {MARKUP}"])
    engine_page.evaluate("document.getElementById('files').hidden = false")
    engine_page.type("#files", str(reporting.save(tmp_path / "2.csv", rows)))
    teacher.wait_for("#missing", "Missing: 3")
    assert not engine_page.evaluate("document.getElementById('full').checkVisibility()")
    teacher.turn_to("discuss")
    assert "李" not in teacher.report("2 students")
    engine_page.click("#names")
    assert "李" in teacher.report(MARKUP)
