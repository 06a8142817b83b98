"""The queue between the page's clock and the sound card's, fed with a pure tone."""

from pathlib import Path

import pytest

from marblestick.web import game, server
from support.browser import LAPTOP

PLAY = """async ({ seconds, drift, hitchMs }) => {
    const { SampleQueue } = await import("./sample_queue.js");
    const queue = new SampleQueue(32000);
    const output = new Float32Array(128);
    let [made, nextFrameMs, last, steepest, quietest, longest] = [0, 0, 0, 0, 1, 0];
    for (let nowMs = 0, frames = 0; nowMs < seconds * 1000; nowMs += 4) {
        if (nowMs >= nextFrameMs) {
            const count = Math.floor((nowMs * (1 + drift)) / 8) * 256 - made;
            queue.put(Int16Array.from({ length: count }, () => 16384 * Math.sin(made++ / 10)));
            nextFrameMs += ++frames === 100 ? hitchMs : frames % 7 ? 16.7 : 33.3;
        }
        queue.take(output);
        for (const sample of output) [steepest, last] = [Math.max(steepest, Math.abs(sample - last)), sample];
        if (nowMs > 3000) quietest = Math.min(quietest, Math.max(...output));
        if (nowMs > 3000) longest = Math.max(longest, queue.backlog / 32);
    }
    return { steepest, quietest, longest };
}"""


@pytest.fixture(scope="module")
def page(profiles):
    module = Path(game.__file__).with_name("sample_queue.js").read_bytes()
    with (
        server.serving({"index.html": b"", "sample_queue.js": module}) as address,
        profiles[LAPTOP].new_page() as page,
    ):
        page.goto(address)
        yield page


@pytest.mark.parametrize(("drift", "hitch_ms"), [(0.0005, 17), (-0.0005, 17), (0, 500)])
def test_there_is_no_gap_no_click_and_no_growing_delay(page, drift, hitch_ms):
    heard = page.evaluate(PLAY, {"seconds": 150 if drift else 5, "drift": drift, "hitchMs": hitch_ms})
    assert heard["quietest"] > 0.49
    assert heard["steepest"] < 0.06  # the tone's own is 0.05
    assert heard["longest"] < 100
