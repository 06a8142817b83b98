"""`marblestick report`: the trials of a class as a page of learning curves, or as JSON."""

import argparse
import json
import sys

from marblestick.errors import UserError
from marblestick.files import write_atomically
from marblestick.paths import user_path
from marblestick.report import learning, merging, reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=user_path,
        metavar="FILE",
        help="CSV or xlsx files of trials, or folders of them",
    )
    parser.add_argument(
        "--out", type=user_path, default="report.html", metavar="FILE", help="the page (default: %(default)s)"
    )
    parser.add_argument(
        "--json", action="store_true", help="print the medians of each maze and trial instead"
    )


def run(args: argparse.Namespace) -> None:
    if not args.json and args.out.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"the report is a web page, so --out must end in .html, which {args.out} does not")
    results = merging.merge(reading.read(args.files, _tell))
    if args.json:
        print(json.dumps(learning.medians(results), indent=2))
        return
    if not results.trials:
        raise UserError(
            "there are no trials in these files: collect some with `marblestick pull` or the site"
        )

    from marblestick.report import page

    args.out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(args.out, page.render(results).encode())
    print(f"{args.out}: {page.summary(results)}")


def _tell(note: str) -> None:
    print(f"marblestick: {note}", file=sys.stderr)
