"""Options of the commands that make and show mazes."""

import argparse
import re
from collections.abc import Callable, Sequence

from marblestick.files.output import file_path
from marblestick.workshop.writing import FORMATS


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", type=str.lower, choices=FORMATS, help="default: by the name of --out, else terminal"
    )
    parser.add_argument("--out", type=file_path, metavar="FILE", help="default: standard output")
    parser.add_argument("--solve", action="store_true", help="draw the shortest route")


def add_algorithm(parser: argparse.ArgumentParser, names: Sequence[str], default: str | None) -> None:
    parser.add_argument(
        "--algorithm",
        type=lambda text: re.sub("[ _]", "-", text.strip().lower()),
        choices=names,
        default=default,
        metavar="NAME",
        help=f"{', '.join(names)} (default: {names[0]})",
    )


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=whole_number(0, 10**20), help="the same seed gives the same mazes (default: a new one)"
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not re.fullmatch(r"\s*\d{1,30}\s*", text) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least:,} to {most:,}")
        return int(text)

    return convert
