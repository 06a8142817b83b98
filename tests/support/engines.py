"""WebKit and Firefox, which Playwright cannot drive in the builds that Debian has.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket.
"""

import base64
import contextlib
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

WEBKIT, FIREFOX = ENGINES = ("webkit", "firefox")
ENTER, ESCAPE = "\ue007", "\ue00c"

_LOOPBACK = "127.0.0.1"
_WEBKIT_SETTINGS = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # Xvfb would only imitate a graphics card
    "JSC_thresholdForOMGOptimizeAfterWarmUp": "5000000",  # only the busiest WebAssembly is worth optimising
}
_FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # Each of these saves work that no page can see.
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.webextensions.remote": False,
    "fission.autostart": False,
    "javascript.options.wasm_lazy_tiering_level": 1,
    "layout.frame_rate": 10,
}
# Each command's path in WebDriver, by its name in Marionette.
_PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "FindElement": "element",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
    "PerformActions": "actions",
    "TakeScreenshot": "screenshot",
}


class Page:
    """A page with a few methods of Playwright's page. Clicks and keys are real input."""

    def __init__(self, send):
        self._send = send

    def goto(self, url):
        self._send("Navigate", url=url)

    def evaluate(self, expression, argument=None):
        """Return the expression's value. As in Playwright, call a function and await a promise."""
        script = (
            f"const value = ({expression}); return typeof value == 'function' ? value(arguments[0]) : value"
        )
        return self._send("ExecuteScript", script=script, args=[argument])

    def wait_until(self, expression):
        return _wait_for(lambda: self.evaluate(expression), expression)

    def inner_text(self, selector):
        return self.evaluate("selector => document.querySelector(selector).innerText", selector)

    def click(self, selector):
        self._send("ElementClick", id=self._find(selector))

    def type(self, selector, text):
        """Type a text, which may hold ENTER. For a file input, give a path."""
        self._send("ElementSendKeys", id=self._find(selector), text=text)

    def press(self, key):
        steps = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self._send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def screenshot(self):
        return base64.b64decode(self._send("TakeScreenshot"))

    def _find(self, selector):
        (found,) = self._send("FindElement", using="css selector", value=selector).values()
        return found


@contextlib.contextmanager
def running(engine):
    """Yield a Page in a new profile. The test is skipped if the browser is not installed."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        (_webkit if engine == WEBKIT else _firefox)(home) as send,
    ):
        yield Page(send)


@contextlib.contextmanager
def _webkit(home):
    with socket.create_server((_LOOPBACK, 0)) as spare:
        port = spare.getsockname()[1]

    def request(method, path, body=None):
        with contextlib.closing(http.client.HTTPConnection(_LOOPBACK, port, timeout=60)) as connection:
            connection.request(method, path, None if body is None else json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def is_ready():
        with contextlib.suppress(ConnectionRefusedError):
            return request("GET", "/status")

    def send(command, **body):
        path = f"/session/{session}/{_PATHS[command].format(**body)}"
        return request("GET", path) if command == "TakeScreenshot" else request("POST", path, body)

    with _process(home, "xvfb-run", "--auto-servernum", _program("WebKitWebDriver"), f"--port={port}"):
        _wait_for(is_ready, "WebKit has started")
        session = request("POST", "/session", {"capabilities": {}})["sessionId"]
        yield send
        request("DELETE", f"/session/{session}")


@contextlib.contextmanager
def _firefox(home):
    lines = [
        f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _FIREFOX_PREFERENCES.items()
    ]
    Path(home, "user.js").write_text("\n".join(lines))
    port = Path(home, "MarionetteActivePort")

    def receive():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def send(command, **body):
        message = json.dumps([0, 0, f"WebDriver:{command}", body]).encode()
        link.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        assert not error, error
        return result.get("value")

    with _process(home, "firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home):
        _wait_for(lambda: port.exists() and port.read_text(), "Firefox has started")
        with (
            socket.create_connection((_LOOPBACK, int(port.read_text())), 60) as link,
            link.makefile("rb") as stream,
        ):
            receive()
            send("NewSession")
            yield send


@contextlib.contextmanager
def _process(home, name, *words):
    """Run a program in a group of its own, so that its children end with it."""
    environment = {key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
    with subprocess.Popen(
        [_program(name), *words],
        env=environment | _WEBKIT_SETTINGS | {"HOME": home, "TMPDIR": home},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


def _wait_for(condition, what):
    deadline = time.monotonic() + 90
    while not (value := condition()):
        assert time.monotonic() < deadline, f"never true: {what}"
        time.sleep(0.05)
    return value
