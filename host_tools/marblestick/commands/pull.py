"""`marblestick pull`: a stick's Lab trials, copied to a new CSV file and cleared if asked."""

import argparse
from datetime import datetime
from pathlib import Path

from marble.lab import columns, pages
from marble.lab.trial import Trial
from marblestick.errors import UserError, warn
from marblestick.files import output
from marblestick.paths import user_path
from marblestick.stick import agent, ports
from marblestick.stick.link import Link, running_stick

_DRAFT = f"{pages.FOLDER}/draft"
_OPEN = pages.path(pages.OPEN)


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
        unsaved = bytes.fromhex(stick.exec(agent.PRINT_UNSAVED))
        files = _copy_from(stick, unsaved, out)
        found = {number: pages.split(files[pages.path(number)]) for number in pages.numbers(files)}
        if any(page.is_newer for file in found.values() for page in file):
            raise UserError(
                "the stick has trials from a newer Marblestick, which were neither copied nor cleared: "
                "upgrade this one and pull again"
            )
        damaged = [number for number, file in found.items() if not all(page.is_whole for page in file)]
        for number in damaged:
            rescued = sum(len(page.lines) for page in found[number])
            warn(f"{pages.path(number)} is damaged and stays on the stick; rows rescued from it: {rescued}")
        if args.clear and (unsaved or any(found[number][0].lines for number in found.keys() - damaged)):
            _clear(stick, found, damaged, unsaved)
            print("The copy is verified and the stick is cleared. It goes on with the next participant.")
        elif unsaved:
            warn("the stick is full, so its last trials are only in this copy; `pull --clear` makes room")


def _copy_from(stick: Link, unsaved: bytes, out: Path) -> dict[str, bytes]:
    """Copy the trials, and return Lab's files. Unsaved trials are copied even if no file can be read."""
    try:
        paths = map(pages.path, pages.numbers(stick.list(pages.FOLDER)))
        files = {path: stick.read(path) for path in paths}
    except BaseException:
        if unsaved:
            _copy(pages.trials({}, unsaved), out)
        raise
    _copy(pages.trials(files, unsaved), out)
    return files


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


def _clear(stick: Link, found: dict[int, list[pages.Page]], damaged: list[int], unsaved: bytes) -> None:
    """Replace the stick's files by an empty open page, which keeps the code and the count of participants."""
    every_page = [page for file in found.values() for page in file] + pages.split(unsaved)
    code = next((page.heading["code"] for page in reversed(every_page) if page.heading), "")
    free = max(found, default=0) + 1
    successor = pages.encode(code, max(page.last_number() for page in every_page), None, [], free + 1)
    removals = [(pages.path(number), None) for number in found if number not in (*damaged, pages.OPEN)]
    # With no open page, the newest file holds the count of participants, so it goes last.
    newest = [] if pages.OPEN in found else removals[-1:]
    stick.rearrange([removal for removal in removals if removal not in newest])  # A full stick now has room.
    stick.write(_DRAFT, successor)
    aside = [(_OPEN, pages.path(free))] if pages.OPEN in damaged else []
    stick.rearrange([*aside, (_DRAFT, _OPEN), *newest])
