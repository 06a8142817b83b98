"""Comparing screens with recorded ones in every language, and checking that their texts fit."""

from pathlib import Path

import pytest
from PIL import Image, ImageChops

from marble.store.save import PATH, Save
from marblestick.text import ENGLISH, catalogue
from support import probe

FOLDER = Path(__file__).parents[1] / "screens"

_TEXT_MODULE = "marble/display/text.py"
_WATCH = b"\nimport text_watch\ntext_watch.watch(Font)\n"


def watched(files):
    """Return the same firmware, made to note each text that does not fit."""
    watcher = Path(__file__).with_name("text_watch.py")
    return files | {_TEXT_MODULE: files[_TEXT_MODULE] + _WATCH, watcher.name: watcher.read_bytes()}


def in_language(files, tag):
    save = Save.decode(files[PATH]) if PATH in files else Save()
    save.language = tag
    return files | {PATH: save.encode()}


def misfits(sim):
    return sim.eval("__import__('text_watch').problems")


class Screens:
    def __init__(self, record, scratch, language):
        self.simulators = []
        self._recorded = set()
        self._record, self._scratch, self._language = record, scratch, language

    def __call__(self, name, shown, loose=()):
        """Check an image, or a simulator whose scene is then drawn again in each language.

        `loose` has the beginnings of texts that need not fit: one on a picture, or a long name.
        """
        is_image = isinstance(shown, Image.Image)
        self._compare(name, self._language, shown if is_image else shown.screen())
        if not is_image:
            for tag in reversed(catalogue.tags()):
                probe.redraw_in(shown, tag)
                self._compare(name, tag, shown.screen())
        for sim in self.simulators:
            found = {
                text: problem for text, problem in misfits(sim).items() if not text.startswith(tuple(loose))
            }
            assert not found, f"texts drawn up to {name} do not fit: {found}"
            sim.exec("__import__('text_watch').problems.clear()")

    def _compare(self, name, tag, image):
        recorded = FOLDER / (f"{name}.png" if tag == ENGLISH else f"{name}.{tag}.png")
        if self._record and recorded not in self._recorded:
            image.save(recorded, optimize=True)
            self._recorded.add(recorded)
        expected = Image.open(recorded).convert("RGB")
        difference = ImageChops.difference(expected, image)
        if difference.getbbox():
            sheet = Image.new("RGB", (3 * image.width, image.height))
            for index, part in enumerate([expected, image, difference]):
                sheet.paste(part, (index * image.width, 0))
            sheet.save(self._scratch / recorded.name)
            pytest.fail(
                f"{name} has changed: see {self._scratch / recorded.name}; `make screens` records it anew"
            )
