"""Downloads, offline use and new releases."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from marble.scenes import MODES
from marblestick.web import game, server, site
from marblestick.web.pages import Page
from support import browser, probe

LINK = "?code=JJLMV"
SECOND_PAGE = """
import { Firmware } from "./firmware.js";
window.sum = (await Firmware.load("en", "journey")).stick.eval("1 + 1");
"""


class Files(dict):
    """A site's files, which remember which of them were asked for."""

    def __init__(self, files):
        super().__init__(files)
        self.asked = set()

    def __getitem__(self, name):
        self.asked.add(name)
        return super().__getitem__(name)

    def bundles_asked(self):
        return {name.rpartition("/")[2].removesuffix(".bin") for name in self.asked if name.endswith(".bin")}


@pytest.fixture
def tab(running_chromium):
    with running_chromium.new_context() as profile:
        profile.add_init_script(browser.SCRIPT.read_text())
        yield browser.Tab(profile.new_page())


def wait_until_kept(tab):
    tab.wait_until(
        """async () => {
            const folder = new URL(".", document.querySelector("script[type=module]").src).href;
            const names = (await caches.keys()).filter((name) => name.includes("/game-")).join();
            return navigator.serviceWorker.controller && names == folder && !!(await caches.match("./"));
        }"""
    )


def test_a_class_link_is_small_and_trials_outlive_a_lost_connection_and_a_new_release(tab, stage, site_files):
    files, page = Files(site_files), tab.page
    with server.serving(files) as address:
        page.goto(f"{address}{LINK}&language=zh-Hant")
        tab.join("7")
        tab.set_off()
        wait_until_kept(tab)
    assert files.bundles_asked() == {"simulator", "shared", "classic", "lab", "language_zh_Hant"}
    assert sum(len(site_files[name]) for name in files.asked) <= 1_500_000
    assert not any(re.search("teacher|install|repl", name) for name in files.asked)

    tab.devtools.send("Network.clearBrowserCache")
    page.goto(f"{address}{LINK}&language=zh-Hans")  # The game's half of this language was never downloaded.
    tab.join("7")
    page.goto(f"{address}?language=en")
    tab.wait_for_game()
    assert probe.scene_name(tab) == "Classic"
    page.goto(address + LINK)
    tab.join("7")
    probe.jump_to(tab, "journey")
    tab.wait_until("document.getElementById('notice').innerText.includes('Check the connection')")
    probe.choose(tab, "resume")
    tab.set_off()
    before = tab.hand_in()
    assert len(before) == 2

    newer = site.lay_out(stage | {"marble/news.txt": b"a new release"})
    with server.serving(newer, int(address.rpartition(":")[2][:-1])):
        page.reload()
        tab.join("7")
        assert tab.eval("'marble/news.txt' in flash.files") and tab.hand_in() == before
        wait_until_kept(tab)
        for mode in "settings", "journey", "screensaver", "classic":
            probe.jump_to(tab, mode)
            tab.wait_for_mode()
            assert probe.mode_name(tab) == mode


def test_lab_goes_on_while_the_network_hangs(tab, site_files):
    asked = []
    with server.serving(site_files) as address:
        tab.page.add_init_script("delete Navigator.prototype.serviceWorker")
        tab.page.goto(address + LINK)
        tab.join("7")
        tab.page.route("**/*", lambda route: asked.append(route))
        probe.leave_alone(tab, 3_600_000)
        tab.run(2500, 80)
        assert not asked and not tab.text("#notice")
        tab.click("B")  # That wakes it.
        probe.jump_to(tab, "journey")
        assert tab.text("#notice") == "Downloading…"
        probe.choose(tab, "resume")
        tab.set_off()
        (route,) = asked
        route.continue_()
        tab.wait_until(
            "async () => (await gameStick()).eval('any(\"journey/\" in path for path in flash.files)')"
        )
        tab.run(100)
        assert probe.scene_name(tab) == "TrialScreen" and not tab.text("#notice")


class Unavailable(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(503)
        self.end_headers()

    def log_message(self, *parts):
        pass


def test_every_mode_and_a_second_page_are_kept_and_open_whatever_the_host_does(tab, stage, tmp_path):
    (tmp_path / "editor").mkdir()
    (tmp_path / "editor/index.html").write_text('<script type="module" src="{files}/main.js"></script>')
    (tmp_path / "editor/main.js").write_text(SECOND_PAGE)
    second = Page(tmp_path / "editor", "editor/", game.engine(stage), {}, borrows_from=(game.FOLDER,))
    first = game.page(stage, [second])
    files, page = first.lay_out() | second.lay_out() | {game.WORKER.name: game.WORKER.read_bytes()}, tab.page
    with server.serving(files) as address:
        page.goto(address)
        tab.wait_for_game()
        wait_until_kept(tab)
        tab.wait_until("async () => !!(await caches.match('editor/'))")
    port = int(address.rpartition(":")[2][:-1])
    tab.devtools.send("Network.clearBrowserCache")

    newer = game.page(stage | {"marble/news.txt": b"a new release"}, []).lay_out()
    with server.serving({name: newer[name] for name in newer if not name.endswith(".wasm")}, port):
        page.reload()
        tab.wait_for_game()
        assert not tab.eval("'marble/news.txt' in flash.files")

    with ThreadingHTTPServer(("127.0.0.1", port), Unavailable) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            page.reload()
            tab.wait_for_game()
        finally:
            host.shutdown()

    for mode in [mode.id for mode in MODES if mode.label]:
        probe.jump_to(tab, mode)
        tab.wait_for_mode()
        assert probe.mode_name(tab) == mode
    page.goto(f"{address}editor/")
    assert tab.wait_until("window.sum") == 2


@pytest.mark.parametrize("missing", ["lab.bin", "micropython.wasm"])
def test_a_failed_download_says_to_check_the_connection(tab, site_files, missing):
    with server.serving(
        {name: site_files[name] for name in site_files if not name.endswith(missing)}
    ) as address:
        tab.page.goto(address + LINK)
        reason = tab.page.wait_for_selector("#halted-reason:not(:empty)").inner_text()
    assert reason == "It could not be downloaded. Check the connection, then reload."
