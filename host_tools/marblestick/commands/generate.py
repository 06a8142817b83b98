"""`marblestick generate`: mazes of any size, by any algorithm, in any format."""

import argparse
import re
import sys

from marblestick.commands.maze_options import add_algorithm, add_output, add_seed, whole_number
from marblestick.workshop import making, writing
from mazes import ALGORITHMS
from mazes.grid import LARGEST, check_side


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_algorithm(parser, ALGORITHMS, ALGORITHMS[0])
    parser.add_argument(
        "--size", type=_size, default="15x27", metavar="WxH", help="in tiles, both odd (default: 15x27)"
    )
    parser.add_argument("--count", type=whole_number(1, writing.Format.most_mazes), default=1, metavar="N")
    add_seed(parser)
    parser.add_argument(
        "--loops", type=whole_number(0, LARGEST**2), default=0, metavar="N", help="open N more walls"
    )
    add_output(parser)


def run(args: argparse.Namespace) -> None:
    chosen = writing.choose(args.format, args.out)
    chosen.check([args.size] * args.count)
    seed = making.new_seed() if args.seed is None else args.seed
    batch = list(making.make([args.algorithm], args.size, args.count, seed, args.loops))
    chosen.write(batch, args.solve, args.out, "generate")
    if args.seed is None and chosen.name != "terminal":
        print(f"To make the same again, add --seed {seed}", file=sys.stderr)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX\u00d7*,]\s*(\d{1,9})\s*)?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is no size: give width and height, as in 15x27")
    width, height = int(match[1]), int(match[2] or match[1])
    faults = []
    for name, tiles in ("width", width), ("height", height):
        try:
            check_side(name, tiles)
        except ValueError as error:
            faults.append(str(error))
    if faults:
        raise argparse.ArgumentTypeError("; ".join(faults))
    return width, height
