"""The report as one HTML file that needs no other, and no script."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from importlib import resources

import mazes
from marble.lab import code
from marble.lab.columns import is_number
from marblestick.report.charts import MOST_THIN_CURVES, Plotter
from marblestick.report.learning import Group, Participant, Step, groups_by_maze
from marblestick.report.merging import Results
from marblestick.workshop.formats import svg
from marblestick.workshop.rated_maze import counted

_COLOURS = {"seconds": "#1667b8", "errors": "#c4500e"}
_CHART_TITLES = {"seconds": "Time to the goal", "errors": "Errors on the way"}
_STEPS_ACROSS = 15
# Longer lists start folded, which keeps them off the paper and costs the browser nothing.
_MOST_UNFOLDED_CARDS = 120
_MOST_UNFOLDED_TABLES = 3
_CURVE_WIDTH, _CURVE_HEIGHT = 160, 50

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Learning a maze: Marblestick Lab report</title>
<style>:root {{ --seconds: {seconds}; --errors: {errors}; }}
{style}</style>
</head>
<body>
<h1>Learning a maze</h1>
{contents}
{sections}
<footer>Time runs from leaving the start cell, without pauses. Leaving a shortest route is one error, however
long the detour. Unfinished attempts are counted, but are in no curve or median. Made by Marblestick.</footer>
</body>
</html>
"""


def render(results: Results) -> str:
    by_maze = groups_by_maze(results)
    plotters = [Plotter(measure, colour) for measure, colour in _COLOURS.items()]
    links = " ".join(f'<a href="#{maze}">{maze}</a>' for maze in by_maze)
    return _PAGE.format(
        **_COLOURS,
        style=resources.files(__package__).joinpath("page.css").read_text("utf-8"),
        contents=f"<nav>{len(by_maze)} mazes: {links}</nav>" if len(by_maze) > 1 else "",
        sections="\n".join(
            part for maze, groups in by_maze.items() for part in _maze(maze, groups, plotters)
        ),
    )


def summary(results: Results) -> str:
    trials = counted(sum(trial.finished for trial in results.trials), "finished trial")
    maze_count = len({trial.maze for trial in results.trials})
    return f"{trials} of {counted(len(results.labels), 'participant')} in {counted(maze_count, 'maze')}"


def _maze(class_code: str, groups: list[Group], plotters: list[Plotter]) -> Iterator[str]:
    experiment = code.parse(class_code)
    maze, start, goal = experiment.layout()
    route = mazes.shortest_route(maze, start, goal)
    about = f"{experiment.describe()}; the shortest route, from left to right, is {len(route)} cells"
    yield f'<section id="{class_code}"><header><h2>Maze {class_code}</h2><p>{about}</p></header>'
    yield f'<div class="overview"><figure>{svg.picture(maze, route)}</figure><div>'
    yield from map(_headlines, groups)
    yield "</div></div>"
    if plotted := [group for group in groups if group.steps]:
        for group, *charts in zip(plotted, *(plotter.plot(plotted) for plotter in plotters), strict=True):
            yield from _class_curves(group, charts)
    for group in groups:
        yield from _participants(group)
    yield "</section>"


def _headlines(group: Group) -> str:
    people = group.participants
    counts = [
        counted(len(people), "participant"),
        counted(sum(step.n for step in group.steps), "finished trial"),
    ]
    if unfinished := sum(each.unfinished for each in people):
        counts.append(counted(unfinished, "unfinished attempt"))
    facts = []
    if times := group.median_change("seconds"):
        facts.append(("seconds", _times(*times), f"median time, first to last trial{_improvement(*times)}"))
    if errors := group.median_change("errors"):
        facts.append(("errors", f"{errors[0]:g} &rarr; {errors[1]:g}", "median errors, first to last trial"))
    if finishers := group.finishers:
        flawless = f"{sum(each.first_error_free is not None for each in finishers):,} of {len(finishers):,}"
        if trial := group.median_first_error_free:
            meaning = f"until the first error-free run (median); {flawless} had one"
            facts.append(("", counted(trial, "trial"), meaning))
        else:
            facts.append(("", flawless, "had an error-free run"))
    boxes = "".join(
        f'<p><strong class="{style}">{figure}</strong> {meaning}</p>' for style, figure, meaning in facts
    )
    heading = f"<h3>Steered by {group.input} <small>{', '.join(counts)}</small></h3>"
    return f'{heading}<div class="facts">{boxes}</div>'


