"""How the editor keeps levels: in the browser, as files, and from links."""

import random
from pathlib import Path

import pytest

from marblestick.journey import drawings, worlds
from marblestick.journey.rules.board import Board
from support.editing import Editor, module
from support.levels import cell, drawn

DRAWING = drawn({cell(3, 3): "O"})
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
BOXED = str.maketrans("+-|", "┼─│")
NOTE = "小明的作品\n"
_THROUGH_EDITOR_AND_LINK = f"""async (files) => {{
    const [{{ ask }}, {{ readFile }}] = [{module("studio")}, {module("files")}];
    const [{{ Grid }}, {{ add }}, {{ find }}] = [{module("grid")}, {module("work")}, {module("shelf")}];
    const texts = [];
    for (const [name, text] of files) {{
        const {{ level }} = await readFile(new File([text], name));
        const {{ id }} = add({{ ...level, rows: new Grid(level.rows).rows }});
        texts.push(ask("write", ask("open_link", ask("link", find(id).level, null)).level));
    }}
    return texts;
}}"""
_ADD_HOLE_AS_ANOTHER_TAB = """() => {
    const [[key, text]] = Object.entries(localStorage);
    const entry = JSON.parse(text);
    entry.level.rows[1] = `|S O${entry.level.rows[1].slice(4)}`;
    entry.changed++;
    localStorage.setItem(key, JSON.stringify(entry));
    dispatchEvent(new StorageEvent("storage", { key }));
}"""


def packed(rows):
    level = Board(rows).level
    return level.content, level.width, level.gem


def open_files(editor, files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    editor.page.set_input_files("#files", chosen)
    editor.wait_until("!document.getElementById('files').value")


def visit(editor, text):
    editor.page.evaluate("text => { location.hash = `level=${text}` }", text)
    editor.wait_until("document.getElementById('news').open || !document.getElementById('frame').hidden")


def test_all_built_in_levels_pass_through_the_editor_and_a_link_unchanged(editor, tmp_path):
    originals = [drawing for world in worlds.WORLDS for drawing in world.drawings()]
    files = [(drawing.path.name, drawing.path.read_text()) for drawing in originals]
    texts = editor.page.evaluate(_THROUGH_EDITOR_AND_LINK, files)
    assert len(texts) == 80
    for original, text in zip(originals, texts, strict=True):
        (tmp_path / "back.txt").write_text(text)
        assert packed(drawings.read(tmp_path / "back.txt").design.rows) == packed(original.design.rows)


def test_files_open_as_people_save_them(editor):
    wide, boxed = NOTE + DRAWING.translate(FULL_WIDTH), NOTE + DRAWING.translate(BOXED)
    files = {f"wide {name}.txt": wide.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "gbk")}
    files |= {f"boxed {name}.txt": boxed.encode(name) for name in ("cp950", "gbk", "utf-16-le")}
    files |= {
        "03-a.txt": DRAWING.replace("\n", "\r\n").encode(),
        "a.txt": f"café\n{DRAWING}".encode("cp1252"),
    }
    open_files(editor, files)
    levels = editor.kept()
    assert [packed(level["rows"]) for level in levels] == [packed(DRAWING.splitlines())] * len(files)
    assert {"A", "A 2", "Wide gbk"} < {level["name"] for level in levels} and not editor.is_open("#news")


def test_each_bad_file_is_named_with_its_cause(editor):
    lines = DRAWING.splitlines()
    files = {
        "<i>short.txt": "\n".join([*lines[:3], lines[3][:-3] + "|", *lines[4:]]).encode(),
        "large.txt": bytes(64001),
        "photo.txt": random.Random(1).randbytes(999),
        "note.txt": f"{DRAWING}\nlook: moon".encode(),
    }
    open_files(editor, files)
    short, large, photo, note = editor.page.locator("#news-text p").all_inner_texts()
    assert short == "<i>short.txt, line 4: This line is 25 characters wide, but the top border is 27."
    assert "64 kB" in large and "holds no level" in photo and "has no effect" in note
    assert [level["name"] for level in editor.kept()] == ["Note"]


