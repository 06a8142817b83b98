"""The editor's page, used as a person would use it."""

import inspect

from marblestick.journey.rules.style import tidied
from marblestick.sim import autopilot
from support import browser, probe

_SHEET = "document.getElementById('sheet').getBoundingClientRect().toJSON()"


def module(name):
    """Return JavaScript for one of the page's own modules."""
    return f"(await pageModule('{name}'))"


def _tidy(level):
    return level | {"rows": tidied(level["rows"])}


class Editor(browser.Tab):
    """A tab with the editor. A place on the board is `(x, y)` in tiles."""

    def wait(self):
        self.wait_until("document.getElementById('starting')?.hidden")
        return self.settle()

    def settle(self):
        """Wait until every picture has been painted."""
        self.wait_until(f"async () => {module('studio')}.isIdle()")
        return self

    def level(self):
        return _tidy(self.page.evaluate(f"async () => {module('work')}.work.level"))

    def kept(self):
        """Return the levels of the list."""
        return [_tidy(entry["level"]) for entry in self.page.evaluate(f"async () => {module('shelf')}.all()")]

    def symbols(self):
        """Return what is inside the border, by its place."""
        rows = self.level()["rows"]
        inside = [(x, y) for y in range(1, len(rows) - 1) for x in range(1, len(rows[0]) - 1)]
        return {(x, y): rows[y][x] for x, y in inside if rows[y][x] not in " .+"}

    def ask(self, method, *values):
        return self.page.evaluate(f"async request => {module('studio')}.ask(...request)", [method, *values])

    def open_level(self, level):
        self.page.evaluate(f"async level => {module('work')}.openNew(level)", level)
        return self.settle()

    def places(self, tiles):
        """Return where these tiles are in the window."""
        box, width = self.page.evaluate(_SHEET), len(self.level()["rows"][0])
        scale = box["width"] / (8.5 * (width - 1) + 2)
        return [(box["x"] + (8.5 * x + 1) * scale, box["y"] + (8.5 * y + 1) * scale) for x, y in tiles]

    def stroke(self, tool, *tiles, variant=None):
        """Choose a tool, and tap one tile or drag through several, with a finger."""
        self.tap(f"[data-tool={tool}]")
        if variant is not None:
            self.tap(f"#variants > :nth-child({variant + 1})")
        self.touch(*self.places(tiles))
        self.touch()

    def status(self):
        return self.settle().text("#status-text")

    def is_open(self, selector):
        return self.page.evaluate("selector => document.querySelector(selector).checkVisibility()", selector)

    def finish(self, wait_ms=0):
        """Let a simulated player roll to the goal by the keys. It can dawdle on the way, to be slower."""
        self.run(100)
        self.exec(inspect.getsource(autopilot))
        probe.name_inside(self, steered="scene.run")
        self.exec("pilot = Autopilot(steered.arena, steered.goal)")
        if wait_ms:
            self.page.evaluate("ms => rollToGoal('keys', ms)", 600)
            self.run(wait_ms, 50)
        assert self.page.evaluate("rollToGoal('keys')")
        self.run(1000, 50)
