"""The modules language.js and glyphs.js in a browser, on a small page of their own."""

import json

import pytest

from marblestick import paths
from marblestick.text import catalogue, glyphs, pages, plain
from marblestick.text.marks import Text
from marblestick.web import server
from support import browser

PAGE = """<!doctype html><meta charset="utf-8"><select title="Language"></select>
<p data-tr>Press
  <kbd class=key>A</kbd> &amp; go</p><b data-tr>Q &amp; A</b>
<script type="module">
window.words = await import("./language.js");
const { trN, trIn, startLanguage, onLanguage } = words;
window.said = (count) => [trN("{count} day", "{count} days", count, { count }), trIn("verb", "Play")];
onLanguage((tag) => (window.told = tag));
await startLanguage("test", document.querySelector("select"));
window.ready = true;
</script>"""
CHINESE = {
    Text("Language"): ("語言",),
    Text('Press <kbd class="key">A</kbd> &amp; go'): ('按 <kbd class="key">A</kbd> 出發',),
    Text("Q & A"): ("問 & 答",),
    Text("Play", "verb"): ("玩",),
    Text("{count} day", plural="{count} days"): ("{count} 天",),
}


@pytest.fixture(scope="module")
def page(profiles, tmp_path_factory):
    source = tmp_path_factory.mktemp("page") / "index.html"
    source.write_text(PAGE, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogue, "translations", lambda tag, wanted: {one: CHINESE[one] for one in wanted})
        files = pages.files("test", [source]) | {"index.html": PAGE.encode()}
    for name in "address.js", "language.js", "storage.js", "glyphs.js":
        files[name] = (paths.PACKAGE / "web/shared" / name).read_bytes()
    context = profiles[browser.PHONE].browser.new_context(locale="zh-TW")
    with server.serving(files) as address, context:
        tab = context.new_page()
        tab.goto(address)
        tab.wait_for_function("window.ready")
        yield tab


def test_a_page_follows_the_browser_and_remembers_a_switch(page):
    def shown():
        parts = "[document.documentElement.lang, document.querySelector('select').title, ...said(2)]"
        return [page.inner_text("p"), page.inner_text("b"), *page.evaluate(parts)]

    english = ["Press A & go", "Q & A", "en", "Language", "2 days", "Play"]
    assert shown() == ["按 A 出發", "問 & 答", "zh-Hant", "語言", "2 天", "玩"]
    page.select_option("select", label="English")
    page.wait_for_function("window.told === 'en'")
    assert shown() == english
    page.reload()
    page.wait_for_function("window.ready")
    assert shown() == english


def test_the_switch_goes_back_if_a_language_cannot_be_fetched(page):
    before = page.input_value("select")
    page.evaluate("window.told = null")
    page.route("**/texts-test-zh-Hans.json", lambda request: request.abort(), times=1)
    page.select_option("select", "zh-Hans")
    page.wait_for_function("window.told")
    assert page.input_value("select") == page.evaluate("words.language()") == before


def test_wishes_typing_and_fields(page):
    for wishes, tag in (["zh-HK"], "zh-Hant"), (["no good", "eo", "zh"], "zh-Hans"), (["eo"], "en"):
        assert page.evaluate(f"words.match({wishes}, {catalogue.tags()})") == tag
    typed = "".join(
        map(chr, [*range(0x2010, 0x2020), 0x2212, *range(0x3000, 0x3004), *range(0xFF01, 0xFF5F)])
    )
    assert page.evaluate("(typed) => words.plain(typed)", typed) == plain(typed)
    keys = [{"key": "Enter"}, {"key": "Enter", "isComposing": True}, {"key": "Enter", "keyCode": 229}]
    assert page.evaluate("(keys) => keys.map(words.isEnter)", keys) == [True, False, False]
    assert page.evaluate("words.tr('{a} {b}', { a: '$& {b}', b: 0 })") == "$& {b} 0"


def test_the_firmware_draws_a_name_from_the_browser_s_glyphs(page, start):
    sent = page.evaluate("async () => (await import('./glyphs.js')).glyphsFor('Ωa')")
    ((codes, sheets),) = json.loads(sent)
    ((_, built),) = glyphs.tables("子", "zh-Hant")
    assert codes == [ord("Ω")]
    assert [(*one[:2], len(one[3])) for one in sheets] == [(*one[:2], len(one[3])) for one in built]
    sim = start(boot=False)
    sim.exec(f"""
import json
from marble.display import surface, text
text.glyphs.add(json.loads({sent!r}))
paper = surface.Surface(16, 17)
end = text.SMALL.draw(paper, "Ω", 0, 1, 0xFFFF)
""")
    rows = [bytes(map(bool, sim.eval("paper.pixels")[32 * row : 32 * row + 32 : 2])) for row in range(17)]
    assert 10 <= sim.eval("end") <= 14
    assert rows[8].count(b"\1\0") == 2 and not any(rows[16])  # its two sides, and nothing below
