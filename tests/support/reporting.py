"""Files of trials as teachers have them, and what the report reads in them."""

import csv
import io

import openpyxl

from marble.lab.columns import COLUMNS
from marblestick.report import merging, reading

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
    """Bo's trial, with some cells changed."""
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


def results_of(*paths, tell=print):
    return merging.merge(reading.read(paths, tell))


def values(results):
    return sorted((trial.run, results.labels[trial.run], *trial[2:10]) for trial in results.trials)
