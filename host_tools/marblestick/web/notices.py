"""The licences of everything that a site hands to its visitors."""

from collections.abc import Iterable

from marblestick.web.pages import Page

_MIT = """\
Permission is hereby granted, free of charge, to any person obtaining a copy of this software and
associated documentation files (the "Software"), to deal in the Software without restriction, including
without limitation the rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is furnished to do so, subject to the
following conditions:

The above copyright notice and this permission notice shall be included in all copies or substantial
portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT
LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO
EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER
IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE
USE OR OTHER DEALINGS IN THE SOFTWARE.
"""


def mit_licence(holders: str) -> str:
    """Return the MIT License for a part whose package has no copy of it."""
    return f"MIT License\n\n{holders.strip()}\n\n{_MIT}"


def text(pages: Iterable[Page]) -> str:
    sections = {"Marblestick": mit_licence("Copyright (c) 2027 The Marblestick authors")}
    for page in pages:
        sections |= page.notices
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{body}" for title, body in sections.items())
