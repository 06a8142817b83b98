"""The report as one HTML page. Each class opens with its answer, and the details follow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from marble.lab.experiment import LEARNING, TRANSFER
from marblestick.report import (
    answers,
    evidence,
    findings,
    learning,
    lesson,
    markup,
    medians,
    pictures,
    register,
    routes,
)
from marblestick.report.evidence import Answer
from marblestick.report.learning import Class
from marblestick.report.markup import row, table, tag
from marblestick.report.notes import Note
from marblestick.report.results import Results
from marblestick.text import tr, tr_n

_MOST_NOTES = 200


def render(results: Results, show_names: bool = True, beside: Sequence[Results] = ()) -> str:
    """Return the page. Without `show_names`, it holds no student's name and no file's name.

    The classes in `beside` only lend their medians, to be drawn over those of a class in the same maze.
    """
    titles = dict.fromkeys(each.title for each in results.classes if each.title)
    title = " · ".join([*titles, tr("Marblestick Lab report")])
    return markup.document(title, "page.css", _body(results, show_names, beside))


def _body(results: Results, show_names: bool, beside: Sequence[Results]) -> Iterator[str]:
    holds_names = tag("p", tr("This file holds students' names.")) if show_names else ""
    yield f"<header>{tag('h1', tr('Marblestick Lab report'))}{holds_names}</header>"
    if results.classes[1:]:
        links = (f'<a href="#class{at}">{tag("span", it.name)}</a>' for at, it in enumerate(results.classes))
        yield f"<nav>{' '.join(links)}</nav>"
    if not results.classes:
        yield f'<p class="answer" data-verdict="{findings.NONE}">{tr("There are no results yet.")}</p>'
    for at, each in enumerate(results.classes):
        yield f'<section id="class{at}">'
        yield from _class(each, results, show_names)
        yield "</section>"
    everyone = results.classes + [each for other in beside for each in other.classes]
    for same in learning.by_key(everyone, lambda each: each.experiment.maze_key).values():
        if same[1:] and any(each is same[0] for each in results.classes):
            yield from medians.over_each_other(same, results.names)
    yield '<div id="notes"></div>'
    if show_names:
        yield from _notes(tr("Left out"), results.left_out)
        yield from _notes(tr("Notes on the files"), results.remarks)
    method = tr(
        "Time runs from leaving the start cell, without pauses or idle time. Leaving a shortest route is one"
        " error, however long the detour. A trial's time and errors include its abandoned attempts. A trial"
        " whose whole time is not known is in no curve."
    )
    yield tag("footer", method)


def _class(school_class: Class, results: Results, show_names: bool) -> Iterator[str]:
    experiment, names = school_class.experiment, results.names
    title, question = lesson.DESIGNS[experiment.design]
    count = len(school_class.students)
    size = tr_n("{count} student", "{count} students", count).format(count=count)
    about = [tr(title), school_class.code_and_mark, size, *lesson.settings(experiment)]
    answer = answers.of(school_class, names)
    sentence, basis = evidence.headline(school_class, answer)
    yield tag("p", school_class.title, "title") if school_class.title else ""
    yield tag("h2", tr(question))
    words = f"{tag('span', sentence)} {tag('small', basis)}"
    yield f'<p class="answer" data-verdict="{answer.verdict}">{words}</p>'
    yield tag("p", " · ".join(about), "small")
    yield from _warnings(school_class, results, show_names)
    # The first picture is the answer's own, or else the curves.
    curves = "".join(medians.curves(school_class, names))
    yield from (_evidence(answer), curves) if answer.chart else (curves, _evidence(answer))
    # The page may be on the projector, where the maze would give the route away.
    summary, drawn = tr("The maze, and where the class went"), "".join(routes.overview(school_class, names))
    if not drawn:
        summary, drawn = tr("The maze"), f'<div class="mazes">{"".join(pictures.figures(experiment))}</div>'
    yield f'<details class="maze-fold"><summary>{tag("h3", summary)}</summary>{drawn}</details>'
    if experiment.design in (LEARNING, TRANSFER):
        yield _facts(school_class)
    if experiment.has_groups:
        yield _group_table(school_class, names)
    yield from medians.tables(school_class, names)
    yield from medians.by_input(school_class)
    yield from register.table(school_class, names, show_names)


def _evidence(answer: Answer) -> str:
    rule = tag("h3", tr("How the page decides")) + "".join(tag("p", line) for line in answer.rule)
    figures = table(answer.table, "evidence")
    if not answer.chart:
        return f'{figures}<div class="rule inline">{rule}</div>'
    figure = f"<figure>{tag('figcaption', answer.caption)}{answer.chart}</figure>"
    return f'<div class="pair">{figure}<div class="rule">{rule}</div></div>{figures}'


def _warnings(school_class: Class, results: Results, show_names: bool) -> Iterator[str]:
    if count := len(results.left_out):
        text = tr_n("{count} file or row was left out.", "{count} files or rows were left out.", count)
        yield f'<p class="warning"><a href="#notes">{tag("span", text.format(count=count))}</a></p>'
    if seats := school_class.missing_seats(results.seats):
        text = tr("Seats with no results: {seats}")
        yield tag("p", text.format(seats=", ".join(map(str, seats))), "warning")
    if doubles := school_class.doubles(results.seats):
        text = tr(
            "{count} runs share a seat or a name with another. Did a student play twice? If so, remove the"
            " later run, since the maze was known by then."
        ).format(count=sum(map(len, doubles)))
        who = "; ".join(" / ".join(each.name for each in same) for same in doubles)
        yield tag("p", f"{text} ({who})" if show_names else text, "warning")
    for name, students in medians.parts(school_class, results.names):
        count = sum(not school_class.has_completed(student) for student in students)
        if count and (trials := school_class.experiment.trials):
            text = (
                tr("In “{group}”, {count} of {total} did not finish all {trials} trials.")
                if name
                else tr("{count} of {total} did not finish all {trials} trials.")
            )
            yield tag("p", text.format(group=name, count=count, total=len(students), trials=trials), "note")


def _facts(school_class: Class) -> str:
    facts = []
    if ends := findings.ends(school_class):
        first, last = (median(pair[end].errors for pair in ends) for end in (0, 1))
        facts.append((f"{first:g} → {last:g}", tr("median errors, from first trial to last")))
    if runners := [student for student in school_class.students if student.curve]:
        flawless = sum(student.first_error_free is not None for student in runners)
        facts.append((f"{flawless} / {len(runners)}", tr("had a trial with no error")))
        trial, is_cut = learning.median_first_error_free(runners)
        if 2 * flawless > len(runners):
            facts.append((f"{'≥' * is_cut}{trial:g}", tr("median trial that was the first with no error")))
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
    return table(rows, "groups")


def _notes(title: str, notes: list[Note]) -> Iterator[str]:
    if notes:
        lines = [str(note) for note in notes[:_MOST_NOTES]]
        if more := len(notes) - len(lines):
            lines.append(tr("and {count} more").format(count=more))
        items = "".join(tag("li", line) for line in lines)
        yield f"<aside>{tag('h3', title)}<ul>{items}</ul></aside>"
