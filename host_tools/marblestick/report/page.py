"""The report as one HTML page. Each class opens with its answer, and the details follow."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median

from marble.lab.experiment import FOG_GROUPS, INSIGHT, NAMED_GROUPS
from marblestick.report import answers, charts, findings, learning, lesson, markup, pictures, register
from marblestick.report.learning import Class, Step, Student
from marblestick.report.markup import row, seconds, tag
from marblestick.report.notes import Note
from marblestick.report.results import Results
from marblestick.text import tr, tr_n

_STEPS_ACROSS = 15
_MOST_UNFOLDED_TABLES = 3
_MOST_NOTES = 200


def render(results: Results, show_names: bool = True) -> str:
    """Return the page. Without `show_names`, it holds no student's name and no file's name."""
    return markup.document(tr("Marblestick Lab report"), "page.css", _body(results, show_names))


def _body(results: Results, show_names: bool) -> Iterator[str]:
    yield f"<header>{tag('h1', tr('Marblestick Lab report'))}"
    if show_names:
        yield f'<label><input type="checkbox" id="hide">{tag("span", tr("Hide names"))}</label>'
    yield "</header>"
    if results.classes[1:]:
        codes = (each.experiment.class_code for each in results.classes)
        yield "<nav>" + " ".join(f'<a href="#{code}">{code}</a>' for code in codes) + "</nav>"
    if not results.classes:
        yield tag("p", tr("There are no results yet."), "answer")
    for each in results.classes:
        yield from _class(each, results, show_names)
    yield '<div id="notes"></div>'
    if show_names:
        yield from _notes(tr("Left out"), results.left_out)
        yield from _notes(tr("Notes on the files"), results.remarks)
    method = tr(
        "Time runs from leaving the start cell, without pauses. Leaving a shortest route is one error,"
        " however long the detour. A trial's time and errors include its abandoned attempts. Unfinished and"
        " interrupted trials are in no curve."
    )
    yield tag("footer", method)


def _class(school_class: Class, results: Results, show_names: bool) -> Iterator[str]:
    experiment, students = school_class.experiment, school_class.students
    title, question = lesson.DESIGNS[experiment.design]
    about = [tr(title), experiment.class_code, _students(len(students)), *lesson.settings(experiment)]
    answer = answers.of(school_class, results.names)
    yield f'<section id="{experiment.class_code}">{tag("h2", tr(question))}'
    yield tag("p", answer.sentence, "answer")
    yield tag("p", " · ".join(about), "small")
    yield from _warnings(school_class, results)

    groups = {"": students}
    if experiment.design in (FOG_GROUPS, NAMED_GROUPS):
        groups = school_class.groups
    names = {group: group and lesson.group_name(experiment, group, results.names) for group in groups}
    curves = {
        group: learning.curve(members) if group else school_class.whole_curve
        for group, members in groups.items()
    }
    reasons = "".join(tag("p", reason) for reason in answer.reasons)
    if answer.chart:
        figure = f"<figure>{tag('figcaption', answer.caption)}{answer.chart}</figure>"
        yield f'<div class="pair">{figure}<div class="reasons">{reasons}</div></div>'
    if any(curves.values()):
        yield from _curves(groups, names, curves)
    if not answer.chart:
        yield f'<div class="inline">{reasons}</div>'
    if experiment.design != INSIGHT and "" in groups:
        yield _facts(school_class)
    if experiment.has_groups:
        yield _group_table(school_class, results.names)
    for group, steps in curves.items():
        yield from _step_tables(names[group] or tr("Medians"), steps)
    yield from _inputs(school_class)
    yield from register.table(school_class, results.names, show_names)
    # A page without names is for the projector, where the maze would give the route away.
    yield f"<details{' open' * show_names}><summary>{tag('h3', tr('The maze'))}</summary>"
    yield f'<div class="mazes">{"".join(pictures.figures(experiment))}</div></details></section>'


def _warnings(school_class: Class, results: Results) -> Iterator[str]:
    if count := len(results.left_out):
        text = tr_n("{count} file or row was left out.", "{count} files or rows were left out.", count)
        yield f'<p class="warning"><a href="#notes">{tag("span", text.format(count=count))}</a></p>'
    for text, seats in (
        (tr("Seats with no results: {seats}"), school_class.missing_seats(results.seats)),
        (tr("Seats that count as more than one student: {seats}"), school_class.shared_seats(results.seats)),
    ):
        if seats:
            yield tag("p", text.format(seats=", ".join(map(str, seats))), "warning")


def _curves(
    groups: dict[str, list[Student]], names: dict[str, str], curves: dict[str, list[Step]]
) -> Iterator[str]:
    everyone = groups.get("", [])
    own = [student.curve for student in everyone] if len(everyone) <= charts.MOST_THIN_CURVES else []
    yield '<div class="curves"><div class="pair">'
    for measure, title in (
        ("seconds", tr("Time to the goal, in seconds")),
        ("errors", tr("Errors on the way")),
    ):
        series = [charts.Series(group.lower() or measure, steps, own) for group, steps in curves.items()]
        yield f"<figure>{tag('figcaption', title)}{charts.curves(title, measure, series)}</figure>"
    keys = [(f"line {group.lower()}", name or tr("median")) for group, name in names.items()]
    keys += [("band", tr("middle half")), *[("thin", tr("one student"))] * bool(own)]
    key = " ".join(f'<span><i class="{style}"></i>{tag("span", name)}</span>' for style, name in keys)
    yield f'</div><p class="key">{key}</p></div>'


def _facts(school_class: Class) -> str:
    students, facts = school_class.students, []
    errors = findings.first_to_last(school_class, "errors")
    if errors.before:
        change = f"{median(errors.before):g} → {median(errors.after):g}"
        facts.append((change, tr("median errors, from first trial to last")))
    if runners := [student for student in students if student.curve]:
        flawless = sum(student.first_error_free is not None for student in runners)
        facts.append((f"{flawless} / {len(runners)}", tr("had a trial with no error")))
    if (trial := learning.median_first_error_free(students)) < math.inf:
        facts.append((f"{trial:g}", tr("median trial that was the first with no error")))
    boxes = "".join(f"<p>{tag('strong', figure)} {tag('span', meaning)}</p>" for figure, meaning in facts)
    return f'<div class="facts">{boxes}</div>'


def _group_table(school_class: Class, names: tuple[str, str]) -> str:
    headings = [tr("Students"), tr("Did not finish"), *map(tr, register.INPUT_NAMES.values())]
    rows = [row(tr("Group"), headings)]
    for group, students in school_class.groups.items():
        kinds = Counter(kind for student in students for kind in student.inputs)
        dropouts = sum(not school_class.has_completed(student) for student in students)
        counts = [len(students), dropouts, *(kinds[kind] for kind in register.INPUT_NAMES)]
        rows.append(row(lesson.group_name(school_class.experiment, group, names), counts))
    return _table(rows, "groups")


def _step_tables(title: str, steps: list[Step]) -> Iterator[str]:
    tables = [
        _table(
            [
                row(tr("Trial"), (step.trial for step in some)),
                row(tr("Finished by"), (step.n for step in some)),
                row(tr("Median seconds"), (seconds(step.seconds.median) for step in some)),
                row(tr("Median errors"), (f"{step.errors.median:g}" for step in some)),
            ]
        )
        for some in (steps[at : at + _STEPS_ACROSS] for at in range(0, len(steps), _STEPS_ACROSS))
    ]
    if tables:
        yield f'<div class="medians">{tag("h3", title)}{"".join(tables[:_MOST_UNFOLDED_TABLES])}</div>'
    if later := "".join(tables[_MOST_UNFOLDED_TABLES:]):
        summary = tr("Later trials, up to {trial}").format(trial=steps[-1].trial)
        yield f"<details>{tag('summary', summary)}{later}</details>"


def _inputs(school_class: Class) -> Iterator[str]:
    by_input = learning.split(school_class.students, lambda student: student.inputs)
    names = {kinds: " + ".join(tr(register.INPUT_NAMES[kind]) for kind in kinds) for kinds in by_input}
    titles = {kinds: f"{names[kinds]} ({len(by_input[kinds])})" for kinds in sorted(by_input)}
    note = tr("Students steered by: {kinds}").format(kinds=", ".join(titles.values()))
    if len(by_input) == 1:
        yield tag("p", note, "small")
        return
    yield f"<details>{tag('summary', note)}"
    yield tag("p", tr("Kinds of input differ in speed, so compare times within one kind."), "small")
    for kinds, title in titles.items():
        yield from _step_tables(title, learning.curve(by_input[kinds]))
    yield "</details>"


def _notes(title: str, notes: list[Note]) -> Iterator[str]:
    if notes:
        lines = [str(note) for note in notes[:_MOST_NOTES]]
        if more := len(notes) - len(lines):
            lines.append(tr("and {count} more").format(count=more))
        items = "".join(tag("li", line) for line in lines)
        yield f'<aside class="name">{tag("h3", title)}<ul>{items}</ul></aside>'


def _table(rows: Iterable[str], style: str = "") -> str:
    return f'<div class="wide"><table class="{style}">{"".join(rows)}</table></div>'


def _students(count: int) -> str:
    return tr_n("{count} student", "{count} students", count).format(count=count)
