"""The static site: its layout, and writing it to a folder that may hold other things."""

from collections.abc import Sequence
from pathlib import Path

from marblestick.files import output
from marblestick.staging import Files
from marblestick.stick import mip
from marblestick.web import editor, game, guide, notices, teacher
from marblestick.web.pages import FOLDER, Page

INVENTORY = f"{FOLDER}/inventory.json"


def lay_out(firmware: Files, more_pages: Sequence[Page] = ()) -> Files:
    """Return the site that runs this firmware, as `{path: contents}`."""
    others = [editor.page(firmware), teacher.page(), guide.page(), *more_pages]
    pages = [game.page(firmware, others), *others]
    files = {
        f"{FOLDER}/notices.txt": notices.text(pages).encode(),
        game.WORKER.name: game.WORKER.read_bytes(),
    }
    files |= {f"mip/{path}": contents for path, contents in mip.files(firmware).items()}
    for page in pages:
        files |= page.lay_out()
    return files


def write(site: Files, folder: Path) -> None:
    output.write_folder(site, folder, INVENTORY)
