"""The licences of everything that a site hands to its visitors."""

from marblestick.assets import bmi270
from marblestick.assets.drawing import ROBOTO
from marblestick.text.glyphs import noto_licence

_MIT_HOLDERS = """\
Marblestick: Copyright (c) 2027 The Marblestick authors
MicroPython: Copyright (c) 2013-2026 Damien P. George
micropython-lib: Copyright (c) 2013, 2014 micropython-lib contributors
Emscripten's runtime: Copyright (c) 2010-2014 Emscripten authors
"""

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


def text() -> str:
    sections = {
        "Marblestick, and MicroPython's WebAssembly build: the MIT License": f"{_MIT_HOLDERS}\n{_MIT}",
        "Bosch's configuration image for the BMI270, in firmware.json": bmi270.NOTICE,
        "The game's letters, rendered from Roboto, copyright Google Inc.": (ROBOTO / "LICENSE").read_text(
            encoding="utf-8"
        ),
        "The game's Chinese characters, rendered from Noto Sans CJK": noto_licence(),
    }
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{body}" for title, body in sections.items())
