"""The level editor in headless Chromium, as on a slow phone at school."""

import statistics
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from bench.session import Bench
from bench.suites.web import THROTTLING, CountedFiles, slow_down, wait_until_kept
from bench.table import Row
from marblestick.errors import UserError
from marblestick.web import server, site

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

TITLE = f"The editor, timed in Chromium on this computer with the CPU throttled {THROTTLING} times"

_LARGEST = 26, 21  # cells
_GHOST_SECONDS = 30
_MOVE_MS = 30
_MOVES = 20

# Each time is taken when the frame that shows the change has been drawn.
_WATCH = """
window.part = (name) => import(new URL(`${name}.js`, document.querySelector("script[src]").src));
window.drawn = () => new Promise((give) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => give(performance.now());
  port2.postMessage(0);
}));
const firstDrawing = (id) => new Promise((give) => {
  const draw = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...image) {
    if (this.canvas.id === id) give(drawn());
    draw.apply(this, image);
  };
});
window.shown = { picture: firstDrawing("picture"), screen: firstDrawing("screen") };
window.seen = [];
for (const kind of ["pointerdown", "pointermove"]) {
  addEventListener(kind, ({ timeStamp, target, buttons }) => {
    if (buttons && target.closest("#stage")) seen.push(drawn().then((ms) => ms - timeStamp));
  });
}
addEventListener("pointerup", ({ timeStamp }) => { window.liftedMs = timeStamp });
"""
# A board with a bumper or a patch of ice in every third cell is busier than any built-in level.
_OPEN_BUSY_LEVEL = """async (start) => {
  const level = (await part("studio")).ask(...start);
  let cells = 0;
  level.rows = level.rows.map((row) => row.replaceAll(".", () => "..B../".at(cells++ % 6)));
  (await part("work")).openNew({ ...level, look: "expedition" });
}"""
_IDLE = "async () => { const { isIdle } = await part('studio'); while (!isIdle()) await drawn() }"
_FULL_PICTURE = """async () => {
  const { isPainted } = await part("board");
  while (!isPainted()) await drawn();
  return (await drawn()) - liftedMs;
}"""
_ROLLING = """async () => {
  const { stick } = (await part("studio")).firmware;
  const key = (type, key) => dispatchEvent(new KeyboardEvent(type, { key }));
  for (const arrow of ["ArrowRight", "ArrowDown"]) key("keydown", arrow);
  while (!stick.eval("game.scene.run.ball.speed_x or game.scene.run.ball.speed_y")) {
    if ((await drawn()) > liftedMs + 20_000) throw new Error("The ball does not roll.");
  }
  const ms = (await drawn()) - liftedMs;
  for (const arrow of ["ArrowRight", "ArrowDown"]) key("keyup", arrow);
  return ms;
}"""
# A simulated player rolls among bumpers with no rest. The goal is out of use until the time is up.
_LINK = """async (seconds) => {
  const [{ ask, firmware }, { work }] = [await part("studio"), await part("work")];
  ask("play", work.level);
  firmware.stick.exec("run = game.scene.run; run.goal = 0");
  for (let turn = 0; firmware.stick.eval("run.time_ms") < seconds * 1000; turn += 0.9) {
    if (turn > 10 * seconds) throw new Error("The ball does not roll.");
    const lean = { kind: "keys", right: 0.4 * Math.cos(turn), down: 0.4 * Math.sin(1.3 * turn) };
    firmware.run(300, lean, { levels: () => [false, false] });
  }
  firmware.stick.exec("game.scene.win()");
  return `${location.href}#level=${ask("link", work.level, ask("result").ghost)}`;
}"""


def rows(bench: Bench) -> Iterator[Row]:
    from bench import chromium

    repeats = range(3 if bench.quick else 5)
    files = CountedFiles(site.lay_out(bench.stage))
    with server.serving(files) as address, chromium.running() as browser:
        address += "editor/?language=zh-Hant"
        starts = [_seconds_to(browser, address, "picture") for _ in repeats]
        yield Row("The editor's download, in Chinese", files.served / len(starts) / 1e6, "MB", at_most=2)
        yield Row("Opened to usable, 10 Mbit/s", statistics.median(starts), "s", at_most=3.5)

        with _open(browser, address) as page:
            page.evaluate(_OPEN_BUSY_LEVEL, ["maze", "prim", *_LARGEST, 1])
            plays = [_seconds_to_roll(page) for _ in repeats]
            tools = ["wall", "block", "ice", "hole", "erase"]
            strokes = [_strokes(page, tool, (index + 1) / 6) for index, tool in enumerate(tools)]
            seen = [ms for times, _ in strokes for ms in times]
            usual = statistics.quantiles(seen, n=10)[-1]
            yield Row("A stroke is seen, nine moves in ten, largest board", usual, "ms", at_most=50)
            yield Row("A stroke is seen, slowest move, largest board", max(seen), "ms", at_most=50)
            full = max(ms for _, ms in strokes)
            yield Row("The full picture follows, slowest of five tools", full, "ms", at_most=500)
            yield Row("Play to a rolling ball, largest board, slowest", max(plays), "s", at_most=1)

            page.evaluate(_OPEN_BUSY_LEVEL, ["blank", 13, 7])
            link = page.evaluate(_LINK, _GHOST_SECONDS)
        starts = [_seconds_to(browser, link, "screen") for _ in repeats]
        yield Row("A shared link to playable, 10 Mbit/s", statistics.median(starts), "s", at_most=3.5)
        name = f"A link to a one-screen level, with a {_GHOST_SECONDS} s ghost"
        yield Row(name, len(link), "characters", at_most=2000)


def _open(browser: "Browser", address: str, canvas: str = "picture") -> "Page":
    """Open the page in a new profile, and wait for the first picture on that canvas."""
    page = browser.new_page(viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True)
    page.add_init_script(_WATCH)
    slow_down(page)
    page.goto(address)
    page.wait_for_selector("#starting", state="hidden")
    if page.is_visible("dialog[open]"):
        raise UserError(f"The editor did not start: {page.inner_text('dialog[open]')}")
    page.evaluate(f"shown.{canvas}")
    return page


def _seconds_to(browser: "Browser", address: str, canvas: str) -> float:
    """Time the page. Then wait until it is kept for offline use, so those downloads count too."""
    with _open(browser, address, canvas) as page:
        wait_until_kept(page)
        return float(page.evaluate(f"shown.{canvas}")) / 1000


def _strokes(page: "Page", tool: str, depth: float) -> tuple[list[float], float]:
    """Draw across the whole board, and again while that is being painted.

    Return how long each move took to show, and then the full picture.
    """
    page.tap(f"[data-tool={tool}]")
    page.evaluate(_IDLE)
    box: Any = page.locator("#sheet").bounding_box()
    devtools = page.context.new_cdp_session(page)
    for down in depth, depth + 1 / 12:
        for move in range(_MOVES + 1):
            point = {"x": box["x"] + box["width"] * move / _MOVES, "y": box["y"] + box["height"] * down}
            kind = "touchMove" if move else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            page.wait_for_timeout(_MOVE_MS * (move < _MOVES))
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    full_ms = page.evaluate(_FULL_PICTURE)
    return page.evaluate("Promise.all(seen.splice(0))"), full_ms


def _seconds_to_roll(page: "Page") -> float:
    page.evaluate(_IDLE)
    page.tap("#play")
    seconds = float(page.evaluate(_ROLLING)) / 1000
    page.tap("#edit")
    return seconds
