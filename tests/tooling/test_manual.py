"""The manual's links and length."""

import re

import pytest
from markdown_it import MarkdownIt

from marblestick import paths

MANUAL = sorted((paths.CHECKOUT / "docs").rglob("*.md"))
PAGES = [*sorted(paths.CHECKOUT.glob("*.md")), *MANUAL]


def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    tokens = parsed(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    parts = [part for token in parsed(page) for part in token.children or ()]
    for link in filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts)):
        name, _, anchor = link.partition("#")
        if "://" not in name:
            target = page.parent / name if name else page
            assert target.exists() and (not anchor or anchor in anchors(target)), link


def test_the_manual_stays_short():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in MANUAL) <= 23_000
