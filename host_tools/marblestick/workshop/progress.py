"""A bar on standard error, which appears only once a job has turned out to be long."""

import sys
from typing import NoReturn

from tqdm import tqdm


def progress(label: str, total: int) -> "tqdm[NoReturn]":
    return tqdm(
        desc=label,
        total=total,
        delay=1.5,
        mininterval=0.2 if sys.stderr.isatty() else 1.5,
        miniters=0,
        leave=False,
        bar_format="{desc} {percentage:3.0f}% |{bar}| {elapsed}",
    )
