"""A printable worksheet for each design, and the teacher's key. Only the key shows the maze."""

from collections.abc import Iterator
from html import escape

from marble.lab import code
from marble.lab.experiment import GROUPS, INSIGHT, TRANSFER, USUAL_TRIALS, Experiment
from marblestick.report import markup, pictures, questions
from marblestick.report.lesson import DESIGNS, Lesson, group_name, settings
from marblestick.report.markup import row, tag
from marblestick.report.pictures import ROLE_NAMES
from marblestick.text import tr

_TRIALS_ACROSS = 10
_MOST_NUMBERS_ON_AXIS = 24
_WRITING_LINE = '<div class="lines"></div>'


def for_students(lesson: Lesson) -> str:
    return markup.document(tr("Worksheet"), "worksheet.css", _worksheet(lesson))


def for_teacher(lesson: Lesson) -> str:
    return markup.document(tr("Teacher's key"), "worksheet.css", _key(lesson))


def _worksheet(lesson: Lesson) -> Iterator[str]:
    experiment = lesson.experiment
    sheet = questions.sheet(experiment)
    blanks = [tr("Name"), tr("Seat number"), *[tr("Group")] * experiment.has_groups]
    # The question of Insight, and the names of the trials, would give its test away.
    _, question = DESIGNS[experiment.design]
    title = tr("Finding the way in fog") if experiment.design == INSIGHT else tr(question)
    yield _header(title, [tr("Worksheet"), _code(experiment)])
    yield f'<p class="blanks">{"".join(tag("span", blank) for blank in blanks)}</p>'
    task = tr("Roll the ball to the star, as fast as you can and with few wrong turns.")
    yield _section(
        tr("1. Predict"), tag("p", task), tag("p", _filled(sheet.prediction, lesson)), _WRITING_LINE * 2
    )
    yield _section(tr("2. Record"), tag("p", tr("Copy your results from the screen.")), *_tables(experiment))
    instruction = tr("Choose a scale that fits your longest time. Mark each trial, and join the marks.")
    yield _section(tr("3. Draw"), tag("p", instruction), _graph_paper(experiment.trials or USUAL_TRIALS))
    items = (tag("p", _filled(question, lesson)) + _WRITING_LINE * 6 for question, _ in sheet.questions)
    yield _section(tr("4. Explain, after the class's report"), _list(items))


def _key(lesson: Lesson) -> Iterator[str]:
    experiment = lesson.experiment
    sheet = questions.sheet(experiment)
    title, question = DESIGNS[experiment.design]
    yield _header(tr(question), [tr("Teacher's key"), tr(title), _code(experiment), *settings(experiment)])
    minutes = tr(
        "Nine students in ten finish in about {minutes} minutes. Do not show this page to the class."
    )
    plan = tag("p", _filled(sheet.plan, lesson)), tag("p", minutes.format(minutes=lesson.minutes()))
    yield _section(
        tr("What happens"), *plan, f'<div class="mazes">{"".join(pictures.figures(experiment))}</div>'
    )
    if experiment.has_groups:
        yield _section(tr("Groups"), *_groups(lesson))
    yield _section(tr("What to expect"), tag("p", _filled(sheet.expected, lesson)))
    pairs = ("".join(tag("p", _filled(text, lesson)) for text in pair) for pair in sheet.questions)
    yield _section(tr("Questions and answers"), _list(pairs))


def _groups(lesson: Lesson) -> Iterator[str]:
    experiment = lesson.experiment
    yield tag(
        "p", tr("The class code puts each seat in a group. To choose yourself, give out the groups' codes.")
    )
    for own in experiment.groups():
        facts = [group_name(experiment, own.group, lesson.names), code.spaced(own.code)]
        seats = [n for n in range(1, lesson.seats + 1) if experiment.for_participant(n).group == own.group]
        if seats:
            facts.append(tr("Seats: {seats}").format(seats=", ".join(map(str, seats))))
        yield tag("p", " · ".join(facts))


def _tables(experiment: Experiment) -> Iterator[str]:
    numbers = range(1, (experiment.trials or USUAL_TRIALS) + 1)
    for at in range(0, len(numbers), _TRIALS_ACROSS):
        some = numbers[at : at + _TRIALS_ACROSS]
        new_maze = tag("small", tr(ROLE_NAMES[TRANSFER]))
        heads = "".join(f"<td>{n}{new_maze * (experiment.role(n) == TRANSFER)}</td>" for n in some)
        blank_rows = "".join(row(title, [""] * len(some)) for title in (tr("Seconds"), tr("Errors")))
        yield f"<table><tr>{tag('th', tr('Trial'))}{heads}</tr>{blank_rows}</table>"


def _graph_paper(trials: int) -> str:
    """Return a grid that fits on one side of the sheet, below the tables for this many trials."""
    left, top, width = 50, 8, 540
    height = max(150, 400 - 100 * ((trials - 1) // _TRIALS_ACROSS))
    bottom = top + height
    places = [left + width * number / (trials + 1) for number in range(1, trials + 1)]

    def across(gap: int) -> str:
        return "".join(f"M{left} {y}h{width}" for y in range(top, top + height, gap))

    down = "".join(f"M{x:.1f} {top}v{height}" for x in [*places, left + width])
    marks = [f'<text x="{x:.1f}" y="{bottom + 14}">{n}</text>' for n, x in enumerate(places, 1)]
    return (
        f'<figure><svg class="graph" viewBox="0 0 600 {bottom + 34}" aria-hidden="true">'
        f'<path d="{across(10)}"/><path class="bold" d="{across(50)}{down}"/>'
        f'<path class="axes" d="M{left} {top}v{height}h{width}"/>'
        f"{''.join(marks if trials <= _MOST_NUMBERS_ON_AXIS else marks[1::2])}"
        f'<text x="{left + width / 2}" y="{bottom + 30}">{escape(tr("Trial"))}</text>'
        f'<text x="{left - 10}" y="{bottom + 4}">0</text>'
        f'<text transform="translate(12 {top + height / 2}) rotate(-90)">{escape(tr("Seconds"))}</text>'
        "</svg></figure>"
    )


def _filled(text: str, lesson: Lesson) -> str:
    a, b = (group_name(lesson.experiment, group, lesson.names) for group in GROUPS)
    return tr(text).format(a=a, b=b)


def _code(experiment: Experiment) -> str:
    return tr("Class code {code}").format(code=code.spaced(experiment.class_code))


def _header(title: str, facts: list[str]) -> str:
    return f"<header>{tag('h1', title)}{tag('p', ' · '.join(facts), 'small')}</header>"


def _section(title: str, *parts: str) -> str:
    return f"<section>{tag('h2', title)}{''.join(parts)}</section>"


def _list(items: Iterator[str]) -> str:
    return f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol>"
