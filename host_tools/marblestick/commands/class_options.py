"""The options that `lab new` and `report` share: facts about a class that its trials do not hold."""

import argparse


def add(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--groups",
        nargs=2,
        type=str.strip,
        default=("", ""),
        metavar=("A", "B"),
        help="the names of the two groups, such as: music silence",
    )
    parser.add_argument(
        "--class-size", type=int, default=0, metavar="N", help="students type a seat number from 1 to N"
    )
