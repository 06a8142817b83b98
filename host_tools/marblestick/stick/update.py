"""The update of a stick that already runs the game, over its REPL.

The stick makes the plan. Changed files first arrive beside the old game, and one command then swaps them in,
so a cable that is pulled at any point leaves the old game or the new one.
"""

from typing import TYPE_CHECKING

from marblestick.errors import UserError
from marblestick.stick import filesystem, frozen
from marblestick.stick.device.plan import INCOMING, UNSTAMPED
from marblestick.stick.game import Game
from marblestick.stick.image import Image
from marblestick.stick.link import Link, StickError
from marblestick.stick.progress import progress

if TYPE_CHECKING:
    from marblestick.stick.device.plan import Summary

START_LINE = "from marble.start import play; play()"
NO_ROOM = "OSError: 28"  # MicroPython has no name for ENOSPC


def update(stick: Link, game: Game, image: Image | None) -> bool:
    """Update the game. Return False, with nothing written, if this stick needs a full install."""
    found = stick.call("survey")
    if found["is_newer"]:
        raise newer_release()
    if not (found["has_game"] and found["loads_game"]) or (image and image.digest != found["image"]):
        return False
    stamp = found["stamp"]
    if image:  # it may have been replaced behind the record's back
        in_image = frozen.stamp_in(image.contents)
        if in_image not in (stamp, UNSTAMPED):
            return False
        stamp = in_image

    try:
        if needed := stick.call("begin_update", game.offer(), stamp, None):
            with progress("Sending changed files", sum(len(game.files[path]) for path in needed)) as advance:
                for path in sorted(needed, key=lambda path: len(game.files[path])):  # the mount changes less
                    stick.write(INCOMING + path, game.files[path], advance)
        summary: Summary = stick.call_and_wait("finish_update")
    except StickError as error:
        stick.call("discard_update")
        if error.last_line == NO_ROOM:
            raise filesystem.no_room() from error
        raise
    tell_about_other_files(summary)
    if summary["has_changed"]:
        print(f"Updated. Files written: {summary['written']}, removed: {summary['removed']}.")
    else:
        print("The stick is up to date.")
    return True


def tell_about_other_files(summary: "Summary") -> None:
    if moved := summary["set_aside"]:
        old, new = min(moved.items())
        others = f" and {len(moved) - 1} more" if len(moved) > 1 else ""
        print(f"In the game's way, so moved to {new.removesuffix(old)} on the stick: {old}{others}")
    if summary["keeps_own_main"]:
        print(f"Your own main.py stays as it is. The line `{START_LINE}` starts the game from it.")
    if summary["keeps_own_mazes"]:
        print("The stick keeps its own mazes. MAZES=stock or MAZES=mine (--mazes) replaces them.")


def newer_release() -> UserError:
    return UserError("this stick has a newer Marblestick than this computer: update yours first")
