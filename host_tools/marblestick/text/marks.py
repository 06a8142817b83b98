"""Finding the texts that Python, JavaScript and HTML sources mark for translation."""

import ast
import csv
import html
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from marblestick import paths

# A start-up into Lab does not import these modules, so each has its texts in a part of its own.
_AFTER_START_UP = (
    "ui/empty_battery",
    "ui/race",
    *(f"lab/screens/{name}" for name in ("code", "ending", "maze", "result", "spirit_level")),
)

# What each mark's first arguments are.
_MARKS = {
    "tr": ("english",),
    "later": ("english",),
    "tr_in": ("context", "english"),
    "trIn": ("context", "english"),
    "tr_n": ("english", "plural"),
    "trN": ("english", "plural"),
}
_CALL = rf"\b({'|'.join(_MARKS)})\("
_STRING = r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`$]*`)"""
_NOTE = r"(?:#|//|<!--) Translators: (.*?)(?: -->)?$"
_ATTRIBUTES = ("title", "placeholder", "aria-label", "alt")


class Text(NamedTuple):
    english: str
    context: str = ""
    plural: str = ""


Notes = dict[Text, str]
"""Each text has its comment for translators, which may be empty."""


def everywhere() -> Notes:
    return find([paths.package_dir("marble"), paths.PACKAGE]) | _level_names()


def on_the_stick() -> dict[str, Notes]:
    """Return the stick's texts in parts, each named after the package or module that needs it."""
    game = paths.package_dir("marble")
    modes = sorted(screens.parent for screens in game.glob("*/screens"))
    places = [game, *modes, *(game / f"{module}.py" for module in _AFTER_START_UP)]
    sources: dict[Path, list[Path]] = {place: [] for place in places}
    for path in sorted(game.rglob("*.py")):
        sources[next(place for place in [path, *path.parents] if place in sources)].append(path)
    sources[game].append(paths.PACKAGE / "assets")
    sources[game / "journey"].append(paths.PACKAGE / "journey")
    parts: dict[str, Notes] = {}
    for place in places:
        name = ".".join(place.relative_to(game.parent).with_suffix("").parts)
        notes = find(sources[place]) | (_level_names() if place == game / "journey" else {})
        known = {text for outer in parts_around(name, parts) for text in parts[outer]}
        parts[name] = {text: note for text, note in notes.items() if text not in known}
    return parts


def parts_around(name: str, parts: Iterable[str]) -> list[str]:
    """Return the parts that are always loaded when this one is."""
    return [outer for outer in parts if name.startswith(f"{outer}.")]


def find(places: Iterable[Path]) -> Notes:
    """Return the texts that are marked in these files and folders."""
    readers = {".py": _in_python, ".js": _in_javascript, ".html": _in_html}
    notes: Notes = {}
    for place in places:
        for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
            if path.suffix in readers:
                source = path.read_text(encoding="utf-8")
                line_above = dict(enumerate(source.split("\n"), 2))
                for text, line_number in readers[path.suffix](source):
                    note = re.search(_NOTE, line_above.get(line_number, ""))
                    notes[text] = note[1] if note else notes.get(text, "")
    return notes


def _level_names() -> Notes:
    with (paths.PACKAGE / "journey/levels/marks.csv").open(encoding="utf-8", newline="") as file:
        return {Text(row["level"], "level"): "" for row in csv.DictReader(file)}


def _marked(mark: str, arguments: list[object], line_number: int) -> Iterator[tuple[Text, int]]:
    given = zip(_MARKS[mark], arguments, strict=False)
    parts = {part: value for part, value in given if value and isinstance(value, str)}
    if len(parts) == len(_MARKS[mark]):
        yield Text(**parts), line_number


def _in_python(source: str) -> Iterator[tuple[Text, int]]:
    """Find the marks with `ast`, since Babel's reader cannot see into an f-string before Python 3.12."""
    if re.search(_CALL, source):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
                if name in _MARKS:
                    yield from _marked(name, [getattr(one, "value", None) for one in node.args], node.lineno)


def _in_javascript(source: str) -> Iterator[tuple[Text, int]]:
    for call in re.finditer(rf"{_CALL}\s*{_STRING}(?:\s*,\s*{_STRING})?", source):
        arguments: list[object] = [_unquoted(literal) for literal in call.groups()[1:] if literal]
        yield from _marked(call[1], arguments, source.count("\n", 0, call.start()) + 1)


def _unquoted(literal: str) -> object:
    """Return a JavaScript string's value. Its usual escapes are also Python's."""
    return literal[1:-1] if literal[0] == "`" else ast.literal_eval(literal)


def _in_html(source: str) -> Iterator[tuple[Text, int]]:
    page = _Page()
    page.feed(source)
    yield from page.found
    yield from _in_javascript(source)


class _Page(HTMLParser):
    """A reader of a page's texts, which spells each as language.js will get it from the browser."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[Text, int]] = []
        self._tag = self._content = ""
        self._depth = self._line_number = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name in _ATTRIBUTES:
                self._add(value or "", self.getpos()[0])
        if self._depth:
            self._depth += tag == self._tag
            spelled = "".join(f' {name}="{html.escape(value or "")}"' for name, value in attrs)
            self._content += f"<{tag}{spelled}>"
        elif "data-tr" in dict(attrs):
            self._tag, self._content, self._depth, self._line_number = tag, "", 1, self.getpos()[0]

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_data(self, data: str) -> None:
        self._content += html.escape(data, quote=False).replace("\xa0", "&nbsp;")

    def handle_endtag(self, tag: str) -> None:
        if self._depth:
            self._depth -= tag == self._tag
            if self._depth:
                self._content += f"</{tag}>"
            else:
                has_markup = "<" in self._content
                self._add(self._content if has_markup else html.unescape(self._content), self._line_number)

    def _add(self, shown: str, line_number: int) -> None:
        if english := re.sub(r"[ \t\r\n]+", " ", shown).strip():
            self.found.append((Text(english), line_number))
