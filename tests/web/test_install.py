"""The install page in Chromium, with real esptool-js, on fake sticks."""

import contextlib
import json
import re
from types import SimpleNamespace
from unittest import mock

import pytest

from marblestick import staging
from marblestick.sim import Simulator
from marblestick.stick import backups, contents, filesystem, image, own_mazes, startup
from marblestick.stick.device.plan import MAZES, RECORD, SAVE, digest
from marblestick.stick.game import Game
from marblestick.web import install, server
from support import browser, images, probe, web_serial
from support.backup_rules import BackupRules
from support.boot import runnable
from support.fake_stick import FILESYSTEM, HOLD_UNSAVED, CablePulled, FakeStick, flash_with

IMAGE = image.check(images.firmware())
SKETCH = images.firmware(b"a sketch", images.SKETCH_TABLE)
UIFLOW = images.firmware(b"UIFlow", images.UIFLOW_TABLE)
GAME = {"main.py": b"import marble.game\n", "marble/__init__.py": b"", "marble/game.py": b"VERSION = 2\n"}
GAME[staging.LIBRARY] = own_mazes.stock_library()
MAKERS_THINGS = {"own/levels.bin": b"the site's", staging.LIBRARY: b"COUNT = 1"}
SAVES = {SAVE: b'{"format": 1, "volume": 2}', "data/lab/000001.txt": bytes(range(256)) * 130}
SETTLED = "body:not([data-state=progress])"
# A hidden tab runs a short timer late. Here one never runs, so nothing may poll. The pauses of 100 ms are for
# real reset lines, and are cut short.
HIDDEN_TAB = """{
    const real = setTimeout;
    window.setTimeout = (action, ms) => (ms > 0 && ms < 100 ? undefined : real(action, ms === 100 ? 5 : ms));
}"""
SENTENCES = {
    "installed": "Installed and verified",
    "unchecked": "cannot be checked",
    "secure boot": "secure boot",
    "another stick": "of another stick",
    **dict.fromkeys(["read garbled", "write spilled", "write failed"], "did not arrive whole"),
    **dict.fromkeys(["ESP32-C3", "4MB", "16MB"], "not a StickS3"),
    **dict.fromkeys(["cut short", "changed", "no backup"], "not a whole, unchanged backup"),
}


def release_0_1_0():
    old = {"main.py": b"old", "marble/game.mpy": b"old", "marble/assets/own_levels.mpy": b"my levels"}
    old[MAZES] = b"my mazes"
    listed = [[path, digest(contents)] for path, contents in old.items()]
    return old | {
        RECORD: json.dumps({"format": 1, "image": None, "supersedes": None, "files": listed}).encode()
    }


@pytest.fixture(scope="module")
def sites(stage):
    games = {"small": GAME, "maker": GAME | MAKERS_THINGS, "real": stage}
    with mock.patch.object(startup, "STARTING_SECONDS", 0):
        pages = {name: install.page(game, IMAGE).lay_out() for name, game in games.items()}
    with server.serving(
        {f"{name}/{path}": file for name in pages for path, file in pages[name].items()}
    ) as host:
        yield host


class Owner:
    """An owner who does what the page asks."""

    def __init__(self, page, bus, stack, sites, folder):
        self.page, self.bus, self.stack, self.sites, self.folder = page, bus, stack, sites, folder
        self.asked, self.backups = [], []

    def visit(self, site="small", query=""):
        self.page.goto(f"{self.sites}{site}/install/{query}")
        self.page.add_style_tag(content="progress { display: none }")  # painting it takes longer than the job

    def plug(self, stick):
        self.bus.stick = self.stack.enter_context(stick)
        return stick

    def click(self, name):
        self.page.click(f"#{name}")
        return self.wait()

    def wait(self):
        self.page.wait_for_selector(SETTLED)
        self.state = self.page.get_attribute("body", "data-state")
        return self.page.inner_text("#message")

    def choose(self, path):
        self.page.set_input_files("#file", path)
        return self.wait()

    def save_backup(self):
        with self.page.expect_download() as saving:
            self.page.click("#save")
        self.backups.append(self.folder / saving.value.suggested_filename)
        saving.value.save_as(self.backups[-1])
        return self.backups[-1]

    def go_on(self, message, until=None):
        """Agree to everything, up to the end or to the question that holds `until`."""
        while self.state in ("question", "file") and not (until and until in message):
            self.asked.append(message)
            if self.state == "file":
                message = self.choose(self.save_backup())
                continue
            if "Plug it in again" in message:
                self.bus.stick.plug_in()
            elif "green LED" in message:
                assert self.page.is_visible("#picture .pointer")
                self.bus.stick.hold_power_button()
            message = self.click("yes")
        return message

    def do(self, job, until=None):
        return self.go_on(self.click(job), until)


