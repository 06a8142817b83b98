"""The commands that people run most often."""

from collections.abc import Iterator

from bench.session import Bench
from bench.table import Row

TITLE = "The command, timed on this computer"


def rows(bench: Bench) -> Iterator[Row]:
    yield Row("`marblestick --help`", bench.command_seconds("--help"), "s", at_most=0.15)
    yield Row("An unchanged `make build`", bench.command_seconds("build"), "s", at_most=1)
