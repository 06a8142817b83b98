"""`marblestick pull` copies a stick's Lab trials to a new CSV file, and clears them if asked."""

import argparse
import sys
from datetime import datetime
from pathlib import Path

from marble.lab import columns, pages
from marble.lab.trial import Trial
from marblestick import output
from marblestick.errors import UserError
from marblestick.paths import user_path
from marblestick.stick import ports
from marblestick.stick.link import Link, running_stick

_DRAFT = f"{pages.FOLDER}/draft"

# This runs on the stick, where the stopped game may still hold a page that a full disk would not take.
_PRINT_UNSAVED = """\
import sys
for _path, _data in getattr(sys.modules.get('marble.lab.logbook'), 'unsaved', dict)().items():
    print(_path, _data.hex())
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        default=".",
        metavar="PATH",
        help="a new file, or a folder to make lab-DATE-TIME.csv in (default: this folder)",
    )
    parser.add_argument("--clear", action="store_true", help="empty the stick once the copy is verified")
    ports.add_port(parser)


def run(args: argparse.Namespace) -> None:
    out = user_path(args.out)
    if output.is_folder(args.out) or not out.suffix:
        out /= f"lab-{datetime.now():%Y-%m-%d-%H%M}.csv"
    elif out.exists():
        raise UserError(f"{out} exists already: choose another name, or give --out a folder")
    # The restart at the end empties the stick's memory, so a folder that cannot be used must fail first.
    output.write_new(out, b"").unlink()
    with running_stick(args.port, keeps_memory=True) as stick:
        unsaved = _unsaved(stick)
        try:
            stored = pages.numbers(stick.list(pages.FOLDER))
            files = {pages.path(number): stick.read(pages.path(number)) for number in stored} | unsaved
        except BaseException:
            if unsaved:
                _copy(pages.trials(unsaved), out)
            raise
        found = {number: pages.Page(files[pages.path(number)]) for number in pages.numbers(files)}
        _copy([trial for page in found.values() for trial in page.trials()], out)
        if any(page.is_newer for page in found.values()):
            raise UserError(
                "the stick has trials from a newer Marblestick, which were neither copied nor cleared: "
                "upgrade this one and pull again"
            )
        for number, page in found.items():
            if not page.is_whole:
                _warn(
                    f"{pages.path(number)} is damaged and stays on the stick; rows rescued: {len(page.lines)}"
                )
        if args.clear and any(page.is_whole and page.lines for page in found.values()):
            _clear(stick, found, stored)
            print("The copy is verified and the stick is cleared. It goes on with the next participant.")
        elif unsaved:
            _warn("the stick is full, so its last trials are only in this copy; `pull --clear` makes room")


def _unsaved(stick: Link) -> dict[str, bytes]:
    lines = stick.exec(_PRINT_UNSAVED).splitlines()
    return {path: bytes.fromhex(digits) for path, digits in map(str.split, lines)}


def _warn(message: str) -> None:
    print(f"marblestick: {message}", file=sys.stderr)


def _copy(trials: list[Trial], out: Path) -> None:
    if not trials:
        print("No trials to copy.")
        return
    data = columns.csv_text(trials).encode("utf-8-sig")
    path = output.write_new(out, data)
    if path.read_bytes() != data:
        raise UserError(f"{path} does not read back as written, so the stick was left as it is")
    finished = sum(trial.finished for trial in trials)
    people = len({trial.run for trial in trials})
    print(
        f"{path}: participants: {people}, finished trials: {finished}, unfinished: {len(trials) - finished}"
    )


def _clear(stick: Link, found: dict[int, pages.Page], stored: list[int]) -> None:
    """A page with no rows carries the code and the count on, and takes the newest page's place."""
    code = next(page.heading["code"] for page in reversed(found.values()) if page.heading)
    successor = pages.encode(code, max(page.last_number() for page in found.values()), None, [])
    removals = [(pages.path(number), None) for number in stored if found[number].is_whole]
    stick.rearrange(removals[:-1])  # This makes room on a full stick.
    stick.write(_DRAFT, successor)
    stick.rearrange([(_DRAFT, pages.path(max(found) + 1)), *removals[-1:]])
