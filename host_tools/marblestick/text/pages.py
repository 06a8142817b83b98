"""A web page's part of the catalogue, in the form that language.js reads."""

import json
from collections.abc import Iterable
from pathlib import Path

from marblestick.text import catalogue, choice, marks


def files(page: str, sources: Iterable[Path]) -> dict[str, bytes]:
    """Return a file for each language, with only the texts that these sources mark."""
    wanted = marks.find(sources)
    made = {"languages.js": f"export default {_json(choice.names())};\n"}
    for tag in catalogue.tags()[1:]:
        texts: dict[str, object] = {}
        for text, forms in catalogue.translations(tag, wanted).items():
            key = f"{text.context}\x04{text.english}" if text.context else text.english
            texts |= {f"{key}\0": forms} if text.plural else {key: forms[0]}
        made[f"texts-{page}-{tag}.json"] = _json({"texts": texts, "forms": catalogue.plural_forms(tag)})
    return {name: contents.encode() for name, contents in made.items()}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
