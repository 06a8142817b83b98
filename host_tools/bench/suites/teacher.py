"""The time that a teacher waits for her page, in headless Chromium."""

import random
import statistics
import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import mazes
from bench.session import Bench
from bench.table import Row
from marble.lab import code, routes, token
from marble.lab.experiment import NAMED_GROUPS, Experiment
from marble.lab.trial import RUN_BYTES, Trial, run_name
from marblestick.web import server, teacher

if TYPE_CHECKING:
    from playwright.sync_api import Browser

TITLE = "The teacher's page, timed in Chromium on this computer"

_STUDENTS = 40
_BYTES_A_SECOND = 10e6 / 8
_LATENCY_SECONDS = 0.04

# A simulated teacher, who takes no time: she types a class code, pastes all the results but one, and turns to
# Discuss. Then she does the same with the last result. Each time ends once the browser has drawn its frame.
_LESSON = """async ([code, lines]) => {
  const element = (id) => document.getElementById(id);
  async function until(isDone) {
    while (!isDone()) {
      if (element("fault").open) throw new Error(element("fault").innerText);
      if (performance.now() > 90000) throw new Error(`Never true: ${isDone}`);
      await new Promise((wake) => setTimeout(wake, 5));
    }
    await new Promise((wake) => requestAnimationFrame(() => setTimeout(wake)));
    return performance.now() / 1000;
  }
  async function handIn(some, total) {
    element("to-collect").click();
    element("pasted").value = some.join("\\n");
    element("paste").requestSubmit();
    element("to-discuss").click();
    const report = element("report").contentDocument;
    return until(() => report.querySelectorAll(".register tbody").length === total);
  }
  const form = await until(() => element("make").checkVisibility());
  element("have-code").click();
  element("known-code").value = code;
  element("known-form").requestSubmit();
  await until(() => element("to-collect").href);
  const first = await handIn(lines.slice(1), lines.length - 1);
  return [form, first, (await handIn(lines.slice(0, 1), lines.length)) - first];
}"""


class _SlowLine(dict[str, bytes]):
    """Files that share one slow connection. Chromium's own throttling would miss the page's worker."""

    def __init__(self, files: dict[str, bytes]) -> None:
        super().__init__(files)
        self.served = 0
        self._line = threading.Lock()

    def __getitem__(self, name: str) -> bytes:
        contents = super().__getitem__(name)
        time.sleep(_LATENCY_SECONDS)
        for start in range(0, len(contents), 16384):
            with self._line:
                part = min(16384, len(contents) - start)
                self.served += part
                time.sleep(part / _BYTES_A_SECOND)
            time.sleep(0)  # another file may have its turn
        return contents


def rows(bench: Bench) -> Iterator[Row]:
    from bench import chromium

    files = teacher.page().lay_out()
    slow = _SlowLine(files)
    experiment = code.make(bench.seed, design=NAMED_GROUPS, trials=8)
    with chromium.running() as browser:
        runs = [_lesson(browser, files, experiment, bench.seed) for _ in range(3 if bench.quick else 7)]
        slow_form, slow_first, _ = _lesson(browser, slow, experiment, bench.seed)
    form, first, one_more = map(statistics.median, zip(*runs, strict=True))
    yield Row("Form shown, while Python loads", form, "s", at_most=1)
    yield Row("First report, nothing cached", first, "s", at_most=6)
    yield Row(f"One more result to the report of {_STUDENTS} students", one_more, "s", at_most=0.5)
    yield Row("What the page downloads, uncompressed", slow.served / 1e6, "MB")
    yield Row("Form shown at 10 Mbit/s", slow_form, "s")
    yield Row("First report at 10 Mbit/s, uncompressed", slow_first, "s")


def _lesson(browser: "Browser", files: dict[str, bytes], experiment: Experiment, seed: int) -> list[float]:
    """Return the lesson's three times, in a new browser profile."""
    with server.serving(files) as address, browser.new_page() as page:
        page.goto(f"{address}teacher/")
        return list(page.evaluate(_LESSON, [experiment.code, list(_lines(experiment, seed))]))


def _lines(experiment: Experiment, seed: int) -> Iterator[str]:
    chance = random.Random(seed)
    for seat in range(1, _STUDENTS + 1):
        name, own = f"{seat} 學生", experiment.for_participant(seat)
        run, best = run_name(chance.randbytes(RUN_BYTES)), mazes.shortest_route(*own.layout())
        trials = []
        for number in range(1, experiment.trials + 1):
            errors, walk = int(chance.uniform(0, 20) / number), list(best)
            for _ in range(errors):  # the student goes a few cells back, and returns
                at = chance.randrange(5, len(walk) - 1)
                walk[at:at] = walk[at : at - 4 : -1] + walk[at - 4 : at]
            measures = len(walk) * 10 * chance.randint(30, 90), errors, len(walk), len(best), 1, "tilt"
            trials.append(Trial(run, name, own.code, number, *measures, "", 0, "", routes.of_cells(walk)))
        yield token.line(name, token.fitted(trials))