def _class_curves(group: Group, charts: list[str]) -> Iterator[str]:
    key = '<i class="median"></i> median <i class="band"></i> middle half'
    if len(group.participants) <= MOST_THIN_CURVES:
        key += ' <i class="thin"></i> one participant'
    yield f'<div class="class"><h3>The class, {group.input} <small>{key}</small></h3><div class="charts">'
    for (measure, title), chart in zip(_CHART_TITLES.items(), charts, strict=True):
        yield f'<figure><figcaption class="{measure}">{title}</figcaption>{chart}</figure>'
    steps = group.steps
    tables = [_steps_table(steps[at : at + _STEPS_ACROSS]) for at in range(0, len(steps), _STEPS_ACROSS)]
    yield f"</div>{''.join(tables[:_MOST_UNFOLDED_TABLES])}</div>"
    if later := "".join(tables[_MOST_UNFOLDED_TABLES:]):
        yield f"<details><summary>Later trials, up to {steps[-1].trial}</summary>{later}</details>"


def _steps_table(steps: list[Step]) -> str:
    rows = {
        "Trial": (step.trial for step in steps),
        "Finished by": (step.n for step in steps),
        "Median seconds": (f"{step.seconds.median:.1f}" for step in steps),
        "Median errors": (f"{step.errors.median:g}" for step in steps),
    }
    return (
        "<table>"
        + "".join(f"<tr><th>{title}</th>{_cells(row)}</tr>" for title, row in rows.items())
        + "</table>"
    )


def _cells(values: Iterable[object]) -> str:
    return "".join(f"<td>{value}</td>" for value in values)


def _participants(group: Group) -> Iterator[str]:
    people = group.participants
    uses = Counter(each.label for each in people)
    key = '<i class="line"></i> seconds <i class="bars"></i> errors, each on its own scale from zero'
    yield f'<details class="participants"{" open" * (len(people) <= _MOST_UNFOLDED_CARDS)}>'
    yield f"<summary><h3>Each participant, {group.input} <small>{key}</small></h3></summary>"
    yield '<div class="cards">'
    for each in people:
        yield _card(each, show_run=uses[each.label] > 1 or not each.label)
    yield "</div></details>"


def _card(participant: Participant, show_run: bool) -> str:
    name = f"No. {participant.label}" if is_number(participant.label) else escape(participant.label)
    run = f"<small>{escape(participant.run)}</small>" if show_run else ""
    findings = "<br>".join(_findings(participant))
    return f'<article><h4 dir="auto">{name}</h4>{run}{_own_curve(participant)}<p>{findings}</p></article>'


def _findings(participant: Participant) -> Iterator[str]:
    if trials := participant.finished:
        first, last = trials[0], trials[-1]
        if first is last:
            yield f"{first.seconds:.1f} s"
            yield f"{counted(first.errors, 'error')} in trial {first.number}"
        else:
            yield _times(first.seconds, last.seconds) + _improvement(first.seconds, last.seconds)
            span = f"trials {first.number}&ndash;{last.number}"
            yield f"{first.errors} &rarr; {counted(last.errors, 'error')}, {span}"
        error_free = participant.first_error_free
        yield f"first error-free: <b>trial {error_free}</b>" if error_free else "no error-free run"
    if participant.unfinished:
        yield counted(participant.unfinished, "unfinished attempt")


def _own_curve(participant: Participant) -> str:
    """A sparkline. There may be tens of thousands, so it is two bare paths."""
    trials = participant.finished
    if len(trials) < 2:
        return ""
    first = trials[0].number
    pitch = _CURVE_WIDTH / (trials[-1].number - first + 1)
    per_second = _CURVE_HEIGHT / (max(trial.seconds for trial in trials) or 1)
    per_error = 0.8 * _CURVE_HEIGHT / max(3, *(trial.errors for trial in trials))
    places = [(round((trial.number - first + 0.5) * pitch), trial) for trial in trials]
    bars = "".join(f"M{x} 0v-{round(trial.errors * per_error)}" for x, trial in places if trial.errors)
    line = " ".join(f"{x},-{round(trial.seconds * per_second)}" for x, trial in places)
    return (
        f'<svg viewBox="0 -{_CURVE_HEIGHT} {_CURVE_WIDTH} {_CURVE_HEIGHT}">'
        f'<path d="{bars}" stroke-width="{min(0.6 * pitch, 14):.2g}"/><polyline points="{line}"/></svg>'
    )


def _times(first_seconds: float, last_seconds: float) -> str:
    return f"{first_seconds:.1f} &rarr; {last_seconds:.1f} s"


def _improvement(first_seconds: float, last_seconds: float) -> str:
    if not first_seconds:
        return ""
    change = last_seconds / first_seconds - 1
    return f", <b>{abs(change):.0%} {'more' if change > 0 else 'less'}</b>"
