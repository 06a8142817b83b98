"""The table that has every trial of every student."""

import math
from collections import Counter
from collections.abc import Iterator
from html import escape

from marble.lab.experiment import INSIGHT, LEARNING
from marblestick.report import charts, lesson
from marblestick.report.learning import Class, Result, Student, by_key
from marblestick.report.markup import seconds, tag
from marblestick.report.pictures import PATH_NAMES, ROLE_NAMES
from marblestick.text import later, tr

INPUT_NAMES = {"tilt": later("tilt"), "keys": later("keys"), "touch": later("touch")}

_TRIALS_ACROSS = 12
_MOST_UNFOLDED_ROWS = 120  # a folded table stays off the paper, and costs the browser nothing


def inputs_text(kinds: tuple[str, ...]) -> str:
    return " + ".join(tr(INPUT_NAMES[kind]) for kind in kinds)


def table(school_class: Class, group_names: tuple[str, str], show_names: bool) -> Iterator[str]:
    """Yield the table. Without names, the students are in the order of their runs, which is random."""
    experiment, students = school_class.experiment, school_class.students
    last = max(experiment.trials, *(max(student.results) for student in students))
    across = min(last, _TRIALS_ACROSS)
    uses = Counter(student.label for student in students)
    rows = sum(math.ceil(len(student.results) / across) for student in students)
    yield f'<details class="register"{" open" * (rows <= _MOST_UNFOLDED_ROWS)}>'
    yield f"<summary>{tag('h3', tr('Every trial of every student'))}</summary>"
    key = tr(
        "Seconds, with errors below. * includes an abandoned attempt. ( ) was not finished."
        " ≥ was interrupted or left idle, so its whole time is unknown."
    )
    yield f'{tag("p", key, "small")}<div class="wide"><table style="--trials:{across}">'
    yield f"<thead><tr>{tag('th', tr('Student'))}"
    for number in range(1, across + 1):
        role = experiment.role(number) if last == across else LEARNING
        yield f"<td>{number}{tag('small', tr(ROLE_NAMES[role])) if role in ROLE_NAMES else ''}</td>"
    has_curves = experiment.design != INSIGHT
    if has_curves:
        yield f"{tag('td', tr('First with no error'), 'extra')}{tag('td', tr('Times'), 'extra')}"
    yield "</tr></thead>"
    for student in students if show_names else sorted(students, key=lambda student: student.run):
        about = [tr(INPUT_NAMES[kind]) for kind in student.inputs]
        if student.group:
            about.insert(0, lesson.group_name(experiment, student.group, group_names))
        name = _name(student, uses[student.label] > 1) if show_names else ""
        heading = name + tag("small", " · ".join(about))
        extra = _summary(student) if has_curves else ""
        yield from ("<tbody>", *_rows(student, across, heading, extra), "</tbody>")
    yield "</table></div></details>"


def _rows(student: Student, across: int, heading: str, extra: str) -> Iterator[str]:
    """Yield a row for each `across` trials. Only the first has the heading and the extra cells."""
    for row, results in by_key(student.results.values(), lambda each: (each.number - 1) // across).items():
        cells = ["<td>"] * across
        for result in results:
            cells[(result.number - 1) % across] = _cell(result, show_number=row > 0)
        yield f"<tr><th>{heading}</th>{''.join(cells)}{extra}</tr>"
        heading = extra = ""


def _summary(student: Student) -> str:
    first, line = student.first_error_free or "-", charts.sparkline(student.curve)
    return f'<td class="extra">{first}<td class="extra">{line}'


def _name(student: Student, is_shared: bool) -> str:
    run = tag("small", student.run) if is_shared or not student.label else ""
    return f"<div><bdi>{escape(student.name)}</bdi>{run}</div>"


def _cell(result: Result, show_number: bool) -> str:
    time = seconds(result.seconds)
    if not result.finished:
        time = f"({time if result.seconds else '?'})"
    elif result.unfinished_attempts:
        time = f"≥{time}" if result.has_gap else f"{time}*"
    number = f"<sup>{result.number}</sup>" if show_number else ""
    choice = tag("em", tr(PATH_NAMES[result.choice])) if result.choice else ""
    return f"<td>{number}{time}<small>{result.errors}</small>{choice}"
