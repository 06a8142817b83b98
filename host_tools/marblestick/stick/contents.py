"""The whole flash for a full install: MicroPython, the game, and the files that stay."""

from typing import TYPE_CHECKING

from marblestick.staging import Files
from marblestick.stick import filesystem, frozen
from marblestick.stick.device.plan import BOOT, INCOMING, RECORD, Plan, Record, has_code
from marblestick.stick.game import Game
from marblestick.stick.image import Image
from marblestick.stick.layout import ERASED, FLASH_SIZE
from marblestick.stick.update import newer_release

if TYPE_CHECKING:
    from marblestick.stick.device.plan import Summary


def for_blank_stick(image: Image, game: Game) -> bytes:
    return for_stick(image, game, {}, answered=False)[0]


def for_stick(image: Image, game: Game, files: Files, answered: bool) -> tuple[bytes, "Summary"]:
    """Return the flash and a summary. Unless the stick `answered`, set a boot.py aside: it may hang."""
    if Record(files.get(RECORD, b"")).is_newer:
        raise newer_release()
    suspects = [BOOT] if not answered and has_code(files.get(BOOT, b"")) else []
    stamp = frozen.stamp_in(image.contents)
    plan = Plan(game.offer(), files, lambda path: [files[path]], stamp, image.digest, suspects)
    span = image.filesystem
    volume = filesystem.pack(carried_out(plan, files, game.files), span.stop - span.start)
    return (image.contents.ljust(span.start, ERASED) + volume).ljust(FLASH_SIZE, ERASED), plan.summary


def carried_out(plan: Plan, files: Files, offered: Files) -> Files:
    """Return the files that a stick has after it has followed the plan."""
    arrived = {path: offered[path] for path in plan.needed} | plan.made
    after = files | {INCOMING + path: contents for path, contents in arrived.items()}
    for old, new in plan.moves:
        contents = after.pop(old)
        if new:
            after[new] = contents
    return after
