"""This module loads the one language that the player has chosen."""

import sys

from marble import text
from marble.assets import languages
from marble.text import glyphs

ENGLISH = "en"
NAMES = languages.NAMES

glyphs.add(languages.GLYPHS)


def choose(tag: str) -> None:
    """A language that is unknown or cannot load gives English, so that the game can always speak."""
    text.use({}, {}, {}, b"")
    glyphs.use(())
    if tag == ENGLISH:
        return
    name = text.module_path(tag)[:-3].replace("/", ".")
    try:
        __import__(name)
        module = sys.modules.pop(name)
        delattr(sys.modules["marble.assets"], name.split(".")[-1])  # so that another choice frees it
        glyphs.use(module.GLYPHS)
        text.use(module.TEXTS, module.BY_CONTEXT, module.PLURALS, module.FORMS)
    except Exception:
        pass
