"""One Chromium and one server for all the page's tests."""

import shutil

import pytest

from bench import chromium
from marblestick.errors import UserError
from marblestick.web import server, site
from support import browser, editing, engines

PERMISSIONS = ["accelerometer", "gyroscope", "clipboard-read", "clipboard-write"]
# The tabs of a profile share one process.
ONE_PROCESS = ("--process-per-site", "--renderer-process-limit=1")
COMPILE = "async (address) => { window.kept = await WebAssembly.compileStreaming(fetch(address)) }"


@pytest.fixture(scope="package")
def running_chromium():
    """Run the headless shell if it is there: the same engine, at half the cost."""
    try:
        chromium.program()
    except UserError as missing:
        pytest.skip(str(missing))
    with chromium.running(shutil.which("chromium-headless-shell"), *ONE_PROCESS) as running:
        yield running


@pytest.fixture(scope="package")
def profiles(running_chromium, site_files):
    """Make one for each kind of device. Tests share them, since a new one costs as much as a test.

    An empty tab in each keeps its process and the compiled interpreter, which saves a fifth of each visit.
    """
    interpreter = next(site_files[name] for name in site_files if name.endswith("micropython.wasm"))
    made = {
        kind: running_chromium.new_context(**options, permissions=PERMISSIONS, service_workers="block")
        for kind, options in browser.DEVICES.items()
    }
    with server.serving({"index.html": b"", "micropython.wasm": interpreter}) as address:
        for profile in made.values():
            page = profile.new_page()
            page.goto(address)
            page.evaluate(COMPILE, "micropython.wasm")
    return made


@pytest.fixture(scope="package", params=engines.ENGINES)
def engine_page(request):
    with engines.running(request.param) as page:
        yield page


@pytest.fixture(scope="package")
def site_files(stage):
    return site.lay_out(stage)


@pytest.fixture(scope="package")
def host(site_files):
    """Yield the address of a host with two copies of the site, under class/7b/ and class/8a/."""
    files = {f"class/{group}/{name}": site_files[name] for group in ("7b", "8a") for name in site_files}
    with server.serving(files) as address:
        yield address


@pytest.fixture
def device(profiles, host):
    """Yield `device(kind)`, which gives a function that opens tabs. No tab may ask another site."""
    tabs, faults = [], []

    def make(kind, script=""):
        def open_tab(query="", group="7b"):
            page, home = profiles[kind].new_page(), f"{host}class/{group}/"
            tab = browser.Tab(page)
            tabs.append(tab)
            page.add_init_script(f"{browser.SCRIPT.read_text()}\n{script}")
            page.on("request", lambda asked: asked.url.startswith(home) or faults.append(asked.url))
            page.on("console", lambda said: said.type == "error" and faults.append(said.text))
            page.on("pageerror", lambda error: faults.append(error.message))
            if kind == browser.PHONE:
                tab.set_sensor(0, 0)  # A page looks for its sensor only once.
            page.goto(home + query)
            return tab

        return open_tab

    yield make
    for tab in tabs:  # A page saves as it closes.
        tab.page.evaluate("Storage.prototype.setItem = () => {}; localStorage.clear()")
        tab.page.close()
    assert not faults


@pytest.fixture(scope="package")
def editor_tab(running_chromium, host):
    """Yield the editor on a phone, in a profile of its own. Its tests share it."""
    with running_chromium.new_context(**browser.DEVICES[browser.PHONE], service_workers="block") as profile:
        profile.add_init_script(browser.SCRIPT.read_text())
        page = profile.new_page()
        page.goto(f"{host}class/7b/editor/")
        yield editing.Editor(page).wait()


@pytest.fixture
def editor(editor_tab):
    """Yield the editor with an empty board and an empty list."""
    faults = []
    editor_tab.page.once("pageerror", lambda error: faults.append(error.message))
    editor_tab.page.evaluate(f"async () => localStorage.clear() ?? {editing.module('parts')}.closeDialogs()")
    yield editor_tab.open_level(editor_tab.ask("blank", 13, 7))
    assert not faults and not editor_tab.is_open("#halted")
