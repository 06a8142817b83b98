"""The page in headless Chromium, which draws it without a graphics card."""

import itertools
import statistics
from collections.abc import Iterator
from typing import TYPE_CHECKING

from bench.session import Bench
from bench.table import Row
from marble.lab import code
from marblestick.errors import UserError
from marblestick.web import server, site

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

TITLE = "The page, timed in Chromium on this computer"

THROTTLING = 4
_SCHOOL_NETWORK = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 10e6 / 8,
    "uploadThroughput": 1e6 / 8,
}
_SPELLS = 5  # throttling keeps a core spinning, so on a small machine other work spoils some
_WARM_UP_SECONDS = 2
_CARVING_SECONDS = 11  # the screensaver's walk has begun by then
_KEY_MS = 500
_ROUND = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"]
_TO_AND_FRO = ["ArrowLeft", "ArrowLeft", "ArrowRight"]  # With these, most frames are in a glide.

_WATCH = """
window.counts = { frames: 0, pictures: 0 };
requestAnimationFrame(function count() { counts.frames++; requestAnimationFrame(count); });
const put = CanvasRenderingContext2D.prototype.putImageData;
window.firstPicture = new Promise((shown) => {
  CanvasRenderingContext2D.prototype.putImageData = function (...image) {
    counts.pictures++;
    shown(performance.now());
    put.apply(this, image);
  };
});
"""
# A simulated student gives their seat at once, so that no typing is timed.
_JOIN = """
new MutationObserver(() => {
  if (!document.getElementById("join")?.open) return;
  document.getElementById("name").value = "7";
  document.getElementById("join-form").requestSubmit();
}).observe(document, { subtree: true, attributeFilter: ["open"] });
"""
_START_TRIAL = "from marble.scenes import lab; lab.join(game, '{code}', '1'); game.scene.click_a()"
_START_SECOND_MAZE = "game.save.calm_mazes = 1; game.open_mode('calm')"
_IS_KEPT = "async () => Boolean(await caches.match('./'))"
_FIRMWARE = "(await import(document.querySelector('script[src]').src)).firmware"
_READ = "({ ...counts, seconds: performance.now() / 1000 })"


class CountedFiles(dict[str, bytes]):
    """Files that add up how many of their bytes have been served."""

    served = 0

    def __getitem__(self, name: str) -> bytes:
        self.served += len(super().__getitem__(name))
        return super().__getitem__(name)


def rows(bench: Bench) -> Iterator[Row]:
    from bench import chromium

    seconds = 2 if bench.quick else 5
    files = CountedFiles(site.lay_out(bench.stage))
    with server.serving(files) as address, chromium.running() as browser:
        link = f"{address}?code={code.make(bench.seed).code}&language=zh-Hant"
        joins = [_seconds_to_join(browser, link) for _ in range(3 if bench.quick else 7)]
        yield Row(
            "What a class link downloads, in Chinese", files.served / len(joins) / 1e6, "MB", at_most=1.5
        )
        name = f"Class link to playable, 10 Mbit/s, CPU throttled {THROTTLING} times"
        yield Row(name, statistics.median(joins), "s", at_most=3)

        starts = [_seconds_to_play(browser, address) for _ in range(3 if bench.quick else 7)]
        yield Row("Opened to playable, nothing cached", statistics.median(starts), "s", at_most=2)

        scenes = {
            "Classic, with sound": ("", "game.open_mode('classic')", _ROUND),
            "Lab": ("", _START_TRIAL.format(code=code.make(bench.seed).code), _ROUND),
            "Calm, gliding between two mazes": ("?play=calm", _START_SECOND_MAZE, _TO_AND_FRO),
        }
        for name, (query, opening, arrows) in scenes.items():
            with _open(browser, address + query, opening) as page:
                _roll_about(page, _WARM_UP_SECONDS, arrows)
                page.context.new_cdp_session(page).send(
                    "Emulation.setCPUThrottlingRate", {"rate": THROTTLING}
                )
                rate = statistics.median_low(_rolling_rate(page, seconds, arrows) for _ in range(_SPELLS))
            yield Row(f"{name}, CPU throttled {THROTTLING} times", rate, "fps", at_least=60)

        with _open(browser, f"{address}?play=screensaver") as page:
            page.wait_for_timeout(_CARVING_SECONDS * 1000)
            before = page.evaluate(_READ)
            page.wait_for_timeout(seconds * 1000)
            rate = _rate(page, "pictures", before)
        yield Row("Screensaver, first person", rate, "fps", at_least=30)


def _open(browser: "Browser", address: str, opening: str = "pass") -> "Page":
    """Open the page in a new profile. Run `opening` in the firmware once the game is on the screen."""
    page = browser.new_page()
    page.add_init_script(_WATCH)
    page.goto(address)
    page.wait_for_selector("#loading", state="hidden")
    _check_running(page)
    page.evaluate(f"async source => {_FIRMWARE}.stick.exec(source)", opening)
    return page


def _check_running(page: "Page") -> None:
    """Refuse a page whose game has stopped, since it would keep a perfect frame rate."""
    if page.is_visible("#crash") or page.is_visible("#halted"):
        raise UserError("The game stopped in the page: `make play` shows why.")


def _seconds_to_play(browser: "Browser", address: str) -> float:
    with _open(browser, address) as page:
        return float(page.evaluate("firstPicture")) / 1000


def _seconds_to_join(browser: "Browser", link: str) -> float:
    """Time the link. Then wait until the page is kept for offline use, so those downloads count too."""
    with browser.new_page() as page:
        page.add_init_script(_WATCH + _JOIN)
        slow_down(page)
        page.goto(link)
        page.wait_for_selector("#loading", state="hidden")
        _check_running(page)
        seconds = float(page.evaluate("firstPicture")) / 1000
        wait_until_kept(page)
        return seconds


def slow_down(page: "Page") -> None:
    """Give the page a slow processor and a school's network."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", _SCHOOL_NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLING})


def wait_until_kept(page: "Page") -> None:
    for _ in range(600):
        if page.evaluate(_IS_KEPT):
            return
        page.wait_for_timeout(100)
    raise UserError("The page did not keep itself for offline use.")


def _roll_about(page: "Page", seconds: int, arrows: list[str]) -> None:
    for arrow in itertools.islice(itertools.cycle(arrows), seconds * 1000 // _KEY_MS):
        page.keyboard.press(arrow, delay=_KEY_MS)


def _rolling_rate(page: "Page", seconds: int, arrows: list[str]) -> int:
    before = page.evaluate(_READ)
    _roll_about(page, seconds, arrows)
    return _rate(page, "frames", before)


def _rate(page: "Page", counter: str, before: dict[str, float]) -> int:
    """Return whole frames a second, since a display of 60 Hz never measures quite that."""
    after: dict[str, float] = page.evaluate(_READ)
    _check_running(page)
    return round((after[counter] - before[counter]) / (after["seconds"] - before["seconds"]))
