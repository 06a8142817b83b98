"""What the report and the worksheets share: the frame of a page, and how numbers are shown."""

import math
from collections.abc import Iterable
from html import escape
from importlib import resources

from marble.lab.trial import stopwatch_text
from marblestick.report.bounds import Time
from marblestick.text import current

# A folder of trials may hold our own pages too. This line tells them apart.
SIGNATURE = '<meta name="generator" content="Marblestick">'

_DOCUMENT = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{signature}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def document(title: str, style: str, parts: Iterable[str]) -> str:
    """Return one HTML file that needs no other, and no script. `style` names its own style sheet."""
    sheets = (resources.files(__package__).joinpath(name).read_text("utf-8") for name in ("paper.css", style))
    return _DOCUMENT.format(
        language=current(),
        signature=SIGNATURE,
        title=escape(title),
        style="".join(sheets),
        body="\n".join(parts),
    )


def tag(name: str, text: object, style: str = "") -> str:
    """Return an element that holds plain text."""
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{escape(str(text), quote=False)}</{name}>"


def row(heading: object, cells: Iterable[object]) -> str:
    return f"<tr>{tag('th', heading)}{''.join(tag('td', cell) for cell in cells)}</tr>"


def table(rows: Iterable[str], style: str = "") -> str:
    return f'<div class="wide"><table class="{style}">{"".join(rows)}</table></div>'


def seconds(value: float) -> str:
    """Return a time as the stick shows it."""
    size = stopwatch_text(round(abs(value) * 1000))
    return f"\u2212{size}" if value < 0 else size


def bounded(time: Time) -> str:
    return "≥" * time.is_cut + seconds(time.seconds)


def percent(chance: float) -> str:
    """Return it cut to a tenth, so that a chance just under 5% does not read as 5%."""
    return "<0.1%" if chance < 0.001 else f"{math.floor(round(chance * 1000, 6)) / 10:g}%"
