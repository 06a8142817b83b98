"""The medians of each trial, as curves and tables: of a class, its groups, or classes that share a maze."""

from collections.abc import Iterator

from marble.lab.experiment import FOG_GROUPS, NAMED_GROUPS
from marblestick.report import charts, learning, lesson, register
from marblestick.report.charts import Series
from marblestick.report.learning import Class, Step, Student
from marblestick.report.markup import row, seconds, table, tag
from marblestick.text import tr

_STEPS_ACROSS = 15
_MOST_UNFOLDED_TABLES = 3
_CLASS_STYLES = 7  # in page.css


def parts(school_class: Class, names: tuple[str, str]) -> list[tuple[str, list[Student]]]:
    """Return the name and the students of each group that has its own curve, or else "" and everyone."""
    experiment = school_class.experiment
    if experiment.design not in (FOG_GROUPS, NAMED_GROUPS):
        return [("", school_class.students)]
    return [(lesson.group_name(experiment, key, names), each) for key, each in school_class.groups.items()]


def curves(school_class: Class, names: tuple[str, str]) -> Iterator[str]:
    found, students = parts(school_class, names), school_class.students
    keys = [("band", tr("middle half"))]
    if len(found) > 1:
        lines = [
            (name, Series(style, learning.curve(members)))
            for style, (name, members) in zip("ab", found, strict=True)
        ]
    else:
        own = [student.curve for student in students] if len(students) <= charts.MOST_THIN_CURVES else []
        lines = [(tr("median"), Series("", school_class.whole_curve, own))]
        if own:
            keys.append(("thin", tr("one student")))
    return _drawn(lines, keys)


def tables(school_class: Class, names: tuple[str, str]) -> Iterator[str]:
    for name, students in parts(school_class, names):
        steps = learning.curve(students) if name else school_class.whole_curve
        yield from _step_tables(name or tr("Medians"), steps)


def by_input(school_class: Class) -> Iterator[str]:
    found = learning.by_key(school_class.students, lambda student: student.inputs)
    titles = {kinds: f"{register.inputs_text(kinds)} ({len(found[kinds])})" for kinds in sorted(found)}
    note = tr("Students steered by: {kinds}").format(kinds=", ".join(titles.values()))
    if len(found) == 1:
        yield tag("p", note, "small")
        return
    yield f"<details>{tag('summary', note)}"
    yield tag("p", tr("Kinds of input differ in speed, so compare times within one kind."), "small")
    for kinds, title in titles.items():
        yield from _step_tables(title, learning.curve(found[kinds]))
    yield "</details>"


def over_each_other(classes: list[Class], names: tuple[str, str]) -> Iterator[str]:
    """Yield the curves of classes that share a maze. Each group has charts of its own."""
    yield f'<section class="classes">{tag("h2", tr("Classes in the same maze"))}'
    note = tr("Classes are not made by chance, so a gap between them may have many causes. It is not tested.")
    yield tag("p", note, "small")
    for same_group in zip(*(parts(each, names) for each in classes), strict=True):
        lines = [
            (classes[at].name, Series(f"class class{at % _CLASS_STYLES}", learning.curve(students)))
            for at, (_, students) in enumerate(same_group)
        ]
        group, _ = same_group[0]
        yield tag("h3", group) if group else ""
        yield from _drawn(lines, [])
        for name, series in lines:
            yield from _step_tables(name, series.steps)
    yield "</section>"


def _drawn(lines: list[tuple[str, Series]], more_keys: list[tuple[str, str]]) -> Iterator[str]:
    if not any(series.steps[1:] for _, series in lines):
        return
    yield '<div class="curves"><div class="pair">'
    titles = {"seconds": tr("Time to the goal, in seconds"), "errors": tr("Errors on the way")}
    for measure, title in titles.items():
        styled = [series._replace(style=series.style or measure) for _, series in lines]
        yield f"<figure>{tag('figcaption', title)}{charts.curves(title, measure, styled)}</figure>"
    keys = [(charts.sample(series.style), name) for name, series in lines]
    keys += [(f'<i class="{style}"></i>', name) for style, name in more_keys]
    key = " ".join(f"<span>{sample}{tag('span', name)}</span>" for sample, name in keys)
    yield f'</div><p class="key">{key}</p>'
    if any(4 * series.steps[-1].n < 3 * series.steps[0].n for _, series in lines if series.steps):
        warning = tr("Fewer students finished the later trials, and they may be the quicker ones.")
        yield tag("p", warning, "key")
    yield "</div>"


def _step_tables(title: str, steps: list[Step]) -> Iterator[str]:
    found = [
        table(
            [
                row(tr("Trial"), (step.trial for step in some)),
                row(tr("Finished by"), (step.n for step in some)),
                row(tr("Median seconds"), (seconds(step.seconds.median) for step in some)),
                row(tr("Median errors"), (f"{step.errors.median:g}" for step in some)),
            ]
        )
        for some in (steps[at : at + _STEPS_ACROSS] for at in range(0, len(steps), _STEPS_ACROSS))
    ]
    if found:
        yield f'<div class="medians">{tag("h3", title)}{"".join(found[:_MOST_UNFOLDED_TABLES])}</div>'
    if later := "".join(found[_MOST_UNFOLDED_TABLES:]):
        summary = tr("Later trials, up to {trial}").format(trial=steps[-1].trial)
        yield f"<details>{tag('summary', summary)}{later}</details>"
