"""`marblestick restore`: a backup onto a stick, after a backup of what it replaces."""

import argparse

from marblestick.paths import user_path
from marblestick.stick import backups, install, ports
from marblestick.stick.backups import Backup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "backup",
        nargs="?",
        type=user_path,
        metavar="BACKUP",
        help="a file, or a name from --list (default: this stick's backup, if it has only one)",
    )
    parser.add_argument("--list", action="store_true", help="show the backups on this computer, and stop")
    parser.add_argument(
        "--from-another-stick", action="store_true", help="allow a backup of a different stick"
    )
    ports.add_port(parser)


def run(args: argparse.Namespace) -> None:
    if args.list:
        found = backups.listed()
        print(f"{'Backups' if found else 'No backups'} in {backups.folder()}")
        for backup in found:
            print(f"{backup.path.name}  {backup.describe()}")
        return
    chosen = args.backup and Backup(args.backup)
    if chosen and not chosen.path.exists() and (backups.folder() / chosen.path).exists():
        chosen = Backup(backups.folder() / chosen.path)
    install.restore(ports.find(args.port), chosen, args.from_another_stick)
