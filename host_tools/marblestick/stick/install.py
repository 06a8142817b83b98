"""The steps that get the game, or a backup, onto a stick in any state.

Rewriting the flash starts with a verified backup. Until it ends, the first sector names that backup, so
a stick whose cable was pulled says itself where its files are.
"""

import contextlib

from marblestick.errors import UserError
from marblestick.staging import Files
from marblestick.stick import backups, contents, download, startup
from marblestick.stick.backups import Backup
from marblestick.stick.game import Game
from marblestick.stick.image import Image
from marblestick.stick.link import Link, NoAnswer, StickError
from marblestick.stick.loader import IF_DARK, Loader
from marblestick.stick.ports import Port
from marblestick.stick.update import tell_about_other_files, update


def flash(port: Port, game: Game, image: Image | None) -> None:
    """Update the game if it runs there; otherwise install `image`, or the stock one, and the game."""
    answered = False
    with contextlib.suppress(NoAnswer, StickError), Link(port) as stick:
        answered = True
        with contextlib.suppress(StickError):  # a damaged filesystem, say, which a full install mends
            if update(stick, game, image):
                return
        image = image or download.stock_image()  # first, so that a failed download leaves the stick running
        stick.leave_in_download_mode()
    image = image or download.stock_image()
    with Loader(port) as loader:
        backup, before = _back_up(loader, image.contents)
        after, summary = contents.for_stick(image, game, _files_to_keep(before), answered)
        loader.write_all(after, backup.marker(before), "Installing")
    tell_about_other_files(summary)
    print("Installed and verified.")
    startup.confirm(port)


def restore(port: Port, chosen: Backup | None, from_another_stick: bool) -> None:
    """Put back `chosen`, or else this stick's only backup."""
    wanted = chosen.read() if chosen else None
    if chosen and not chosen.mac:
        print(f"{chosen.path.name} has been renamed, so it cannot be checked for damage.")
    with contextlib.suppress(NoAnswer, StickError), Link(port) as stick:
        stick.leave_in_download_mode()
    with Loader(port) as loader:
        chosen = chosen or _only_backup(loader.mac)
        if chosen.mac not in (loader.mac, None) and not from_another_stick:
            raise UserError(
                f"{chosen.path.name} is a backup of another stick (this one is {loader.mac}): "
                "to copy it here, saves and all, add --from-another-stick"
            )
        wanted = wanted or chosen.read()
        backup, before = _back_up(loader, wanted)
        loader.write_all(wanted, backup.marker(before), "Restoring")
    if chosen.mac:
        print(f"Restored {chosen.path.name} and verified it. {IF_DARK}")
    else:
        print(f"Wrote {chosen.path.name}. {IF_DARK} If that does not help, restore another backup.")


def _only_backup(mac: str) -> Backup:
    found = backups.listed(mac)
    if not found:
        raise UserError(f"{backups.folder()} holds no backup of this stick ({mac}): name the file to restore")
    if len(found) > 1:
        raise UserError(
            f"this stick ({mac}) has {len(found)} backups: name one from `marblestick restore --list`"
        )
    return found[0]


def _back_up(loader: Loader, similar: bytes) -> tuple[Backup, bytes]:
    """Make a verified copy of what the stick holds, or held before a rewrite that did not finish."""
    backup = backups.marked_in(loader.read_start())
    if backup and backup.mac == loader.mac and (before := backup.read_if_sound()):
        print(f"The last attempt did not finish. Going on from its backup, {backup.path}")
        return backup, before
    # This stick's last backup is likely to be close, and so is the last of any: a class set starts alike.
    recent = {*backups.listed(loader.mac)[-1:], *backups.listed()[-1:]}
    before = loader.read_all([similar, *(backup.read_if_sound() or b"" for backup in recent)])
    backup = backups.keep(loader.mac, before)
    print(f"The backup is {backup.path}")
    return backup, before


def _files_to_keep(flash: bytes) -> Files:
    """Return the files in `flash`, and name those that cannot be kept."""
    if backups.has_lost_its_files(flash) and (earlier := backups.marked_in(flash)):
        print(
            f"The last attempt did not finish, and its backup is not in {backups.folder()}. "
            f"To get the stick's saves back, restore {earlier.path.name} on the computer that made it."
        )
    damaged: list[str] = []
    files = backups.files_in(flash, damaged.append)
    if damaged:
        what = "all its files" if damaged == ["/"] else ", ".join(damaged)
        print(f"The stick's filesystem is damaged. These remain only in the backup: {what}")
    return files
