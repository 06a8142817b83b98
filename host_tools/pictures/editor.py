"""The picture docs/images/editor.png: a level on a phone, as it is drawn, played and sent to a friend."""

import io
from typing import TYPE_CHECKING

from PIL import Image

from bench import chromium
from marblestick import staging
from marblestick.journey.pictures import contact_sheet
from marblestick.web import editor, server
from pictures.recording import save_png

if TYPE_CHECKING:
    from playwright.sync_api import Page

_WIDTH, _HEIGHT = 360, 660
_SCALE = 1.5
# A tool, and the tiles that its stroke goes through. The top row stays free for a quick run.
_STROKES = [
    ("wall", [(4, 2), (4, 10), (10, 10)]),
    ("wall", [(16, 14), (16, 8), (26, 8)]),
    ("goal", [(25, 1)]),
    ("ice", [(7, 3), (15, 3), (15, 5), (7, 5)]),
    ("sand", [(19, 13), (25, 13), (25, 11), (19, 11)]),
    ("block", [(1, 13), (5, 13)]),
    ("hole", [(7, 7), (11, 7)]),
    ("bumper", [(13, 11)]),
    ("turnstile", [(20, 4)]),
    ("gem", [(23, 11)]),
    ("key", [(1, 9)]),
    ("gate", [(16, 11)]),
]


def main() -> None:
    files = editor.page(staging.stage()).lay_out()
    with server.serving(files) as address, chromium.running() as browser:
        page = browser.new_page(
            viewport={"width": _WIDTH, "height": _HEIGHT}, device_scale_factor=_SCALE, has_touch=True
        )
        page.goto(f"{address}editor/")
        page.click("#name")
        page.keyboard.type("Pond dash\n")
        for tool, tiles in _STROKES:
            _draw(page, tool, tiles)
        shots = [_shot(page)]
        page.click("#play")
        page.keyboard.down("ArrowRight")
        page.wait_for_selector("#share-now:enabled")
        shots.append(_shot(page, after_ms=6000))
        page.keyboard.up("ArrowRight")
        page.click("#share-now")
        page.goto(page.input_value("#link"))
        shots.append(_shot(page))
    save_png(contact_sheet(shots, 4 * shots[0].width), "editor.png")


def _draw(page: "Page", tool: str, tiles: list[tuple[int, int]]) -> None:
    page.click(f"[data-tool={tool}]")
    box = page.locator("#sheet").bounding_box()
    assert box
    for index, (x, y) in enumerate(tiles):
        page.mouse.move(box["x"] + box["width"] * x / 26, box["y"] + box["height"] * y / 14)
        if not index:
            page.mouse.down()
    page.mouse.up()


def _shot(page: "Page", after_ms: int = 1000) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(after_ms)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


if __name__ == "__main__":
    main()