@pytest.fixture
def owner(profiles, sites, tmp_path):
    faults = []
    with contextlib.ExitStack() as stack:
        page = stack.enter_context(profiles[browser.LAPTOP].new_page())
        page.emulate_media(reduced_motion="reduce")
        page.add_init_script(HIDDEN_TAB)
        bus = stack.enter_context(web_serial.plug(page))
        page.on("request", lambda asked: asked.url.startswith(sites) or faults.append(asked.url))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: dialog.accept())
        owner = Owner(page, bus, stack, sites, tmp_path)
        owner.visit()
        yield owner
        page.close()  # a stick cannot be put away while the page holds its port
    assert not faults


def pull_cable_now_and_then(stick):
    """Pull it once in the backup, and then at every fifth erase or write, so at both kinds."""
    on_read, plug_in = stick.on_read, stick.plug_in

    def pulled(_):
        stick.on_read = on_read
        raise CablePulled

    def plug_in_for_a_while():
        plug_in()
        stick.pull_cable_at = stick.steps + 5

    stick.on_read, stick.plug_in = pulled, plug_in_for_a_while


def test_factory_firmware_is_backed_up_replaced_and_put_back_though_the_cable_is_pulled(owner):
    stick = owner.plug(FakeStick(flash_with(UIFLOW), "uiflow"))
    factory = bytes(stick.flash)
    pull_cable_now_and_then(stick)
    owner.do("install", until="Save the backup")
    backup = owner.save_backup()
    (damaged := backup.with_name("damaged.bin")).write_bytes(factory[:-1] + b"\0")
    assert "not this stick's backup" in owner.choose(damaged) and stick.bytes_written == 0
    assert "Installed and verified" in owner.go_on(owner.choose(backup))
    assert owner.page.is_visible("#check")
    assert stick.settle().flash == contents.for_blank_stick(IMAGE, Game(GAME)) and stick.mode == "micropython"
    assert backups.Backup(backup).read() == factory and backups.Backup(backup).mac == stick.mac
    assert sum("Plug it in again" in question for question in owner.asked) >= 3

    stick.pull_cable_at = None
    owner.click("restore")
    assert "choose another" in owner.choose(damaged.rename(owner.folder / f"x{backup.name}"))
    stick.on_read = lambda part: setattr(stick, "pull_cable_at", stick.steps + 3) or part
    assert "back on the stick, and verified" in owner.go_on(owner.choose(backup))
    assert stick.settle().flash == factory and stick.mode == "uiflow"
    assert "Plug it in again" in owner.asked[-1] and len(owner.backups) == 2


def test_an_install_that_was_left_half_way_is_finished_later_in_the_pages_language(owner):
    stick = owner.plug(FakeStick(flash_with(SKETCH)))
    stick.pull_cable_at = 9  # inside the filesystem
    owner.do("install", until="Plug it in again")
    assert filesystem.is_littlefs(stick.flash[FILESYSTEM]) and stick.flash[0] != 0xE9
    assert backups.marked_in(stick.flash).path.name == owner.backups[0].name
    stick.plug_in()
    owner.visit(query="?language=zh-TW")
    owner.do("install")
    assert owner.state == "done" and len(owner.backups) == 1 and owner.backups[0].name in owner.asked[-1]
    assert stick.settle().flash == contents.for_blank_stick(IMAGE, Game(GAME, first_language="zh-Hant"))


def test_an_update_from_0_1_0_keeps_everything_wherever_the_cable_is_pulled(owner):
    old = release_0_1_0() | SAVES
    stick = owner.plug(FakeStick.running(old))
    stick.repl.simulator.exec(HOLD_UNSAVED)
    assert "trials are not saved" in owner.click("install") and stick.settle().restarts == 0
    stick.click_power_button()
    for commands in range(1, 30, 2):
        stick.pull_cable_at = stick.steps + commands
        message = owner.click("install")
        if owner.state == "done":
            break
        assert "check the cable" in message and stick.files().items() >= old.items()
        stick.plug_in()
    stick.plug_in()
    files = stick.files()
    assert commands > 5 and files.pop(RECORD) and stick.bytes_written == 0
    assert files == staging.compiled(GAME) | SAVES | {"own/levels.mpy": b"my levels", MAZES: b"my mazes"}

    owner.visit("maker")
    assert "replace those on the stick" in owner.click("install")
    assert "up to date" in owner.click("no")
    owner.do("install")
    assert stick.files()[MAZES] == staging.modules(MAKERS_THINGS)[MAZES]
    assert stick.files()["own/levels.bin"] == b"the site's" and "own/levels.mpy" not in stick.files()

    stick.repl.main_ends = True
    assert "The game has started" in owner.click("check")
    owner.do("install")
    assert "the game did not start" in owner.click("check")
    stick.hold_power_button()
    assert "click the power button" in owner.click("check")


