"""The teacher's page as tests use it, in any browser."""

import random
from urllib.parse import parse_qs, urlsplit

import mazes
from marble.lab import code, insight, routes, token
from marble.lab.trial import RUN_BYTES, Trial, run_name
from support import browser

# Waiting within the page costs far less than asking it again and again.
_SHOWN = """async ([selector, words]) => {
  const shown = () => {
    const found = document.querySelector(selector);
    if (!found?.checkVisibility()) return "";
    return found.contentDocument?.body.textContent ?? found.innerText;
  };
  for (let looks = 0; looks < 400 && !(shown() && shown().includes(words)); looks++) {
    const fault = document.querySelector("#fault[open]");
    if (fault) throw new Error(fault.innerText);
    await new Promise((wake) => setTimeout(wake, 40));
  }
  return shown();
}"""
_STORED = """async () => {
  const keyval = await import(new URL("idb-keyval.js", document.querySelector("script").src));
  const store = keyval.createStore(`marblestick-teacher:${new URL("..", location).pathname}`, "format-1");
  const readable = (_, value) => (value instanceof Uint8Array ? new TextDecoder().decode(value) : value);
  window.plant = (key, record) => keyval.set(key, record, store);
  return JSON.stringify(await keyval.values(store), readable);
}"""


def trials_of(class_code, names, seed=1, mark=""):
    """Return the trials of simulated students in that class, by name. Their wrong turns drop out."""
    chance, experiment, found = random.Random(seed), code.parse(class_code), {}
    for name in names:
        own, run = experiment.for_participant(name), run_name(chance.randbytes(RUN_BYTES))
        found[name] = []
        for number in range(1, (experiment.trials or 2) + 1):
            maze, start, goal = own.layout(number)
            best = mazes.shortest_route(maze, start, goal)
            walk, errors = _walk(maze, best, chance, 0.5**number)
            time_ms = 10 * len(walk) * chance.randint(60, 120)
            choice = insight.MAP_CHOICES.get(own.role(number), "")
            measures = time_ms, errors, len(walk), len(best), 1, "tilt", choice
            found[name].append(Trial(run, name, own.code, number, *measures, 0, mark, routes.of_cells(walk)))
    return found


def _walk(maze, best, chance, share):
    """Return the best route with a step into that share of its side ways, and how many those are."""
    walk = []
    for cell in best[:-1]:
        walk.append(cell)
        for step in (1, -1, maze.width, -maze.width):
            is_side_way = cell != best[0] and not maze.tiles[cell + step] and cell + 2 * step not in best
            if is_side_way and chance.random() < share:
                walk += [cell + 2 * step, cell]
    return [*walk, best[-1]], (len(walk) + 1 - len(best)) // 2


def lines_of(class_code, names, seed=1, mark="", trials=None):
    found = trials_of(class_code, names, seed, mark)
    return [token.line(name, [tuple(trial) for trial in found[name][:trials]]) for name in names]


class Teacher(browser.Tab):
    """A teacher at her page. `page` is Playwright's, or for most methods one from `support.engines`."""

    def wait_for(self, selector, words=""):
        """Return the text that the element shows, once it has these words."""
        for _ in range(5):  # WebDriver gives one script only 30 seconds
            if words in (text := self.page.evaluate(_SHOWN, [selector, words])) and text:
                return text
        raise AssertionError(f"{selector} shows {text!r}, without {words!r}")

    def make_class(self):
        """Press Make the class, and return the code."""
        self.wait_for("#minutes")
        self.page.click("#make")
        return self.wait_for("#code").replace(" ", "")

    def mark(self):
        return parse_qs(urlsplit(self.page.input_value("#link")).query)["mark"][0]

    def stored(self):
        """Return every record in the browser's storage, as JSON. `plant(key, record)` then adds one."""
        return self.page.evaluate(_STORED)

    def turn_to(self, step):
        self.page.click(f"#to-{step}")
        self.wait_for(f"#{step}:not([data-waiting])")

    def paste(self, text):
        self.page.evaluate("text => { document.getElementById('pasted').value = text }", text)
        self.page.click("#paste button")

    def seats(self):
        """Return each tile as its state, seat, trials and name."""
        return self.page.evaluate(
            """[...document.querySelectorAll("#seats li")].map(
                (li) => [li.className, ...[...li.querySelectorAll(":not(button)")].map((e) => e.textContent)]
                    .join(" "))"""
        )

    def report(self, words=""):
        """Return the report's text, once it has these words."""
        return self.wait_for("#report", words)

    def download(self, selector):
        with self.page.expect_download() as coming:
            self.page.click(selector)
        return coming.value.path().read_bytes()
