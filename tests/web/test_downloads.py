"""Downloads, offline use and new releases."""

import re

import pytest

from marblestick.web import server, site
from support import browser, probe

LINK = "?code=JJLMV"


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
            const names = (await caches.keys()).join();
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
    assert files.bundles_asked() == {"simulator", "shared", "lab", "language_zh_Hant"}
    assert sum(len(site_files[name]) for name in files.asked) <= 1_500_000
    assert not any(re.search("teacher|install|repl", name) for name in files.asked)

    tab.devtools.send("Network.clearBrowserCache")
    page.goto(f"{address}{LINK}&language=zh-Hans")  # The game's half of this language was never downloaded.
    tab.join("7")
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


@pytest.mark.parametrize("missing", ["lab.bin", "micropython.wasm"])
def test_a_failed_download_says_to_check_the_connection(tab, site_files, missing):
    with server.serving(
        {name: site_files[name] for name in site_files if not name.endswith(missing)}
    ) as address:
        tab.page.goto(address + LINK)
        reason = tab.page.wait_for_selector("#halted-reason:not(:empty)").inner_text()
    assert reason == "It could not be downloaded. Check the connection, then reload."
