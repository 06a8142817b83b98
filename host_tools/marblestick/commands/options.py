"""Options that several commands share."""

import argparse


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="of the text files, such as cp950 or gbk (default: it is guessed)"
    )
