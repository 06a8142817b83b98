"""The command `make bench`, which prints each figure beside its target and fails if any is missed."""

import argparse
import math
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bench import NANOSECONDS, suites, table
from bench.headlines import headlines
from bench.session import Bench
from marblestick.errors import UserError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    known = ", ".join(suites.names())
    parser.add_argument("suites", nargs="*", type=str.lower, metavar="SUITE", help=f"{known} (default: all)")
    parser.add_argument("--quick", action="store_true", help="measure for less long")
    parser.add_argument("--profile", action="store_true", help="show which functions a frame's time goes to")
    parser.add_argument("--seed", type=int, default=0, help="other mazes and tilts")
    parser.add_argument("--markdown", action="store_true", help="print the table of docs/performance.md")
    parser.add_argument(
        "--nanoseconds",
        type=_price,
        default=NANOSECONDS,
        metavar="N",
        help="price of one instruction (default: %(default)s)",
    )
    args = parser.parse_args(argv)
    for name in args.suites:
        if name not in suites.names():
            parser.error(f"there is no suite {name!r}: choose from {known}")
    say = partial(print, file=sys.stderr if args.markdown else sys.stdout, flush=True)
    rows: dict[str, table.Row] = {}
    missed = 0
    for name in args.suites or suites.names():
        suite = suites.load(name)
        say(suite.TITLE)
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(
                Path(scratch),
                args.quick,
                args.seed % (1 << 29),
                args.nanoseconds,
                say if args.profile else None,
            )
            for row in suite.rows(bench):
                rows[f"{name}: {row.name}"] = row
                missed += row.missed
                say(table.text_line(row))
    if args.markdown:
        print(table.markdown(headlines(rows)))
    say(f"Targets missed: {missed}" if missed else "Every target is met.")
    return 1 if missed else 0


def _price(text: str) -> float:
    try:
        price = float(text)
    except ValueError:
        price = math.nan
    if not 0 < price <= 1000:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0 and up to 1000")
    return price


if __name__ == "__main__":
    try:
        sys.exit(main())
    except UserError as error:
        sys.exit(f"bench: {error}")
