"""A progress bar, or one plain line where the output is not a terminal."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from tqdm import tqdm

Advance = Callable[[int], object]


@contextlib.contextmanager
def progress(label: str, total_bytes: int | None) -> Iterator[Advance]:
    with tqdm(
        desc=label,
        total=total_bytes,
        unit="B",
        unit_scale=True,
        unit_divisor=1024,
        file=sys.stdout,
        disable=None,
    ) as bar:
        if bar.disable:
            print(f"{label} ...", flush=True)
        yield bar.update
