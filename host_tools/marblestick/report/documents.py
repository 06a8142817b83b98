"""Web pages, Word and Writer documents, and the JSON of chat programs, as plain text and tables."""

import json
import re
from html.parser import HTMLParser
from xml.parsers import expat

from marble.lab import token

# The parts of a docx file that hold text.
WORD_PARTS = re.compile(r"word/(document|header|footer|footnotes|endnotes|comments)\d*\.xml")
WORD_INSERTS = re.compile(r"word/a[lf]t?chunk[^/]*", re.IGNORECASE)  # whole files, such as web pages
WRITER_KIND = b"application/vnd.oasis.opendocument.text"

_PAGE = re.compile(
    r"\s*<(!doctype|\?xml|!--|html|head|meta|body|div|p|span|font|table|pre|br?|h\d|[ou]l)[\s>]",
    re.IGNORECASE,
)
_STRING = re.compile(r'"(?:\\.|[^"\\])*+"')

# The tags of HTML, Word and Writer, without their prefixes.
_TABLES = {"table", "tbl"}
_ROWS = {"tr", "table-row"}
_CELLS = {"td", "th", "tc", "table-cell"}
_LINES = {"p", "div", "li", "pre", "blockquote", "textarea", "title", "h", *(f"h{size}" for size in "123456")}
_SIGNS = {"br": "\n", "cr": "\n", "line-break": "\n", "tab": "\t", "noBreakHyphen": "-"}
_NOT_SHOWN = {"pPr", "del", "moveFrom", "instrText", "Fallback", "tracked-changes"}  # of Word and Writer
_NOT_SHOWN |= {"positionH", "positionV", "sizeRelH", "sizeRelV"}  # the numbers that place a text box

Rows = list[list[str]]
_Cell = list[str]  # its text, in the pieces in which it came
_Table = list[list[_Cell]]


class Document:
    """The `text` outside the tables, and the `tables`. One inside another is a table of its own."""

    def __init__(self) -> None:
        self._text: list[str] = []
        self._tables: list[_Table] = []
        self._open: list[_Table] = []  # from the outermost to the innermost

    @property
    def text(self) -> str:
        return "".join(self._text)

    @property
    def tables(self) -> list[Rows]:
        return [[["".join(cell).strip() for cell in row] for row in table] for table in self._tables]

    def start(self, tag: str) -> None:
        if tag in _TABLES:
            self._tables.append([])
            self._open.append(self._tables[-1])
        elif self._open and tag in _ROWS | _CELLS:
            rows = self._open[-1]
            if tag in _ROWS or not rows:
                rows.append([])
            if tag in _CELLS:
                rows[-1].append([])
        elif tag in _SIGNS:
            self.write(_SIGNS[tag])
        else:
            self.end(tag)

    def end(self, tag: str) -> None:
        if tag in _TABLES and self._open:
            self._open.pop()
        if tag in _LINES | _TABLES and self._is_within_line:
            self.write("\n")

    def write(self, text: str) -> None:
        if text.strip(" ") or self._is_within_line:
            self._pieces.append(text)

    @property
    def _is_within_line(self) -> bool:
        return self._pieces[-1:] not in ([], ["\n"])

    @property
    def _pieces(self) -> list[str]:
        """The text of the cell that is open, or else the text outside the tables."""
        rows = self._open[-1] if self._open else []
        return rows[-1][-1] if rows and rows[-1] else self._text


class _PageReader(HTMLParser):
    """What a browser shows of a page. Links, scripts and comments count only if they hold a hand-in code."""

    def __init__(self) -> None:
        super().__init__()
        self.document = Document()
        self.unseen: list[str] = []
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.unseen += [value for _, value in attrs if value]
        self.document.start(tag)
        if tag in ("script", "style", "pre", "textarea"):
            self._inside = tag

    def handle_endtag(self, tag: str) -> None:
        self.document.end(tag)
        if tag == self._inside:
            self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside in ("script", "style"):
            self.unseen.append(data)
        else:
            self.document.write(data if self._inside else re.sub("[\r\n]+", " ", data))

    def handle_comment(self, data: str) -> None:
        self.unseen.append(data)

    unknown_decl = handle_comment


def is_page(text: str) -> bool:
    return bool(_PAGE.match(text))


def of_page(text: str) -> Document:
    reader = _PageReader()
    reader.feed(text + "\n")
    # A tag that is never closed stays text. The library's `close` would take very long over many of them.
    reader.document.write("\n" + reader.rawdata)
    reader.document.write("".join(f"\n{each}" for each in reader.unseen if token.START in each.upper()))
    return reader.document


def of_xml(parts: list[bytes]) -> Document:
    """Return a Word or Writer document, without what its author has deleted."""
    document = Document()
    hidden = 0

    def start(tag: str, _: object) -> None:
        nonlocal hidden
        name = tag.rpartition(":")[2]
        if hidden or name in _NOT_SHOWN:
            hidden += 1
        else:
            document.start(name)

    def end(tag: str) -> None:
        nonlocal hidden
        if hidden:
            hidden -= 1
        else:
            document.end(tag.rpartition(":")[2])

    def write(text: str) -> None:
        if not hidden and not (text.isspace() and "\n" in text):
            document.write(text)

    for part in parts:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, write
        parser.Parse(part, True)
    return document


def without_escapes(text: str) -> str:
    """Return JSON with each string as it was typed, on the line where it stood. Other text is unchanged."""
    if not (_is_json(text) or all(map(_is_json, text.strip().split("\n")))):
        return text
    typed = _STRING.sub(lambda string: " ".join(["", *_typed(json.loads(string[0])).splitlines(), ""]), text)
    return typed.encode(errors="replace").decode()  # a chat may have cut an emoji in half


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), list | dict)
    except (ValueError, RecursionError):
        return False


def _typed(message: str) -> str:
    if not is_page(message):
        return message
    page = of_page(message)
    return "\n".join([page.text, *("\t".join(row) for table in page.tables for row in table)])
