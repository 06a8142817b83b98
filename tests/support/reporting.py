"""Files of trials as teachers have them, and what the report reads in them."""

import csv
import html
import io
import random
import re

import openpyxl

from marble.lab import code
from marble.lab.columns import COLUMNS
from marble.lab.experiment import FEWEST_TRIALS, Experiment
from marble.lab.trial import RUN_BYTES, Trial, run_name
from marblestick.report import workbooks
from marblestick.report.collection import Collection
from marblestick.report.reading import Found
from marblestick.report.results import Results
from marblestick.report.tables import Table

ANN, BO, MING = "run-00000000000a", "run-0000000012e3", "run-00000000000c"
HEADER = list(COLUMNS)
ROWS = [
    [ANN, "Lee, Ann", "HJLMH", 1, 1234.56, 9, 1200, 32, 1, "tilt"],
    [ANN, "Lee, Ann", "HJLMH", 2, 180, 4, 90, 32, 0, "tilt"],
    [ANN, "Lee, Ann", "HJLMH", 2, 61.05, 0, 32, 32, 1, "tilt"],
    [BO, 7, "HJLMH", 1, 80.5, 3, 70, 32, 1, "tilt"],
    [MING, '王小明; "Ming"', "JJLMV", 1, 9.25, 2, 40, 23, 1, "keys"],
]
EXPECTED = sorted((run, str(label), *rest) for run, label, *rest in ROWS)


def row(**changes):
    """Return Bo's trial, with some cells changed."""
    return list({**dict(zip(COLUMNS, ROWS[3], strict=True)), **changes}.values())


def as_csv(rows, separator=",", decimal=".", **options):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, **options)
    writer.writerows([str(c).replace(".", decimal) if isinstance(c, float) else c for c in r] for r in rows)
    return text.getvalue()


def as_xlsx(*sheets):
    workbook = openpyxl.Workbook()
    for number, rows in enumerate(sheets, 1):
        sheet = workbook.create_sheet(f"Class {number}")
        for cells in rows:
            sheet.append(cells)
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def save(path, contents):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path


def results_of(*files, reader=workbooks.with_calamine, **options):
    """Read the contents as files named a, b, c and so on."""
    collection = Collection(read_workbook=reader)
    for name, contents in zip("abcdefgh", files, strict=False):
        collection.add(name, contents.encode() if isinstance(contents, str) else contents)
    return Results(collection, **options)


def results_from(trials, **options):
    """Return the results of these trials, without the time that a file takes to write and read."""
    collection, table = Collection(), Table("a", "", ",", [], [])
    collection.found = [Found(trial, table, line) for line, trial in enumerate(trials, 2)]
    return Results(collection, **options)


def values(results):
    rows = [tuple(trial) for trial in results.trials]
    return sorted((*row[:4], row[4] / 1000, *row[5:10]) for row in rows)


def left_out(results):
    return [str(note) for note in results.left_out]


def words(markup):
    return " ".join(html.unescape(re.sub("<style>.*?</style>|<[^>]*>", " ", markup, flags=re.S)).split())


def answer(markup):
    """Return the verdict of a page's first class, and the words of its answer."""
    found = re.search('<p class="answer" data-verdict="(.*?)">(.*?)</p>', markup)
    return found[1], words(found[2])


def simulated_class(design, seats, seed, *, slower=1.0, quitting=0.0, kept=0.0, maps=0.5, trials=8):
    """Return the trials of simulated students with skewed times.

    Group A is `slower` by that factor, the share `quitting` gives up on the way, the share `kept` of the
    gain carries over to a new maze, and the share `maps` takes the long path round the far block.
    """
    chance = random.Random(seed)
    lesson = code.make(seed, design=design, trials=max(trials, FEWEST_TRIALS[design]))
    if lesson.trials > trials:  # Only an old code of Insight has so few.
        lesson = Experiment(lesson.number, lesson.size, lesson.algorithm, lesson.fog, design, trials)
    rows = []
    for seat in range(1, seats + 1):
        own = lesson.for_participant(seat)
        run = run_name(chance.randbytes(RUN_BYTES))
        pace = 30_000 * chance.lognormvariate(0, 0.35) * (slower if own.group == "A" else 1)
        last = chance.randint(1, trials) if chance.random() < quitting else trials + 1
        kind = chance.choice(["tilt", "tilt", "touch", "keys"])
        choices = {"near block": "middle", "far block": "long" if chance.random() < maps else "middle"}
        for number in range(1, min(last, trials) + 1):
            role = own.role(number)
            lost = 3 * (1 - kept if role == "transfer" else 0.6 ** (number - 1))
            errors = int(3 * lost * chance.lognormvariate(0, 0.5))
            time_ms = 10 * round(pace * (1 + lost) * chance.lognormvariate(0, 0.25) / 10)
            measures = time_ms, errors, 50 + 8 * errors, 50, int(number < last)
            rows.append(Trial(run, str(seat), own.code, number, *measures, kind, choices.get(role, "")))
    return rows
