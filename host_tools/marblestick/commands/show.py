"""`marblestick show`: draw a maze file, or convert it."""

import argparse

from marblestick import paths
from marblestick.commands.maze_options import add_output, whole_number
from marblestick.errors import UserError
from marblestick.files.text_files import add_encoding
from marblestick.workshop import reading, writing
from marblestick.workshop.rated_maze import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=paths.user_path,
        nargs="?",
        metavar="FILE",
        help="a drawing, numbers, a C header, JSON or a Python library (default: the game's library)",
    )
    parser.add_argument(
        "--maze", type=whole_number(1, writing.Format.most_mazes), metavar="N", help="only the Nth maze"
    )
    add_encoding(parser)
    add_output(parser)


def run(args: argparse.Namespace) -> None:
    chosen = writing.choose(args.format, args.out)
    path = args.file or paths.active_library()
    batch, _ = reading.read(path, args.encoding)
    if args.maze:
        if args.maze > len(batch):
            raise UserError(f"there is no maze {args.maze}: {path} holds {counted(len(batch), 'maze')}")
        batch = [batch[args.maze - 1]]
    chosen.check([(rated.maze.width, rated.maze.height) for rated in batch])
    chosen.write(batch, args.solve, args.out, "show", [path])
