"""The main paths in WebKit and Firefox."""

from marblestick.web import server
from support import browser, engines, probe


def test_a_student_joins_runs_a_trial_and_hands_it_in_offline(engine_page, site_files):
    page, tab = engine_page, browser.Tab(engine_page)
    index = site_files["index.html"].replace(b"<title>", b'<script src="clock.js"></script><title>')
    files = site_files | {"index.html": index, "clock.js": browser.SCRIPT.read_bytes()}

    def join(address):
        page.goto(f"{address}?code=JJLMV")
        page.wait_until("document.getElementById('join').open")
        page.type("#name", f"7 李{engines.ENTER}")
        page.wait_until("document.getElementById('loading').hidden")

    with server.serving(files) as address:
        join(address)
        tab.run(600, 50)
        page.click_at(*tab.place_of_hint("A"))
        tab.run(300)
        tab.roll_to_goal("keys")
        assert probe.scene_name(tab) == "Result"
        assert len(tab.screen().getcolors(1 << 16)) > 10
        page.wait_until("async () => navigator.serviceWorker.controller && !!(await caches.match('./'))")

    join(address)
    page.click("#hand-in")
    (trial,) = browser.trials_in(page.evaluate("document.getElementById('line').value"))
    assert (trial.participant, trial.trial, trial.finished, trial.input) == ("7 李", 1, 1, "keys")

    page.goto(address)
    page.wait_until("!!document.querySelector('[href$=classic][aria-current=true]')")
    assert tab.layout_faults() == []
    page.click("#modes [href$=lab]")
    page.wait_until("!document.getElementById('modes').checkVisibility()")
    assert tab.layout_faults() == []
