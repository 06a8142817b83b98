"""`marblestick pull`: copy a stick's Lab trials to a new CSV file, and clear them if asked."""

import argparse
import itertools
import sys
from datetime import datetime
from pathlib import Path

from marble.lab import columns, pages
from marble.lab.trial import Trial
from marblestick.errors import UserError
from marblestick.files import write_atomically
from marblestick.paths import user_path
from marblestick.stick import ports
from marblestick.stick.link import Link, running_stick

_DRAFT = f"{pages.FOLDER}/draft"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=user_path,
        default=".",
        metavar="PATH",
        help="a new file, or a folder to make lab-DATE-TIME.csv in (default: this folder)",
    )
    parser.add_argument("--clear", action="store_true", help="empty the stick once the copy is verified")
    ports.add_port(parser)


def run(args: argparse.Namespace) -> None:
    if args.out.exists() and not args.out.is_dir():
        raise UserError(f"{args.out} exists already: choose another name, or give --out a folder")
    with running_stick(args.port) as stick:
        numbers = pages.numbers(stick.list(pages.FOLDER))
        found = {number: pages.Page(stick.read(pages.path(number))) for number in numbers}
        _copy([trial for page in found.values() for trial in page.trials()], args.out)
        if any(page.is_newer for page in found.values()):
            raise UserError(
                "the stick has trials from a newer Marblestick, which were neither copied nor cleared: "
                "upgrade this one and pull again"
            )
        for number, page in found.items():
            if not page.is_whole:
                print(
                    f"marblestick: {pages.path(number)} is damaged and stays on the stick; "
                    f"rows rescued from it: {len(page.lines)}",
                    file=sys.stderr,
                )
        if args.clear and any(page.is_whole and page.lines for page in found.values()):
            _clear(stick, found)
            print("The copy is verified and the stick is cleared. It goes on with the next participant.")


def _copy(rows: list[Trial], out: Path) -> None:
    if not rows:
        print("No trials to copy.")
        return
    data = columns.csv_text(rows).encode("utf-8-sig")
    path = _claim(out)
    try:
        write_atomically(path, data)
    except BaseException:
        path.unlink()
        raise
    if path.read_bytes() != data:
        raise UserError(f"{path} does not read back as written, so the stick was left as it is")
    finished = sum(row.finished for row in rows)
    people = len({row.run for row in rows})
    print(f"{path}: participants: {people}, finished trials: {finished}, unfinished: {len(rows) - finished}")


def _claim(out: Path) -> Path:
    """Make an empty file under a name that nothing had. A path with no suffix is a folder."""
    if out.suffix and not out.is_dir():
        out.parent.mkdir(parents=True, exist_ok=True)
        out.touch(exist_ok=False)
        return out
    out.mkdir(parents=True, exist_ok=True)
    stem = f"lab-{datetime.now():%Y-%m-%d-%H%M}"
    names = (f"{stem}-{copy}.csv" if copy > 1 else f"{stem}.csv" for copy in itertools.count(1))
    return _claim(next(out / name for name in names if not (out / name).exists()))


def _clear(stick: Link, found: dict[int, pages.Page]) -> None:
    """A page with no rows carries the code and the count on. The newest goes only once that is in place."""
    newest = max(found)
    code = next(page.heading["code"] for page in reversed(found.values()) if page.heading)
    successor = pages.encode(code, max(page.last_number() for page in found.values()), None, [])
    removals = [(pages.path(number), None) for number, page in found.items() if page.is_whole]
    stick.rearrange(removals[:-1])  # which makes room on a full stick
    stick.write(_DRAFT, successor)
    stick.rearrange([(_DRAFT, pages.path(newest + 1)), removals[-1]])
