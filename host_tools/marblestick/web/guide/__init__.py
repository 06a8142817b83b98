"""The lesson guide as a page of the site. Its text is that of the manual's docs/lab-lesson*.md."""

from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from marblestick import paths
from marblestick.text import catalogue
from marblestick.web.pages import INDEX, Page

_HERE = Path(__file__).parent
_ON_THE_SITE = {"teacher.md": "{site}/teacher/"}


def page() -> Page:
    articles = "".join(f'<article lang="{tag}">\n{render(text)}</article>\n' for tag, text in texts().items())
    index = (_HERE / INDEX).read_text("utf-8").replace("{articles}", articles)
    return Page(_HERE, "guide/", {INDEX: index.encode()}, {})


def texts() -> dict[str, str]:
    """Return the guide's Markdown in each language that has one, English first."""
    folder = (paths.CHECKOUT or paths.PACKAGE) / "docs"
    files = {tag: folder / f"lab-lesson.{tag}.md" for tag in catalogue.tags()}
    files["en"] = folder / "lab-lesson.md"
    return {tag: path.read_text("utf-8") for tag, path in files.items() if path.exists()}


def render(text: str) -> str:
    """Return the HTML, without the paragraphs that link to the rest of the manual, which the site lacks."""
    markdown = MarkdownIt("commonmark").enable("table")
    tokens: list[Token] = []
    for block in SyntaxTreeNode(markdown.parse(text)).children:
        links = [node.attrs for node in block.walk() if node.type == "link"]
        if block.type == "paragraph" and any(link["href"] not in _ON_THE_SITE for link in links):
            continue
        for link in links:
            link["href"] = _ON_THE_SITE[str(link["href"])]
        if block.type == "table":
            _label_cells(block)
        tokens += block.to_tokens()
    return str(markdown.renderer.render(tokens, markdown.options, {}))


def _label_cells(table: SyntaxTreeNode) -> None:
    """Give each cell of a wide table its heading, which a phone shows in front of it."""
    headings, *rows = [node.children for node in table.walk() if node.type == "tr"]
    if len(headings) <= 2:
        return
    for row in rows:
        for heading, cell in zip(headings, row, strict=True):
            cell.attrs["data-heading"] = heading.children[0].content
