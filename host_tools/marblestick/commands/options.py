"""Options that several commands share."""

import argparse

from marblestick.paths import user_path


def add_levels(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--levels", type=user_path, metavar="DIR", help="add the level drawings in DIR to Journey as a world"
    )


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="of the text files, such as cp950 or gbk (default: it is guessed)"
    )
