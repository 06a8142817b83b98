"""Progress on standard error, which appears only once a job has turned out to be long."""

import sys
from collections.abc import Iterable, Sized
from typing import TypeVar

from tqdm import tqdm

DELAY_SECONDS = 1.5

Item = TypeVar("Item")


def progress(label: str, mazes: Iterable[Item]) -> "tqdm[Item]":
    """Show a bar if the number of mazes is known, or else a count."""
    figure = "{percentage:3.0f}% |{bar}|" if isinstance(mazes, Sized) else "{n:,} mazes"
    return tqdm(
        mazes,
        desc=label,
        delay=DELAY_SECONDS,
        mininterval=0.2 if sys.stderr.isatty() else DELAY_SECONDS,
        miniters=0,
        leave=False,
        bar_format=f"{{desc}} {figure} {{elapsed}}",
    )
