"""The game's page, used as a person would use it."""

import base64
import functools
import inspect
import io
import time
from pathlib import Path

from PIL import Image

from marble.lab import token
from marble.lab.trial import Trial
from marblestick.building import npm
from marblestick.sim import autopilot
from support import probe

LAPTOP, PHONE = "laptop", "phone"
DEVICES = {
    LAPTOP: {"viewport": {"width": 900, "height": 500}},
    PHONE: {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
}
SCRIPT = Path(__file__).with_suffix(".js")
QR_READER = npm.Package("jsqr", "1.4.0", "b5299b37917a1fe7a8cab9dd5cc6b8accf82663add80abe5bf7761a921cc6602")

_SCAN = "([text, ...size]) => jsQR(Uint8ClampedArray.from(atob(text), (c) => c.charCodeAt()), ...size)?.data"
_LAYOUT_FAULTS = SCRIPT.with_name("layout_faults.js").read_text().removesuffix(";\n")
_AFTER_MEDIA_QUERIES = "new Promise(afterNextFrame)"
_ORIENTATIONS = {0: "portraitPrimary", 90: "landscapePrimary", 270: "landscapeSecondary"}


def trials_in(line):
    return [Trial(*row) for row in token.decode(line.split()[-1])] if line else []


class Tab:
    """A tab with enough of the Simulator's API for `support.probe`. Time passes only in `run`.

    `page` is Playwright's, or for the simpler methods one from `support.engines`.
    """

    def __init__(self, page):
        self.page = page

    @functools.cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def wait_until(self, expression):
        """Wait for a true value. Playwright's own way needs `eval`, which the page forbids."""
        for _ in range(1500):
            if value := self.page.evaluate(expression):
                return value
            time.sleep(0.02)
        raise AssertionError(f"never true: {expression}")

    def wait_for_game(self):
        self.wait_until("document.getElementById('loading')?.hidden")
        self.run(600, 50)  # the first save takes as long as on the stick

    def submit(self, field, text):
        self.wait_until(f"document.querySelector('{field}')?.checkVisibility()")
        self.page.fill(field, text)
        self.page.keyboard.press("Enter")

    def join(self, name):
        self.submit("#name", name)
        self.wait_for_game()

    def wait_for_mode(self):
        """Wait for the download of a mode that has just been chosen."""
        self.wait_until("async () => passTime(50) ?? !(await gameStick()).eval('bridge.modes.wanted()')")
        self.run(100)

    def frames(self, count):
        self.run(count * 1000 / 60)

    def place_of(self, x, y):
        """Return where a pixel of the upright picture is in the window."""
        box = self.page.evaluate("document.getElementById('screen').getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] * (x + 0.5) / 240, box["y"] + box["height"] * (y + 0.5) / 135

    def place_of_hint(self, press):
        hints = self.eval("__import__('sys').modules['marble.display.widgets'].shown_hints")
        ((left, top, right, bottom, _),) = [hint for hint in hints if hint[4] == press]
        return self.place_of((left + right) // 2, (top + bottom) // 2)

    def set_off(self):
        """Begin a trial with the keys, and leave the start cell."""
        self.click("A")
        for key in ("Right", "Up", "Down"):
            self.hold(f"Arrow{key}", 400)
        assert probe.time_ms(self)

    def hand_in(self):
        """Return the trials in the line that Hand in shows, and close it."""
        self.page.click("#hand-in", force=True)
        if self.page.is_visible("#stop"):
            self.page.click("#stop .primary", force=True)
        line = self.page.input_value("#line")
        self.page.keyboard.press("Escape")
        return trials_in(line)

    def run(self, ms, frame_ms=1000 / 60):
        self.page.evaluate("times => passTime(...times)", [ms, frame_ms])

    def exec(self, source):
        self.page.evaluate("async source => (await gameStick()).exec(source)", source)

    def eval(self, expression):
        return self.page.evaluate("async expression => (await gameStick()).eval(expression)", expression)

    def click(self, button):
        self.page.keyboard.press(button.lower())
        self.run(200)

    def hold(self, key, ms=800):
        self.page.keyboard.down(key)
        self.run(ms)
        self.page.keyboard.up(key)
        self.run(100)

    def text(self, selector):
        return self.page.inner_text(selector)

    def screen(self):
        address = self.page.evaluate("document.getElementById('screen').toDataURL()")
        picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
        return picture.convert("RGB").resize((240, 135), Image.Resampling.NEAREST)

    def scan_qr_code(self):
        """Return the text of the QR code in a screenshot."""
        self.page.evaluate(f"() => {{ {QR_READER.read('dist/jsQR.js').decode()} }}")
        seen = Image.open(io.BytesIO(self.page.screenshot())).convert("RGBA")
        return self.page.evaluate(_SCAN, [base64.b64encode(seen.tobytes()).decode(), *seen.size])

    def pull(self):
        """Return the signs of the push on the ball, right and down, in the picture."""
        self.run(50)
        return tuple((push > 20) - (push < -20) for push in probe.lean(self))

    def roll_to_goal(self, kind):
        self.exec(inspect.getsource(autopilot))
        probe.name_inside(self, steered="scene.run")
        self.exec("pilot = Autopilot(steered.arena, steered.goal)")
        assert self.page.evaluate("kind => rollToGoal(kind)", kind)
        self.run(1000)

    def box(self, selector):
        """Return an element's left, top, right and bottom in the window."""
        box = self.page.locator(selector).bounding_box()
        return box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]

    def tap(self, selector):
        """Tap the place where an element is. Fail unless it can be seen there."""
        left, top, right, bottom = self.box(selector)
        middle = [(left + right) / 2, (top + bottom) / 2]
        is_on_top = "(part, middle) => part.contains(document.elementFromPoint(...middle))"
        assert self.page.locator(selector).evaluate(is_on_top, middle), selector
        self.page.touchscreen.tap(*middle)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.wait_until(f"innerWidth == {width} && innerHeight == {height}")
        self.page.evaluate(_AFTER_MEDIA_QUERIES)
        self.run(20)

    def let_notices_pass(self):
        """Wait for a notice, and take it away as a few seconds would."""
        self.page.wait_for_selector("#notice p")
        self.page.evaluate("document.getElementById('notice').replaceChildren()")

    def layout_faults(self):
        """Return what is turned, cut, covered or outside the window, among the page's own parts."""
        return self.page.evaluate(_LAYOUT_FAULTS)

    def set_hidden(self, hidden):
        """Hide or show the tab, which headless Chromium never does by itself."""
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def turn_phone(self, angle):
        """Turn it anticlockwise from upright, with the browser turning too."""
        width, height = sorted(DEVICES[PHONE]["viewport"].values(), reverse=angle != 0)
        orientation = {"type": _ORIENTATIONS[angle], "angle": angle}
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.devtools.send("Emulation.setDeviceMetricsOverride", metrics | {"screenOrientation": orientation})
        self.wait_until(f"screen.orientation.angle == {angle} && innerWidth == {width}")
        self.run(50)

    def set_sensor(self, beta, gamma):
        """Set Chromium's own sensor. `beta` lowers the phone's bottom edge, and `gamma` its right."""
        angles = {"alpha": 40, "beta": beta, "gamma": gamma}
        self.devtools.send("DeviceOrientation.setDeviceOrientationOverride", angles)

    def tilt_phone(self, beta, gamma):
        """Tilt it, and wait until the page has had the reading."""
        self.page.evaluate("addEventListener('deviceorientation', event => { window.sensed = event })")
        self.set_sensor(beta, gamma)
        arrived = f"Math.hypot(window.sensed?.beta - {beta}, window.sensed?.gamma - {gamma}) < 0.5"
        self.wait_until(arrived)

    def touch(self, *points):
        """Put one finger down and move it through these points; with none, lift it."""
        if not points:
            self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        for index, (x, y) in enumerate(points):
            event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            self.devtools.send("Input.dispatchTouchEvent", event)
