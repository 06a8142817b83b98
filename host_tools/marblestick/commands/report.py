"""`marblestick report`: the trials of a class as a page, a workbook, or JSON."""

import argparse
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from marblestick.commands import class_options
from marblestick.errors import UserError, warn
from marblestick.files import output
from marblestick.files.text_files import add_encoding
from marblestick.paths import user_path
from marblestick.report import collection, exports, page, workbooks
from marblestick.report.notes import Note
from marblestick.report.results import Results
from marblestick.text import choice, speaking

_SUFFIXES = (".html", ".htm", ".xlsx", ".csv", ".json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=user_path,
        metavar="FILE",
        help="CSV files, workbooks, saved chats, or folders or zips of them",
    )
    parser.add_argument(
        "--out",
        type=output.file_path,
        metavar="FILE",
        help="a page (.html), a workbook (.xlsx), all rows (.csv) or the medians (.json); default:"
        " report.html",
    )
    parser.add_argument(
        "--json", action="store_true", help="print the medians of each maze and trial, or write them to --out"
    )
    parser.add_argument("--hide-names", action="store_true", help="leave all names out of the page")
    parser.add_argument(
        "--classes",
        nargs="+",
        type=str.strip,
        default=[""],
        metavar="NAME",
        help="the class's name, or one name for each FILE: classes with different names stay apart",
    )
    class_options.add(parser)
    add_encoding(parser)
    choice.add_option(parser)


def run(args: argparse.Namespace) -> None:
    out = args.out or (None if args.json else Path("report.html"))
    kind = out.suffix.lower() if out and not args.json else ".json"
    if kind not in _SUFFIXES:
        raise UserError(f"--out must end in .html, .xlsx, .csv or .json, which {out} does not")
    if args.hide_names and kind in (".xlsx", ".csv"):
        raise UserError(f"--hide-names is for the page: a {kind} file holds the names")
    if len(args.classes) not in (1, len(args.files)):
        raise UserError(
            f"--classes needs one name, or one for each of the {len(args.files)} files or folders"
        )
    language = args.language or choice.computer_language()
    folders = [list(_files(path, out)) for path in args.files]
    collected = collection.Collection(language, args.encoding, workbooks.with_calamine)
    titles: dict[str, str] = {}
    for files, title in zip(folders, cycle(args.classes)):
        known = len(collected.found)
        for file in files:
            _add(file, collected)
        for found in collected.found[known:]:
            titles.setdefault(found.trial.run, title)
    try:
        results = Results(collected, tuple(args.groups), args.class_size, title=titles)
    except Note as error:
        raise UserError(str(error)) from None

    for note in [f"left out {note}" for note in results.left_out] + results.remarks:
        warn(note)
    if not results.trials and (results.left_out or kind != ".json"):
        raise UserError(
            "there are no trials in these files: collect some with `marblestick pull` or the site"
        )
    with speaking(language):
        data = _contents(results, kind, args.hide_names)
    if out:
        output.write("report", out, data, [file for files in folders for file in files])
        print(f"{out}: {_summary(results)}")
    else:
        print(data.decode(), end="")


def _files(path: Path, out: Path | None) -> Iterator[Path]:
    """Yield a file, or those in a folder, except an earlier page or JSON at `out`."""
    earlier = out.resolve() if out and out.suffix.lower() in (".html", ".htm", ".json") else None
    if path.is_dir():
        found = (file for file in sorted(path.rglob("*")) if file.is_file() and file.resolve() != earlier)
        yield from (file for file in found if not collection.is_hidden(file.relative_to(path).as_posix()))
    else:
        path.stat()  # a name that was mistyped stops the command
        yield path


def _add(file: Path, collected: collection.Collection) -> None:
    try:
        with file.open("rb") as stream:
            collected.add(str(file), stream.read(collection.LARGEST + 1))
    except OSError as error:
        collected.leave_out(file, error.strerror)


def _contents(results: Results, kind: str, hide_names: bool) -> bytes:
    if kind == ".xlsx":
        return exports.xlsx_bytes(results)
    if kind == ".csv":
        return exports.csv_bytes(results)
    if kind == ".json":
        return f"{exports.json_text(results)}\n".encode()
    return page.render(results, not hide_names).encode(errors="replace")  # a file's name may be undecodable


def _summary(results: Results) -> str:
    counts = (
        (sum(trial.finished for trial in results.trials), "finished trial"),
        (sum(len(each.students) for each in results.classes), "participant"),
        (len({each.experiment.maze_key for each in results.classes}), "maze"),
    )
    return "{} of {} in {}".format(*(f"{count:,} {noun}{'s' * (count != 1)}" for count, noun in counts))
