"""Updating a stick that already runs the game, over its REPL.

Changed files first arrive beside the old game. One command then swaps them in, the record first, so a
cable pulled at any point leaves the old game, the new one, or a mixture that the record still describes.
"""

from marblestick.staging import Files
from marblestick.stick import filesystem, frozen, plan
from marblestick.stick.game import Game
from marblestick.stick.image import Image
from marblestick.stick.link import Link, StickError
from marblestick.stick.plan import INCOMING, RECORD, Record
from marblestick.stick.progress import progress

_FULL = "OSError: 28"  # MicroPython has no name for ENOSPC
_MPY_6_3 = 0x306  # in the low ten bits of sys.implementation._mpy


def update(stick: Link, game: Game, image: Image | None) -> bool:
    """False, with nothing written, if this stick needs a full install."""
    paths = stick.list()
    record = Record.parse(stick.read(RECORD)) if RECORD in paths else Record()
    stamp = stick.frozen_stamp()
    if (
        not (stamp or plan.has_game(paths))
        or (image and image.digest != record.image)
        or stick.eval("getattr(sys.implementation,'_mpy',0)&0x3ff") != _MPY_6_3
    ):
        return False
    if image:  # it may have been replaced behind the record's back
        in_image = frozen.stamp_in(image.contents)
        if in_image not in (stamp, frozen.UNSTAMPED):
            return False
        stamp = in_image

    wanted, supersedes = game.files(stamp)
    changes = plan.make_plan(
        paths, stick.digests(plan.worth_comparing(paths, record, wanted)), record, wanted
    )
    _discard_incoming(stick)
    if not (changes.write or changes.remove or changes.set_aside or supersedes != record.supersedes):
        print("The stick is up to date.")
        return True
    arrived = _send(
        stick, {RECORD: Record(changes.owned, record.image, supersedes).encode(), **changes.write}
    )
    stale = [(path, None) for path in changes.remove]
    stick.rearrange([arrived[0], *changes.set_aside.items(), *arrived[1:], *stale])
    changes.tell()
    print(f"Updated: {len(changes.write)} of {len(wanted)} files sent, {len(changes.remove)} removed.")
    return True


def _send(stick: Link, files: Files) -> list[tuple[str, str]]:
    """Where each file waits, and where it belongs."""
    moves = [(f"{INCOMING}{number}", path) for number, path in enumerate(files)]
    try:
        with progress("Sending changed files", sum(map(len, files.values()))) as advance:
            for waiting, path in moves:
                stick.write(waiting, files[path], advance)
    except StickError as error:
        _discard_incoming(stick)
        if error.last_line == _FULL:
            raise filesystem.no_room() from error
        raise
    return moves


def _discard_incoming(stick: Link) -> None:
    if waiting := stick.list(INCOMING.rstrip("/")):
        stick.rearrange((path, None) for path in waiting)
