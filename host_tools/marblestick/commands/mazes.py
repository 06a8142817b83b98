"""`marblestick mazes`: a new library for Classic, chosen from many candidates or taken from a file."""

import argparse
import hashlib
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from marblestick import paths
from marblestick.commands.maze_options import add_algorithm, add_seed, whole_number
from marblestick.errors import UserError
from marblestick.files import output
from marblestick.files.atomic import write_atomically
from marblestick.files.text_files import add_encoding
from marblestick.stick import own_mazes
from marblestick.workshop import making, picking, reading
from marblestick.workshop.formats import library
from marblestick.workshop.rated_maze import GRADES, RatedMaze, counted
from mazes import ALGORITHMS

USUAL_COUNT = 100
MOST_MAZES = 2000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_seed(parser)
    parser.add_argument(
        "--count", type=whole_number(1, MOST_MAZES), metavar="N", help=f"default: {USUAL_COUNT}"
    )
    add_algorithm(parser, (picking.MIXED, *ALGORITHMS), None)
    parser.add_argument(
        "--from",
        dest="source",
        type=paths.user_path,
        metavar="FILE",
        help="use all the mazes in FILE, in order",
    )
    add_encoding(parser)
    parser.add_argument(
        "--out",
        type=output.file_path,
        metavar="FILE",
        help="write it there, and leave the game's library alone",
    )


def run(args: argparse.Namespace) -> None:
    if args.source:
        if any(option is not None for option in (args.seed, args.count, args.algorithm)):
            raise UserError("FROM takes the file's mazes as they are: leave out SEED, COUNT and ALGORITHM")
        batch, source = reading.read(args.source, args.encoding, for_game=True)
        if len(batch) > MOST_MAZES:
            raise UserError(f"{args.source} holds {len(batch):,} mazes, and the game takes {MOST_MAZES:,}")
        seed, algorithm = library.provenance(source)
        origin = f"from {args.source}"
    else:
        seed = making.new_seed() if args.seed is None else args.seed
        algorithm = args.algorithm or picking.MIXED
        batch = picking.pick(algorithm, args.count or USUAL_COUNT, seed)
        origin = f"from seed {seed}"

    contents = library.write(batch, seed, algorithm)
    if args.out:
        target, kept = args.out, None
        output.write("mazes", target, contents, [args.source] if args.source else [])
    else:
        target, kept = paths.own_library(), _keep(paths.active_library(), contents)
        write_atomically(target, contents)
        own_mazes.make_request(contents)

    print(f"Wrote {counted(len(batch), 'maze')} {origin} to {target}")
    _summarise(batch)
    if not args.source:
        options = {"seed": seed, "count": len(batch), "algorithm": args.algorithm, "out": args.out}
        print("To make it again:", _command(options))
    if kept:
        print("To get the old library back:", _command({"from": kept}))
    if not args.out:
        print("To put it on the stick:", "make flash" if _has_make() else "marblestick flash")


def _keep(old: Path, new_contents: bytes) -> Path | None:
    """Copy a library that is about to be lost. The copy is named by a digest, so it replaces no other."""
    contents = old.read_bytes() if old.exists() else new_contents
    if contents == new_contents:
        return None
    copy = paths.data_dir() / "libraries" / f"maze_library_{hashlib.sha256(contents).hexdigest()[:12]}.py"
    write_atomically(copy, contents)
    return copy


def _summarise(batch: Sequence[RatedMaze]) -> None:
    for grade, name in enumerate(GRADES):
        if routes := [one.measures.route_cells for one in batch if one.grade == grade]:
            span = " to ".join(map(str, sorted({min(routes), max(routes)})))
            print(f"  {len(routes):4} {name:<7} routes of {span} cells")
    if piles := sorted(picking.by_algorithm(batch).items(), key=lambda item: -len(item[1])):
        print("  by " + ", ".join(f"{algorithm} ({len(pile)})" for algorithm, pile in piles))


def _has_make() -> bool:
    return paths.CHECKOUT is not None and sys.platform != "win32"


def _command(options: Mapping[str, object]) -> str:
    """Return this command as its user would type it."""
    given = {name: str(value) for name, value in options.items() if value is not None}
    if _has_make() and "out" not in given:
        return shlex.join(["make", "mazes", *(f"{name.upper()}={value}" for name, value in given.items())])
    words = ["marblestick", "mazes"]
    for name, value in given.items():
        words += [f"--{name}", value]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
