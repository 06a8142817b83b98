"""The results for other programs: JSON of the medians, a workbook, and the plain CSV."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from marble.lab import columns
from marble.lab.experiment import LEARNING
from marble.lab.trial import Trial
from marblestick.report import learning, lesson
from marblestick.report.findings import blocks, choices
from marblestick.report.pictures import PATH_NAMES, ROLE_NAMES
from marblestick.report.register import inputs_text
from marblestick.report.results import Results
from marblestick.text import tr

_CONTROL_CODES = re.compile("[\0-\x1f\ufffe\uffff]")
_MOST_TRIALS_ACROSS = 1000


def json_text(results: Results) -> str:
    entries = []
    for each in results.classes:
        for group, students in each.present_groups.items():
            experiment = each.experiment.for_group(group)
            for step in learning.steps(result for student in students for result in student.results.values()):
                role = experiment.role(step.trial)
                entries.append(
                    {
                        "maze": experiment.code,
                        **({"class": each.name} if each.title or each.mark else {}),
                        **({"group": group} if group else {}),
                        "trial": step.trial,
                        **({"role": role} if role != LEARNING else {}),
                        "n": step.n,
                        "median_seconds": step.seconds.median,
                        "median_errors": step.errors.median,
                    }
                )
    return json.dumps(entries, indent=2)


def csv_bytes(results: Results) -> bytes:
    return columns.csv_text(_in_order(results)).encode("utf-8-sig")


def xlsx_bytes(results: Results) -> bytes:
    """Return a workbook of times and errors by student and trial, and of the rows as the game wrote them."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheets = {
        tr("Seconds"): _by_student(results, "seconds"),
        tr("Errors"): _by_student(results, "errors"),
        tr("All rows"): _raw_rows(_in_order(results)),
    }
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "B2"
        for letter, width in ("A", 20), ("B", 14), ("C", 14):
            sheet.column_dimensions[letter].width = width
        for values in rows:
            for at, value in enumerate(values):
                # Such text would be stored as a formula or an error. Other text needs no slow cell object.
                if isinstance(value, str) and (value[:1] in "=#" or not value.isprintable()):
                    values[at] = WriteOnlyCell(sheet, _CONTROL_CODES.sub("", value))
                    values[at].data_type = "s"
            sheet.append(values)
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def _in_order(results: Results) -> list[Trial]:
    return sorted(results.trials, key=lambda trial: (trial.maze, trial.run, trial.trial, trial.finished))


def _by_student(results: Results, measure: str) -> Iterator[list[Any]]:
    """Yield a row for each student. A trial with no known time is an empty cell, which spoils no graph."""
    numbers = sorted({trial.trial for trial in results.trials})[:_MOST_TRIALS_ACROSS]
    trials = [tr("Trial {number}").format(number=number) for number in numbers]
    blocked = sorted({block for each in results.classes for block in blocks(each.experiment).items()})
    paths = [f"{tr(ROLE_NAMES[role])} ({number})" for number, role in blocked]
    has_names = any(each.title or each.mark for each in results.classes)
    about = [tr("Student"), tr("Class code"), *[tr("Class")] * has_names, tr("Group"), tr("Steered by")]
    yield [*about, *trials, *paths]
    for each in results.classes:
        place = [each.experiment.class_code, *[each.name] * has_names]
        for student in each.students:
            group = student.group and lesson.group_name(each.experiment, student.group, results.names)
            found = map(student.results.get, numbers)
            values = [getattr(result, measure) if result and result.is_measured else None for result in found]
            chosen = dict(zip(blocks(each.experiment).items(), choices(each, student), strict=True))
            taken = [tr(PATH_NAMES[path]) if (path := chosen.get(block)) else None for block in blocked]
            yield [student.label, *place, group or None, inputs_text(student.inputs), *values, *taken]


def _raw_rows(trials: Iterable[Trial]) -> Iterator[list[Any]]:
    yield [*columns.COLUMNS, *columns.LATER_COLUMNS]
    for trial in trials:
        measures = [None] * 3 if trial.interrupted else [trial.time_ms / 1000, trial.errors, trial.path_cells]
        about = [trial.run, trial.participant, trial.maze, trial.trial]
        idle = None if trial.idle_ms is None else trial.idle_ms / 1000
        later = [trial.choice or None, idle, trial.class_mark or None, trial.route or None]
        yield [*about, *measures, trial.shortest_cells, trial.finished, trial.input, *later]
