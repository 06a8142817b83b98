"""What a suite measures with."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from bench import NANOSECONDS
from bench.rig import Rig
from bench.toolchain import Toolchain
from marblestick import staging
from marblestick.errors import UserError


class Bench:
    def __init__(
        self,
        scratch: Path,
        quick: bool = False,
        seed: int = 0,
        nanoseconds: float = NANOSECONDS,
        show_profile: Callable[[str], None] | None = None,
    ) -> None:
        self.scratch = scratch
        self.quick = quick
        self.seed = seed
        self.nanoseconds = nanoseconds
        self._show_profile = show_profile

    @cached_property
    def stage(self) -> staging.Files:
        return staging.stage()

    def rig(self, files: Mapping[str, bytes] | None = None, boot: bool = True, **options: Any) -> Rig:
        """Return the game on a new stick, with `files` added to its filesystem. Close it, or use `with`."""
        Toolchain().set_up()
        options = {"seed": self.seed, "nanoseconds": self.nanoseconds, **options}
        rig = Rig({**self.stage, **(files or {})}, show_profile=self._show_profile, **options)
        try:
            if boot:
                rig.boot()
        except BaseException:
            rig.close()
            raise
        return rig

    def seconds(self, job: Callable[[], object]) -> float:
        """Return the median wall time."""
        times = []
        for _ in range(3 if self.quick else 7):
            start = time.perf_counter()
            job()
            times.append(time.perf_counter() - start)
        return statistics.median(times)

    def command_seconds(self, *arguments: str | Path) -> float:
        """Return the median wall time of a `marblestick` command, which keeps its data in `scratch`."""
        command = [sys.executable, "-m", "marblestick", *map(str, arguments)]
        environment = {**os.environ, "MARBLESTICK_DATA": str(self.scratch / "data")}

        def run() -> None:
            done = subprocess.run(
                command, cwd=self.scratch, env=environment, capture_output=True, check=False
            )
            if done.returncode:
                cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
                raise UserError(f"`{' '.join(command[2:])}` failed: {cause}")

        return self.seconds(run)
