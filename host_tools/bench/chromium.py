"""A headless Chromium under Playwright, for the page's tests and its benchmark."""

import contextlib
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from marblestick.errors import UserError

FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


def program() -> str:
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if found := shutil.which(name):
            return found
    raise UserError("Chromium is not on PATH: install it to test and time the page.")


@contextlib.contextmanager
def running(path: str | None = None, *flags: str) -> Iterator[Browser]:
    path = path or program()
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags]) as browser,
    ):
        yield browser