def test_a_saved_file_is_the_level_on_the_command_line(editor, tmp_path):
    editor.open_level(editor.level() | {"name": "迷宮", "look": "coast", "gold_ms": 4200})
    editor.page.fill("#name", "小迷宮")
    editor.tap("#show-levels")
    with editor.page.expect_download() as saving:
        editor.tap("#own-cards .save")
    saving.value.save_as(path := Path(tmp_path, saving.value.suggested_filename))
    assert drawings.read(path).design.data() == editor.level()
    editor.tap("#own-cards .delete")
    editor.tap("#question-yes")
    editor.wait_until("!document.querySelector('#own-cards .card')")
    assert editor.kept() == []


def test_two_tabs_and_a_full_storage_lose_nothing(editor):
    editor.stroke("hole", (5, 5))
    with editor.page.context.new_page() as page:
        page.goto(editor.page.url)
        other = Editor(page).wait()
        other.stroke("hole", (7, 7))
        editor.wait_until(f"async () => {module('work')}.work.level.rows[7].includes('O')")

        refuse = "Storage.prototype.setItem = () => { throw new DOMException('full') }"
        page.evaluate(f"() => {{ {refuse} }}")
        other.stroke("hole", (9, 9))
        assert other.is_open("#unsaved")
        editor.stroke("bumper", (11, 11))
        page.on("dialog", lambda question: question.accept())
        page.reload()
        assert {(5, 5), (7, 7), (9, 9)} < other.wait().symbols().keys()
        other.stroke("hole", (13, 13))
        assert not other.is_open("#unsaved")
        boards = sorted("".join(level["rows"]) for level in other.kept())
    assert sorted((board.count("O"), board.count("B")) for board in boards) == [(2, 1), (4, 0)]


def test_a_finish_does_not_count_for_a_board_that_another_tab_has_changed(editor):
    editor.stroke("goal", (7, 1))
    editor.tap("#play")
    editor.page.evaluate(_ADD_HOLE_AS_ANOTHER_TAB)
    editor.finish()
    editor.tap("#edit")
    assert editor.symbols()[3, 1] == "O" and editor.level()["gold_ms"] == 0
    assert editor.status() == "Finish your level once, and you can share it."


def test_files_that_are_opened_close_the_dialogs_of_the_level_before(editor):
    editor.tap("#show-size")
    open_files(editor, {"a.txt": DRAWING.encode(), "b.txt": DRAWING.encode()})
    assert editor.is_open("#levels") and not editor.is_open("#sizing")
    editor.settle()
    assert editor.page.evaluate("document.activeElement.closest('dialog')?.id") == "levels"


def test_keeping_a_level_never_replaces_one_of_its_name(editor):
    editor.stroke("hole", (5, 5))
    mine = editor.level()
    theirs = mine | {"rows": editor.ask("maze", "prim", 13, 7, 1)["rows"]}
    for _ in range(2):
        visit(editor, editor.ask("link", theirs, None))
        editor.tap("#keep")
        editor.tap("#make-own")
    assert editor.kept() == [theirs | {"name": "My level 2"}, mine] and editor.level() == mine


@pytest.mark.parametrize("seed", range(4))
def test_a_bad_link_gets_one_sentence_and_touches_nothing(editor, seed):
    editor.stroke("hole", (5, 5))
    stored, level = editor.page.evaluate("JSON.stringify(localStorage)"), editor.level()
    link = editor.ask("link", level, None)
    at = random.Random(seed).randrange(8, len(link) - 1)
    changed = link[:at] + "xy"[link[at] == "x"] + link[at + 1 :]
    text, words = [(link[:at], "missing"), ("", "missing"), (changed, "changed"), (link * 999, "too large")][
        seed
    ]
    visit(editor, text)
    (sentence,) = editor.page.locator("#news-text p").all_inner_texts()
    assert words in sentence and editor.level() == level
    assert "#" not in editor.page.evaluate("location.href")
    assert editor.page.evaluate("JSON.stringify(localStorage)") == stored
