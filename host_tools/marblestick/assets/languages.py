"""Each language becomes one module for the stick: the texts that the game shows, and their glyphs."""

from marble.text import module_path
from marblestick.assets import module_source
from marblestick.text import ENGLISH, catalogue, choice, glyphs, marks

_ELLIPSIS = "\u2026"


def modules() -> dict[str, bytes]:
    wanted = marks.on_the_stick()
    names = choice.names()
    shared = glyphs.tables(_ELLIPSIS + "".join(text.english + text.plural for text in wanted), ENGLISH)
    for tag, name in names.items():
        shared += glyphs.tables(name, tag)
    index = {"NAMES": tuple(names.items()), "GLYPHS": shared}
    return {
        "marble/assets/languages.py": module_source(f"Rendered from {glyphs.NOTO_NOTICE}.", index),
        "marble/assets/Noto-LICENSE.txt": glyphs.noto_licence().encode(),
        **{module_path(tag): _module(tag, catalogue.translations(tag, wanted)) for tag in list(names)[1:]},
    }


def _module(tag: str, translations: catalogue.Translations) -> bytes:
    texts: dict[str, dict[str, str]] = {"": {}}
    for text, forms in translations.items():
        if not text.plural:
            texts.setdefault(text.context, {})[text.english] = forms[0]
    constants = {
        "TEXTS": texts.pop(""),
        "BY_CONTEXT": texts,
        "PLURALS": {text.english: forms for text, forms in translations.items() if text.plural},
        "FORMS": bytes(catalogue.plural_forms(tag)),
        "GLYPHS": glyphs.tables("".join(form for forms in translations.values() for form in forms), tag),
    }
    return module_source(f"Rendered from {glyphs.NOTO_NOTICE}.", constants)