def test_littlefs_is_never_written_and_the_game_then_boots_with_its_saves(owner, stage):
    older = Game(stage | {"main.py": stage["main.py"] + b"# an older release\n"})
    flash = bytearray(contents.for_stick(IMAGE, older, SAVES, answered=False)[0])
    flash[: len(SKETCH)] = SKETCH
    stick = owner.plug(FakeStick(flash))
    volume = bytes(flash[FILESYSTEM])
    stick.pull_cable_at = 4
    owner.visit("real")
    owner.do("install", until="has restarted")
    assert stick.settle().flash == IMAGE.contents.ljust(FILESYSTEM.start, b"\xff") + volume
    stick.hold_power_button()  # as if the restart had failed
    assert "Click the power button" in owner.click("yes")
    stick.click_power_button()
    assert "its own mazes" in owner.click("yes")
    assert "saves are kept" in owner.click("no")
    assert stick.files().items() >= SAVES.items()
    with Simulator(runnable(stick.files(), stage)) as sim:
        sim.boot()
        assert probe.save(sim, "volume") == 2


def test_the_doctors_report_and_the_files_for_a_teacher_come_over_the_same_connection(owner, stage):
    stick = owner.plug(FakeStick.running(stage | SAVES))
    owner.visit("real")
    owner.click("examine")
    report = owner.page.inner_text("#detail")
    for row in "Power chip +ok", "IMU +ok", r"Battery +[\d.]+ V", "Last crash +none":
        assert re.search(f"^{row}$", report, re.MULTILINE), report

    copy = """async () => {
        const { withRunningStick } = await import(new URL("stick.js", document.querySelector("script").src));
        const listed = (files) => Object.entries(files).map(([path, bytes]) => [path, [...bytes]]);
        return withRunningStick((stick) => stick.readFolder("data/lab")).then(listed, (error) => error.kind);
    }"""
    stick.settle().pull_cable_at = stick.steps + 4
    assert owner.page.evaluate(copy) == "unplugged"
    stick.plug_in()
    assert owner.page.evaluate(copy) == [["data/lab/000001.txt", list(SAVES["data/lab/000001.txt"])]]
    assert stick.settle().restarts == 2


def test_saves_are_erased_only_when_the_owner_says_so(owner):
    stick = owner.plug(FakeStick(flash_with(SKETCH, release_0_1_0() | SAVES, slice(0x400000, 0x800000))))
    assert "has saves" in owner.do("install") and stick.bytes_written == 0
    assert "erases everything" in owner.click("erase")
    assert owner.page.inner_text("#yes") == "Erase my saves and install"
    stick.hold_power_button()
    owner.go_on(owner.click("yes"))
    assert stick.settle().flash == contents.for_blank_stick(IMAGE, Game(GAME))
    assert backups.files_in(owner.backups[0].read_bytes()).items() >= SAVES.items()


class TestThePage(BackupRules):
    @pytest.fixture
    def installer(self, owner):
        def check(outcome):
            said = owner.page.inner_text("#words")
            assert SENTENCES[outcome] in said
            if owner.state in ("question", "file"):
                owner.click("no")
            return said

        def install(outcome):
            owner.do("install")
            check(outcome)

        def restore(path, outcome):
            owner.click("restore")
            message = owner.choose(path)
            if owner.state == "question":
                owner.go_on(message, until="another stick")
            return check(outcome)

        return SimpleNamespace(plug=owner.plug, install=install, restore=restore, saved=lambda: owner.backups)


def test_each_way_of_stopping_says_the_next_step(owner):
    assert "try another cable" in owner.click("install")
    stick = owner.plug(FakeStick.running({}))
    owner.do("erase", until="now in download mode")
    assert "unchanged. If its screen is dark, click the power button" in owner.click("no")

    stick.stub_starts, stick.stub_prints = False, b"a crash"
    assert "erases everything" in owner.click("retry")
    message = owner.go_on(owner.click("yes"))
    assert "use make flash" in message and "cable" not in message and stick.settle().bytes_written == 0

    stick.stub_starts, stick.pull_cable_at = True, stick.steps + 3
    stick.hold_power_button()
    owner.do("retry", until="Plug it in again")
    assert "until you try again and finish" in owner.click("no") and owner.page.is_visible("#retry")


@pytest.mark.parametrize(
    "script",
    [
        "delete Navigator.prototype.serial",
        "Object.defineProperty(navigator, 'userAgent', {value: '(Linux; Android 10; K) Chrome/140'})",
    ],
    ids=["no Web Serial", "Android"],
)
def test_a_browser_that_cannot_reach_usb_is_told_which_to_use(profiles, sites, script):
    with profiles[browser.LAPTOP].new_page() as page:
        page.add_init_script(script)
        page.goto(f"{sites}small/install/")
        page.wait_for_selector("[data-state=problem]")
        assert "Chrome or Edge" in page.inner_text("#message") and page.is_disabled("#install")
