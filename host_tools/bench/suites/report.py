"""How long a teacher waits for the report, from one class to a whole district."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

from bench.session import Bench
from bench.simulated_routes import with_routes
from bench.table import Row
from marble.lab import code, columns
from marble.lab.experiment import FOG_GROUPS, MOST_TRIALS, Experiment
from marble.lab.trial import RUN_BYTES, Trial, run_name

TITLE = "`marblestick report`, measured on this computer"

# Mazes, participants in each, and trials of each.
_ONE_CLASS = 1, 30, 10
_LARGE = {
    "10 participants": (1, 10, 10_000),
    "10,000 participants": (1, 10_000, 10),
    "250 mazes": (250, 40, 10),
}


def rows(bench: Bench) -> Iterator[Row]:
    def seconds(file: Path, *options: str) -> float:
        return bench.command_seconds("report", file, *options)

    file = bench.scratch / "trials.csv"
    _write_csv(file, with_routes(_trials(bench.seed, *_ONE_CLASS), bench.seed))
    yield Row("One class, page", seconds(file), "s", at_most=0.3)
    yield Row("One class, page in Chinese", seconds(file, "--language", "zh-Hant"), "s", at_most=0.3)
    yield Row("One class, workbook", seconds(file, "--out", str(bench.scratch / "class.xlsx")), "s")
    for name, shape in _LARGE.items():
        _write_csv(file, _trials(bench.seed, *shape))
        yield Row(f"100,000 rows of {name}, CSV to page", seconds(file), "s", at_most=5)
    workbook = _as_workbook(file)
    yield Row("The same, xlsx to page", seconds(workbook), "s", at_most=5)
    yield Row("The same, CSV to `--json`", seconds(file, "--json"), "s", at_most=5)
    yield Row("The same, xlsx to `--json`", seconds(workbook, "--json"), "s", at_most=5)


def _trials(seed: int, mazes: int, participants: int, trials: int) -> Iterator[Trial]:
    chance = random.Random(seed)
    for maze in chance.sample(range(code.MAZES), mazes):
        # Only a five-letter code has no limit on its trials.
        design = (FOG_GROUPS, trials) if trials <= MOST_TRIALS else ()
        experiment = Experiment(maze, code.SIZES[0], code.ALGORITHMS[0], False, *design)
        for seat in range(1, participants + 1):
            run = run_name(chance.randbytes(RUN_BYTES))
            own = experiment.for_participant(seat).code
            kind = chance.choice(("tilt", "keys"))
            for trial in range(1, trials + 1):
                errors = int(chance.uniform(0, 20) / trial)
                cells = 50 + errors * chance.randint(4, 20)
                milliseconds = int(cells * chance.uniform(300, 900))
                yield Trial(run, seat, own, trial, milliseconds, errors, cells, 50, True, kind)


def _write_csv(file: Path, trials: Iterator[Trial]) -> None:
    file.write_bytes(columns.csv_text(trials).encode("utf-8-sig"))


def _as_workbook(file: Path) -> Path:
    import openpyxl

    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in csv.reader(file.read_text("utf-8-sig").splitlines()):
        sheet.append([float(cell) if cell[0].isdigit() else cell for cell in row])
    saved = file.with_suffix(".xlsx")
    workbook.save(saved)
    return saved
